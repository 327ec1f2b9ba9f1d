// Asks the browser not to erase the games when it is short of space, or the page is long unvisited.

export class Persistence {
  isGranted = false;
  #isAsked = false;

  constructor() {
    navigator.storage?.persisted?.().then(
      (granted) => (this.isGranted ||= granted),
      () => {},
    );
  }

  /** Asks once, since Firefox puts the question to the person. Only secure pages may ask. */
  async request() {
    if (this.#isAsked) return;
    this.#isAsked = true;
    this.isGranted = Boolean(await navigator.storage?.persist?.().catch(() => false));
  }
}
