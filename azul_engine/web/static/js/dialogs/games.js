// The list of saved games, and its bin.

import { button, h, row } from "../dom.js";
import { download, fileText } from "../files.js";
import { archiveOf } from "../model/archive.js";
import { MAX_NAME_LENGTH, seatNames } from "../model/seats.js";
import { Standings } from "../model/standings.js";
import { PERSON, strengthWords } from "../model/strength.js";
import { moveCount } from "../model/tree.js";
import { winnerWords } from "../outcome.js";
import { clipped, plural } from "../words.js";
import { dialogFrame } from "./frame.js";

function playersView({ seats }, { scores, winners }) {
  const player = (name, seat) =>
    h(
      "span",
      { class: winners?.includes(seat) && "winner" },
      name,
      seats[seat].level !== PERSON && ` (${strengthWords(seats[seat])})`,
      scores && [" ", h("b", {}, scores[seat])],
    );
  return h(
    "span",
    { class: "players" },
    seatNames(seats).map((name, seat) => [seat > 0 && " – ", player(name, seat)]),
  );
}

function resultWords({ header, played, seats }, { winners, round }) {
  if (!winners) return played.over && "finished";
  if (winners.length === 0) return `unfinished, in round ${round}`;
  return winnerWords(winners, seatNames(seats)) + (header.termination ? " by forfeit" : "");
}

function summaryWords(saved, standing) {
  const { header, played, lines, updated } = saved;
  const sideLines = lines.filter((line) => line !== played.head).length;
  const when = new Date(updated).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const parts = [
    resultWords(saved, standing),
    header.resignations && `${header.resignations.length} resigned`,
    header.start && "from a position",
    header.variant === "gray" && "gray wall",
    plural(moveCount(played.head), "move"),
    sideLines > 0 && plural(sideLines, "side line"),
    header.id && clipped(header.id, MAX_NAME_LENGTH),
    when,
  ];
  return parts.filter(Boolean).join(" · ");
}

export class GamesDialog {
  isConfirming = false; // whether the bin's emptying has been asked for once

  constructor(app) {
    Object.assign(this, { app, standings: new Standings(app.library) });
  }

  job() {
    return this.standings.job();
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
    const standing = this.standings.of({ id, saved }) ?? {};
    const about = [playersView(saved, standing), h("small", {}, summaryWords(saved, standing))];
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

  safekeepingView() {
    const { app } = this;
    const exportAll = () => download("azul-games.json", fileText(archiveOf(app.library)));
    const choose = () => {
      app.dialog = undefined; // it would cover the outcome
      app.elements.file.click();
    };
    const risk = app.persistence.isGranted
      ? "It has agreed not to erase them by itself."
      : "It may erase them when space is short or, in Safari, after seven days without a visit.";
    return [
      h("p", {}, `This browser keeps every game that was played, loaded or set up here. ${risk}`),
      row(
        button("Export all", exportAll, { class: "small" }),
        button("Import", choose, { class: "small" }),
      ),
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
      this.safekeepingView(),
      h("ul", { class: "games" }, rows),
      binned.length > 0 && this.binView(binned),
    );
  }
}
