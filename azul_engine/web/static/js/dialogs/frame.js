// What every dialog has: a title, and a way out.

import { button, h } from "../dom.js";

export function dialogFrame(app, title, ...children) {
  const close = button("Close", () => (app.dialog = undefined), { class: "small corner" });
  return h(
    "div",
    { class: "dialog-body" },
    h("h2", { id: "dialog-title" }, title),
    children,
    close,
  );
}
