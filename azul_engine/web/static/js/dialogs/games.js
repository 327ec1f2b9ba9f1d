// The list of saved games, and its bin.

import { button, h } from "../dom.js";
import { download } from "../files.js";
import { seatNames } from "../model/game.js";
import { factoriesOf, keysOf } from "../model/tree.js";
import { plural } from "../words.js";
import { dialogFrame } from "./frame.js";

function moveCount(line) {
  return keysOf(line).filter((key) => !factoriesOf(key)).length;
}

function summaryWords({ header, played, lines, updated }) {
  const sideLines = lines.filter((line) => line !== played.head).length;
  const when = new Date(updated).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const parts = [
    header.start && "from a position",
    header.variant === "gray" && "gray wall",
    plural(moveCount(played.head), "move"),
    played.over && "finished",
    sideLines > 0 && plural(sideLines, "side line"),
    header.id,
    when,
  ];
  return parts.filter(Boolean).join(" · ");
}

export class GamesDialog {
  isConfirming = false; // whether the bin's emptying has been asked for once

  constructor(app) {
    this.app = app;
  }

  unreadableRow({ id, problem }) {
    const { library } = this.app;
    return h(
      "li",
      {},
      h(
        "span",
        { class: "about" },
        h("b", {}, "A game that cannot be opened"),
        h("small", {}, problem),
      ),
      button("Download", () => download("saved-game.json", library.text(id)), { class: "small" }),
    );
  }

  gameRow({ id, saved }) {
    const { app } = this;
    const isOpen = id === app.game.id;
    const open = () => {
      app.dialog = undefined;
      app.library.setBinned(id, false);
      return isOpen || app.opener.saved(id);
    };
    const about = [
      h("b", {}, seatNames(saved.seats).join(" – ")),
      h("small", {}, summaryWords(saved)),
    ];
    const toggle = () => app.library.setBinned(id, !saved.binned);
    return h(
      "li",
      { "aria-current": isOpen && "true" },
      button(about, open, { class: "about" }),
      isOpen
        ? h("span", { class: "tag" }, "open")
        : button(saved.binned ? "Restore" : "To the bin", toggle, { class: "small" }),
    );
  }

  binView(binned) {
    const empty = () => {
      if (this.isConfirming) for (const { id } of binned) this.app.library.erase(id);
      this.isConfirming = !this.isConfirming;
    };
    const label = this.isConfirming
      ? `Yes, delete ${plural(binned.length, "game")} for good`
      : "Empty the bin";
    return [
      h("h3", {}, "Bin"),
      h(
        "ul",
        { class: "games" },
        binned.map((entry) => this.gameRow(entry)),
      ),
      h("div", {}, button(label, empty)),
    ];
  }

  view() {
    const { app } = this;
    const entries = app.library.list();
    const binned = entries.filter(
      ({ id, saved, problem }) => !problem && saved.binned && id !== app.game.id,
    );
    const rows = entries
      .filter((entry) => !binned.includes(entry))
      .map((entry) => (entry.problem ? this.unreadableRow(entry) : this.gameRow(entry)));
    return dialogFrame(
      app,
      "Games",
      h(
        "p",
        {},
        "This browser keeps every game that was played, loaded or set up at this address.",
      ),
      h("ul", { class: "games" }, rows),
      binned.length > 0 && this.binView(binned),
    );
  }
}
