// The position shown and the game, as a link, as text and as files.

import { call } from "../api.js";
import { button, h } from "../dom.js";
import { download, fileText, linkTo } from "../files.js";
import { gameRecord } from "../model/record.js";
import { dialogFrame } from "./frame.js";

export function saveGame(game) {
  download("game.json", fileText(gameRecord(game)));
}

export function savePosition(position) {
  download("position.json", fileText(position));
}

export class ShareDialog {
  copied = undefined; // the label of the text that was last copied
  positionText = undefined; // until the server gives it; the files need no server

  constructor(app) {
    Object.assign(this, { app, position: app.shownPosition });
  }

  job() {
    const { position } = this;
    const run = async (signal) => {
      this.positionText = (await call("CheckPosition", { position }, signal)).text;
    };
    return position && { key: [this], run };
  }

  /** Where a page may not use the clipboard, the text is left selected. */
  async copy(label, text, { target }) {
    target.parentElement.querySelector("input").select();
    try {
      await navigator.clipboard.writeText(text);
      this.copied = label;
    } catch {
      this.copied = undefined;
    }
  }

  textRow(label, text, save) {
    const copy = (event) => this.copy(label, text, event);
    return h(
      "div",
      { class: "share-row" },
      h("span", {}, label),
      h("input", { type: "text", readonly: true, value: text, "aria-label": label }),
      button(this.copied === label ? "Copied" : "Copy", text && copy, {
        "aria-label": `Copy ${label.toLowerCase()}`,
      }),
      save && button("Save", save, { "aria-label": `Save the ${label.toLowerCase()} as a file` }),
    );
  }

  view() {
    const { app, position, positionText } = this;
    return dialogFrame(
      app,
      "Share",
      position && this.textRow("Link", positionText && linkTo(positionText)),
      position && this.textRow("Position", positionText, () => savePosition(position)),
      this.textRow("Game", JSON.stringify(gameRecord(app.game)), () => saveGame(app.game)),
      h(
        "p",
        {},
        "The link opens the position shown, for anyone who runs the board at this address. Paste takes all three, at any address.",
      ),
    );
  }
}
