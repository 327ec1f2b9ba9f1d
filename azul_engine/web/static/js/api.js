// The engine's public API, over the Connect protocol. Nothing else in the page talks to a server.

const SERVICE = "azul_engine.v1.EngineService";
const HEADER_BYTES = 5; // a stream's frame: one byte of flags, then a big-endian length
const END_OF_STREAM = 2;
const MAX_TRIES = 3;
const RETRY_MS = 500;
const PATIENCE_MS = 3000;

/** The server answered, and said no. `code` is a Connect code such as "invalid_argument". */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message || code);
    this.code = code;
  }
}

/** The server did not answer. */
export class ServerGone extends Error {}

/** Waits for network work, telling a lost server apart from a cancelled call. */
async function connected(work, signal) {
  const result = await work.catch(() => new ServerGone());
  signal?.throwIfAborted();
  if (result instanceof ServerGone) throw result;
  return result;
}

function failure(error) {
  return error.code === "unavailable" ? new ServerGone() : new Refusal(error);
}

async function post(method, type, body, signal) {
  const headers = { "Content-Type": type, "Connect-Protocol-Version": "1" };
  const request = fetch(`${SERVICE}/${method}`, { method: "POST", headers, body, signal });
  const response = await connected(request, signal);
  if (response.ok) return response;
  const error = await response.json().catch(() => ({ message: `HTTP ${response.status}` }));
  signal?.throwIfAborted();
  throw failure(error);
}

async function callOnce(method, request, signal) {
  const response = await post(method, "application/json", JSON.stringify(request), signal);
  return connected(response.json(), signal);
}

export function isAnswering() {
  return callOnce("GetEngineInfo", {}, AbortSignal.timeout(PATIENCE_MS)).then(
    () => true,
    () => false,
  );
}

/**
 * A call without a signal is one that a person asked for, and that nothing would make again. So it
 * waits for a lost server to come back. Every call is safe to repeat.
 */
export async function call(method, request, signal) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await callOnce(method, request, signal);
    } catch (error) {
      if (signal || !(error instanceof ServerGone) || tries === MAX_TRIES) throw error;
    }
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await isAnswering()));
  }
}

function frame(message) {
  const payload = new TextEncoder().encode(JSON.stringify(message));
  const bytes = new Uint8Array(HEADER_BYTES + payload.length);
  new DataView(bytes.buffer).setUint32(1, payload.length);
  bytes.set(payload, HEADER_BYTES);
  return bytes;
}

/** Yields the replies of a streaming call. Aborting `signal` stops the work on the server. */
export async function* stream(method, request, signal) {
  const response = await post(method, "application/connect+json", frame(request), signal);
  const reader = response.body.getReader();
  let unread = new Uint8Array();

  async function take(count) {
    while (unread.length < count) {
      const { done, value } = await connected(reader.read(), signal);
      if (done) throw new ServerGone();
      const joined = new Uint8Array(unread.length + value.length);
      joined.set(unread);
      joined.set(value, unread.length);
      unread = joined;
    }
    const taken = unread.slice(0, count);
    unread = unread.subarray(count);
    return taken;
  }

  for (;;) {
    const header = new DataView((await take(HEADER_BYTES)).buffer);
    const message = JSON.parse(new TextDecoder().decode(await take(header.getUint32(1))));
    signal?.throwIfAborted();
    if (header.getUint8(0) & END_OF_STREAM) {
      if (message.error) throw failure(message.error);
      return;
    }
    yield message;
  }
}
