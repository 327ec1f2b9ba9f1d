// One worker and its open calls. If it fails, they fail, and the next call starts another.

import { EngineError } from "./engine_error.js";
import { newFlag, raise } from "./exchange.js";

export class EngineWorker {
  isReady = false;
  #worker = undefined;
  #open = new Map();
  #lastId = 0;

  /** `onChange()` is called when it may have become free. */
  constructor(spawn, memoryMb, onChange, onProgress) {
    Object.assign(this, { spawn, memoryMb, onChange, onProgress });
  }

  /** A search whose caller has left does not count: it is about to end. */
  get isSearching() {
    return [...this.#open.values()].some(({ searches, hasLeft }) => searches && !hasLeft);
  }

  start() {
    if (this.#worker) return;
    const isCurrent = () => this.#worker === worker;
    const worker = this.spawn({
      onMessage: (message) => isCurrent() && this.#receive(message),
      onError: (message) => isCurrent() && this.#fail({ code: "unavailable", message }),
    });
    this.#worker = worker;
    this.sampleFlag = newFlag();
    worker.postMessage({ start: { memoryMb: this.memoryMb, sampleFlag: this.sampleFlag } });
  }

  send(exchange) {
    this.start();
    this.#open.set(++this.#lastId, exchange);
    this.#worker.ref?.();
    this.#worker.postMessage({ id: this.#lastId, ...exchange.message });
  }

  stop(error) {
    if (!this.#worker) return;
    this.#worker.terminate();
    raise(this.sampleFlag);
    [this.#worker, this.isReady] = [undefined, false];
    for (const exchange of this.#open.values()) exchange.end(error);
    this.#open.clear();
    this.onChange();
  }

  #fail(error) {
    this.stop(new EngineError(error));
  }

  #receive({ id, response, error, progress, failure, ready }) {
    if (progress) return this.onProgress(progress);
    if (failure) return this.#fail(failure);
    if (response) return this.#open.get(id).receive(response);
    if (ready) this.isReady = true;
    else this.#open.get(id).end(error && new EngineError(JSON.parse(error)));
    this.#open.delete(id);
    if (this.#open.size === 0) this.#worker.unref?.(); // so that an idle engine lets Node exit
    this.onChange();
  }
}
