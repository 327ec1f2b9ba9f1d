// The transport to an engine on this machine (see connect.js for what a transport is).
//
// A search holds its worker, so a call of the rules that has waited long behind one starts a
// second worker. Most games never need it.

import { EngineError } from "./engine_error.js";
import { EngineWorker } from "./engine_worker.js";
import { Exchange } from "./exchange.js";

const DEFAULT_MEMORY_MB = 64;
const PATIENCE_MS = 300;

export class LocalTransport {
  #main;
  #spare;
  #waiting = []; // calls of the rules that no worker is free for
  #timer = undefined;
  #isClosed = false;

  constructor(spawn, { assets, memory_mb = DEFAULT_MEMORY_MB, onProgress = () => {} }) {
    const start = (listeners) => spawn(assets, listeners);
    const onChange = () => this.#dispatch();
    this.#main = new EngineWorker(start, memory_mb, onChange, onProgress);
    this.#spare = new EngineWorker(start, 1, onChange, () => {});
  }

  async call(method, request, signal) {
    let response;
    for await (response of this.stream(method, request, signal));
    return response;
  }

  async *stream(method, request, signal) {
    signal?.throwIfAborted();
    if (this.#isClosed) throw closed();
    const exchange = new Exchange(method, request);
    if (exchange.searches) this.#main.send(exchange);
    else this.#waiting.push(exchange);
    this.#dispatch();
    yield* exchange.responses(signal);
  }

  close() {
    this.#isClosed = true;
    for (const exchange of this.#waiting.splice(0)) exchange.end(closed());
    for (const worker of [this.#main, this.#spare]) worker.stop(closed());
  }

  #dispatch() {
    const [main, spare] = [this.#main, this.#spare];
    const free = main.isSearching ? spare.isReady && spare : main;
    if (free) for (const exchange of this.#waiting.splice(0)) free.send(exchange);
    if (this.#waiting.length === 0) this.#timer = clearTimeout(this.#timer);
    else if (main.isReady) this.#timer ??= setTimeout(() => spare.start(), PATIENCE_MS);
  }
}

function closed() {
  return new EngineError({ code: "canceled", message: "the engine has been closed" });
}
