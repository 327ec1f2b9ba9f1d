// Takes the place of the board's own host.js: the engine is in the page.

import { spawn } from "./engine/browser.js";
import { LocalTransport } from "./engine/local.js";
import { OfflineCopy } from "./offline.js";
import { PREVIEW } from "./preview.js";

class PageHost {
  isServer = false;
  preview = PREVIEW;
  download = undefined;
  #offline = new OfflineCopy();
  #local = new LocalTransport(spawn, {
    assets: "assets/",
    onProgress: (progress) => this.#show(progress),
  });
  #changed = () => {};

  transport = {
    call: (...call) => this.#local.call(...call).catch((error) => this.#fail(error)),
    stream: (...call) => this.#stream(call),
  };

  get update() {
    return this.#offline.update;
  }

  watch(changed) {
    this.#changed = changed;
    // Only after the engine has loaded, so that its files are downloaded once.
    const keep = () => this.#offline.start(changed);
    this.#local.call("GetEngineInfo", {}).then(keep, keep);
  }

  async *#stream(call) {
    try {
      yield* this.#local.stream(...call);
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error) {
    if (error.code === "unavailable") this.download = undefined;
    throw error;
  }

  #show({ what, url, loaded, total }) {
    const before = this.download?.percent;
    const percent = Math.floor((100 * loaded) / total);
    this.download = percent < 100 ? { what, percent } : undefined;
    if (what === "network" && !this.download) this.#offline.keep(url);
    if (this.download?.percent !== before) this.#changed();
  }
}

export const host = new PageHost();
