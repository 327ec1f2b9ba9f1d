// Keeps the site for use offline. `make site` puts PAGE, ESSENTIALS and NETWORKS above this line.
//
// Every file's address changes with its content, so a cached file is never stale, and a new version
// downloads only what differs. It waits until it is whole, and until a person asks for it or closes
// the old one.

const address = (path) => new URL(path, registration.scope).href;
const [essentials, networks] = [ESSENTIALS, NETWORKS].map((paths) => paths.map(address));
const files = new Set([...essentials, ...networks]);
const openCache = () => caches.open(`azul-engine ${registration.scope}`);
const withoutHash = (url) => url.replace(/-\w+\.azn$/, "");

/** Some hosts answer for a missing file with a page. */
function isTheFile(url, { ok, headers }) {
  return ok && (url === address(PAGE) || !headers.get("Content-Type")?.startsWith("text/html"));
}

async function keep(url) {
  const cache = await openCache();
  if (await cache.match(url)) return;
  const response = await fetch(url);
  if (!isTheFile(url, response)) throw new Error(`could not download ${url}`);
  // A copy, since a browser will not open a page from a response that was redirected.
  await cache.put(url, new Response(response.body, response));
}

async function cachedUrls() {
  return (await (await openCache()).keys()).map(({ url }) => url);
}

async function install() {
  const used = new Set((await cachedUrls()).map(withoutHash));
  const successors = networks.filter((url) => used.has(withoutHash(url)));
  await Promise.all([...essentials, ...successors].map(keep));
}

async function activate() {
  const cache = await openCache();
  for (const url of await cachedUrls()) if (!files.has(url)) await cache.delete(url);
  await clients.claim();
}

async function respond(url, request) {
  return (await (await openCache()).match(url)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/s, "");
  const isPage = [address("."), address("index.html")].includes(url);
  if (request.method !== "GET" || !(isPage || files.has(url))) return;
  event.respondWith(respond(isPage ? address(PAGE) : url, request));
});

addEventListener("message", (event) => {
  const { takeOver, keepAll, keep: url } = event.data;
  if (takeOver) skipWaiting();
  event.waitUntil(Promise.all(networks.filter((each) => keepAll || each === url).map(keep)));
});
