// The transport to a server, by the Connect protocol. The npm package shares this file.
//
// A transport has `call(method, request, signal)`, and `stream`, which yields a call's replies.
// Aborting `signal` stops the work, and so does leaving a stream early.

import { EngineError } from "./engine_error.js";

const SERVICE = "azul_engine.v1.EngineService";
const HEADER_BYTES = 5; // a stream's frame: one byte of flags, then a big-endian length
const END_OF_STREAM = 2;

function noAnswer(cause) {
  return new EngineError({ code: "unavailable", message: "the server did not answer" }, { cause });
}

/** Waits for network work, telling a lost server apart from a cancelled call. */
async function connected(work, signal) {
  const result = await work.catch(noAnswer);
  signal?.throwIfAborted();
  if (result instanceof EngineError) throw result;
  return result;
}

function frame(message) {
  const payload = new TextEncoder().encode(JSON.stringify(message));
  const bytes = new Uint8Array(HEADER_BYTES + payload.length);
  new DataView(bytes.buffer).setUint32(1, payload.length);
  bytes.set(payload, HEADER_BYTES);
  return bytes;
}

async function* unframed(reader, signal) {
  let unread = new Uint8Array();

  async function take(count) {
    while (unread.length < count) {
      const { done, value } = await connected(reader.read(), signal);
      if (done) throw noAnswer();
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
      if (message.error) throw new EngineError(message.error);
      return;
    }
    yield message;
  }
}

export class ConnectTransport {
  #address;
  #headers = { "Connect-Protocol-Version": "1" };

  constructor(server, token) {
    this.#address = `${String(server).replace(/\/$/, "")}/${SERVICE}`;
    if (token) this.#headers.Authorization = `Bearer ${token}`;
  }

  async call(method, request, signal) {
    const response = await this.#post(method, "application/json", JSON.stringify(request), signal);
    return connected(response.json(), signal);
  }

  async *stream(method, request, signal) {
    const response = await this.#post(method, "application/connect+json", frame(request), signal);
    const reader = response.body.getReader();
    try {
      yield* unframed(reader, signal);
    } finally {
      reader.cancel().catch(() => {}); // it rejects if the connection has failed already
    }
  }

  async #post(method, type, body, signal) {
    const headers = { ...this.#headers, "Content-Type": type };
    const request = fetch(`${this.#address}/${method}`, { method: "POST", headers, body, signal });
    const response = await connected(request, signal);
    if (response.ok) return response;
    const error = await response.json().catch(() => ({ message: `HTTP ${response.status}` }));
    signal?.throwIfAborted();
    throw new EngineError(error);
  }
}
