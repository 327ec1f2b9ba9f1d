// JSON values in a browser's storage, under names of our own.

export const PREFIX = "azul-engine.";

/** What storage refuses, because it is full or forbidden, is kept in memory instead. */
export class Store {
  #refused = new Map();

  /** `storage` is a Web Storage, or nothing if the browser gives none. */
  constructor(storage) {
    this.storage = storage;
  }

  /** Whether closing the page would lose something. */
  get hasUnsaved() {
    return this.#refused.size > 0;
  }

  names(start) {
    const { storage } = this;
    const keys = Array.from({ length: storage?.length ?? 0 }, (_, index) => storage.key(index));
    const ours = keys
      .filter((key) => key.startsWith(PREFIX))
      .map((key) => key.slice(PREFIX.length));
    return [...new Set([...ours, ...this.#refused.keys()])].filter((name) =>
      name.startsWith(start),
    );
  }

  text(name) {
    return this.#refused.get(name) ?? this.storage?.getItem(PREFIX + name) ?? undefined;
  }

  /** Nothing if the value is absent, or is not JSON. */
  read(name) {
    try {
      return JSON.parse(this.text(name)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(name, value) {
    if (this.tryWrite(name, value) || name.startsWith("cache.")) return;
    this.#refused.set(name, JSON.stringify(value));
  }

  /** False if storage refuses it. Values named "cache.…" can be made again, so they give way. */
  tryWrite(name, value) {
    const text = JSON.stringify(value);
    if (this.#put(name, text)) return true;
    if (name.startsWith("cache.")) return false;
    for (const cached of this.names("cache.")) this.storage.removeItem(PREFIX + cached);
    return this.#put(name, text);
  }

  remove(name) {
    this.#refused.delete(name);
    this.storage?.removeItem(PREFIX + name);
    for (const [waiting, text] of this.#refused) this.#put(waiting, text);
  }

  #put(name, text) {
    try {
      this.storage.setItem(PREFIX + name, text);
    } catch {
      return false;
    }
    this.#refused.delete(name);
    return true;
  }
}
