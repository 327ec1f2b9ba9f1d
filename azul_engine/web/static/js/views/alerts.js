// What the page has to say about itself: loading, a lost server, full storage, and notices.

import { button, h } from "../dom.js";
import { host } from "../host.js";

const DEFAULT_PORT = "8460";
const FATES = {
  binned: "This game is in the bin.",
  deleted: "This game was deleted in another tab.",
};

function lostServerWords(hasActionsWaiting) {
  const { port } = location;
  const command = `azul-engine play${port && port !== DEFAULT_PORT ? ` --port ${port}` : ""}`;
  return (
    `The engine at ${location.host} is not answering. If it has stopped, run “${command}”. ` +
    (hasActionsWaiting
      ? "Your games are kept. What you just asked for is waiting, and will be done when it is back."
      : "Your games are kept, and this page will carry on by itself.")
  );
}

function alertView(kind, text, ...buttons) {
  return h("p", { class: ["alert", kind] }, h("span", {}, text), buttons);
}

function downloadView({ what, percent }) {
  const bar = h("progress", { max: 100, value: percent, "aria-hidden": "true" });
  return alertView("busy", `Downloading the ${what}…`, bar);
}

export function alertsView(app) {
  const { notice, connection, jobs, opener, store, fate } = app;
  const dismiss = () => (app.notice = undefined);
  const retry = () => {
    dismiss();
    app.retry();
  };
  const unsaved =
    "This browser's storage is full or switched off, so closing the page would lose work. " +
    "Under Games, export them all, or empty the bin.";
  const canRetry = jobs.haveFailed && !connection.isLost;
  return h(
    "div",
    { class: "alerts", role: "alert" },
    opener.loading.map((name) => alertView("busy", `Loading ${name}…`)),
    host.download && downloadView(host.download),
    host.update && alertView("", "A new version is ready.", button("Reload", host.update)),
    connection.isLost && alertView("error", lostServerWords(app.hasActionsWaiting)),
    fate &&
      alertView(
        "error",
        FATES[fate],
        button("Restore it", () => app.library.restore(app.game)),
      ),
    store.hasUnsaved && alertView("error", unsaved),
    (notice || canRetry) &&
      alertView(
        (canRetry || notice.isError) && "error",
        notice?.text ?? "The engine could not do that.",
        canRetry ? button("Try again", retry) : button("Dismiss", dismiss),
      ),
  );
}
