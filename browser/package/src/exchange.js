// One call to a worker, from its request to its last response.

const SEARCHES = ["Analyse", "BestMove", "ReviewGame"];

/**
 * What tells a searching worker, which receives no message, that its caller has left. A page has
 * shared memory only if its host sends special headers. Without, the flag is the address of a blob,
 * which the worker requests synchronously until it is revoked.
 */
export function newFlag() {
  if (typeof SharedArrayBuffer === "undefined") return URL.createObjectURL(new Blob());
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function raise(flag) {
  if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

export class Exchange {
  hasLeft = false;
  #unread = [];
  #ending = undefined; // { error }
  #wake = () => {};

  constructor(method, request) {
    this.searches = SEARCHES.includes(method) || request?.bots?.length > 0;
    this.message = { method, request: JSON.stringify(request), flag: this.searches && newFlag() };
  }

  receive(response) {
    // As from a server, a slow reader of an analysis skips to the latest.
    if (this.message.method === "Analyse") this.#unread.length = 0;
    this.#unread.push(response);
    this.#wake();
  }

  end(error) {
    this.#ending ??= { error };
    this.#wake();
  }

  async *responses(signal) {
    const leave = () => {
      this.hasLeft = true;
      if (this.searches) raise(this.message.flag);
      this.#wake();
    };
    signal?.addEventListener("abort", leave);
    try {
      for (;;) {
        signal?.throwIfAborted();
        if (this.#unread.length > 0) yield JSON.parse(this.#unread.shift());
        else if (this.#ending?.error) throw this.#ending.error;
        else if (this.#ending) return;
        else await new Promise((resolve) => (this.#wake = resolve));
      }
    } finally {
      signal?.removeEventListener("abort", leave);
      leave();
    }
  }
}
