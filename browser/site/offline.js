// The page's side of service_worker.js. Only a secure page has a service worker.

const { serviceWorker } = navigator;

export class OfflineCopy {
  update = undefined; // while a new version is waiting: the function that moves to it

  async start(changed) {
    let { controller } = serviceWorker ?? {};
    // Every tab follows an update, as the old version's files are then gone.
    serviceWorker?.addEventListener("controllerchange", () => {
      if (controller) location.reload();
      controller = serviceWorker.controller;
    });
    // A private window may refuse, and the page works without.
    const registration = await serviceWorker?.register("service_worker.js").catch(() => {});
    if (!registration) return;

    const look = () => {
      const { waiting, installing, active } = registration;
      installing?.addEventListener("statechange", look, { once: true });
      this.update = waiting && active ? () => waiting.postMessage({ takeOver: true }) : undefined;
      changed();
    };
    registration.addEventListener("updatefound", look);
    look();
    // An installed page may stay open for weeks.
    addEventListener("visibilitychange", () => registration.update().catch(() => {}));

    const keepAll = () => this.#post({ keepAll: true });
    addEventListener("appinstalled", keepAll);
    if (matchMedia("(display-mode: standalone)").matches) keepAll();
  }

  /** On a first visit, a network may come before there is a service worker to see it pass. */
  keep(url) {
    this.#post({ keep: url });
  }

  async #post(message) {
    (await serviceWorker?.ready)?.active.postMessage(message);
  }
}
