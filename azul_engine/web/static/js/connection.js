// Notices a server that has stopped, or that takes calls and does not answer them.

import { isAnswering } from "./api.js";

const CHECK_MS = 1500;

export class Connection {
  isLost = false;

  /** Checks while `isWaiting()`, and calls `changed()` when the server goes or comes back. */
  async watch(isWaiting, changed) {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
      if (!this.isLost && !isWaiting()) continue;
      const lost = !(await isAnswering());
      if (lost === this.isLost) continue;
      this.isLost = lost;
      changed();
    }
  }
}
