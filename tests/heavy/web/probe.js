// Runs in the page before the page's own scripts, so that tests can find things and wait for them.

const PATIENCE_MS = 60_000;
const MAX_SEARCH_MS = 150; // the page keeps to the server's limit, so analyses end soon

const probe = (window.probe = {
  calls: [],
  goals: {},
  waiting: 0,
  held: new Map(),
  download: undefined,
});

const { fetch: realFetch } = window;
window.fetch = async (url, options) => {
  const method = url.split("/").at(-1);
  const { body } = options;
  probe.calls.push(method);
  probe.goals[method] = /"goal":"(\w+)"/.exec(
    typeof body === "string" ? body : new TextDecoder().decode(body),
  )?.[1];
  await probe.held.get(method)?.promise;
  probe.waiting += 1;
  try {
    const response = await realFetch(url, options);
    if (!response.ok || options.headers["Content-Type"] !== "application/json") return response;
    const reply = await response.json();
    if (reply.limits) reply.limits.max_time_ms = MAX_SEARCH_MS;
    return { ok: true, json: async () => reply };
  } finally {
    probe.waiting -= 1;
  }
};

/** Keeps calls of this method from the server until `release`. */
probe.hold = (method) => void probe.held.set(method, Promise.withResolvers());
probe.release = (method) => {
  probe.held.get(method).resolve();
  probe.held.delete(method);
};

const { createObjectURL } = URL;
URL.createObjectURL = (blob) => {
  if (blob.size > 0) probe.download = blob; // an empty one is a search's flag
  return createObjectURL(blob);
};
const { click } = HTMLAnchorElement.prototype;
HTMLAnchorElement.prototype.click = function () {
  if (probe.allowsDownloads) click.call(this);
};

probe.nameOf = (element) => element.ariaLabel ?? element.textContent;

/** What a person can see. While a dialog is open, that is only what is in it. */
probe.all = (selector, name) =>
  [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].filter(
    (each) => each.checkVisibility() && (!name || probe.nameOf(each) === name),
  );

probe.text = (selector) =>
  probe
    .all(selector)
    .map((each) => each.innerText ?? "")
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();

probe.until = async (condition) => {
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    const result = condition();
    if (result) return result;
    if (performance.now() > deadline) {
      throw new Error(`gave up on ${condition}; the page says: ${document.body.innerText}`);
    }
  }
};

/** The middle of an element, once it is scrolled into view; nothing if something covers it. */
probe.aim = (element) => {
  for (const block of ["nearest", "center"]) {
    element.scrollIntoView({ block, inline: block });
    const { left, top, width, height } = element.getBoundingClientRect();
    const point = [left + width / 2, top + height / 2];
    if (element.contains(document.elementFromPoint(...point))) return point;
  }
  return undefined;
};

probe.aimAt = (selector, name, index) => {
  const element = probe.all(selector, name).at(index);
  return probe.waiting === 0 && element && !element.disabled && probe.aim(element);
};

/** From now on tiles fly, whatever the browser's settings, but stay where they took off. */
probe.freezeFlights = () => {
  window.matchMedia = () => ({ matches: false });
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...options) {
    animate.apply(this, options).pause();
  };
};

/** For each tile in flight, the spot that a click on it reaches and the spot that it flies to. */
probe.spotsUnderFlights = () =>
  document.getAnimations().map(({ effect: { target } }) => {
    const { left, top, width, height } = target.getBoundingClientRect();
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    return [hit, target].map((each) => each.closest("[data-spot]")?.dataset.spot ?? null);
  });

probe.setValue = (element, value) => {
  element.focus();
  if (element.matches("select") && typeof value === "number") element.selectedIndex = value;
  else element.value = value;
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
};
