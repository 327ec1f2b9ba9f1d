// The dialog that takes a pasted link, position or game.

import { form, h, row, submitButton } from "../dom.js";
import { faultList } from "../views/tiles.js";
import { dialogFrame } from "./frame.js";

export class PasteDialog {
  text = "";
  fault = undefined;

  constructor(app) {
    this.app = app;
  }

  open = async () => {
    const { app } = this;
    if (await app.opener.pasted(this.text)) {
      if (app.dialog === this) app.dialog = undefined;
    } else if (app.dialog === this) {
      this.fault = { message: app.notice.text }; // beside the text, so that it can be mended
      app.notice = undefined;
    }
  };

  view() {
    const area = h("textarea", {
      rows: 8,
      value: this.text,
      spellcheck: "false",
      "aria-label": "Text to open",
      placeholder: "A link, a position or a game",
      oninput: (event) => (this.text = event.target.value),
    });
    const open = submitButton("Open it", { class: "primary", disabled: !this.text.trim() });
    const hint = h("p", {}, "Pasting onto the page itself works too.");
    const fields = form(
      this.open,
      {},
      area,
      this.fault && faultList([this.fault]),
      row(hint, open),
    );
    return dialogFrame(this.app, "Paste", fields);
  }
}
