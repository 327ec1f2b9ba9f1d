// What the page has to say about itself: loading, a lost server, full storage, and notices.

import { button, h } from "../dom.js";

const DEFAULT_PORT = "8460";

function lostServerWords() {
  const { host, port } = location;
  const command = `azul-engine play${port && port !== DEFAULT_PORT ? ` --port ${port}` : ""}`;
  return (
    `The engine at ${host} is not answering. If it has stopped, run “${command}”. ` +
    "Your games are kept, and this page will carry on by itself."
  );
}

function alertView(kind, text, ...buttons) {
  return h("p", { class: ["alert", kind] }, h("span", {}, text), buttons);
}

export function alertsView(app) {
  const { notice, connection, jobs, opener, store } = app;
  const dismiss = () => (app.notice = undefined);
  const retry = () => {
    dismiss();
    app.retry();
  };
  const unsaved =
    "This browser's storage is full or switched off, so closing the page would lose work. " +
    "Save the game as a file, or empty the bin under Games.";
  const canRetry = jobs.haveFailed && !connection.isLost;
  return h(
    "div",
    { class: "alerts", role: "alert" },
    opener.loading.map((name) => alertView("busy", `Loading ${name}…`)),
    connection.isLost && alertView("error", lostServerWords()),
    store.hasUnsaved && alertView("error", unsaved),
    (notice || canRetry) &&
      alertView(
        (canRetry || notice.isError) && "error",
        notice?.text ?? "The engine could not do that.",
        canRetry ? button("Try again", retry) : button("Dismiss", dismiss),
      ),
  );
}
