// The whole page, around what the current mode wants shown.

import { button, h, numberInput } from "../dom.js";
import { download } from "../files.js";
import { PERSON } from "../game.js";
import { openNewGameDialog } from "../new_game.js";
import { boardView } from "./board.js";
import { tableView } from "./table.js";
import { tile } from "./tiles.js";

const TABS = { play: "Play", analyse: "Analyse", setup: "Set up", review: "Review" };

function masthead(app) {
  const tabs = Object.entries(TABS).map(([name, title]) =>
    button(title, () => name !== app.modeName && app.show(name), {
      "aria-current": name === app.modeName && "page",
    }),
  );
  const position = app.shownPosition;
  return h(
    "header",
    { class: "masthead" },
    h(
      "h1",
      {},
      h(
        "span",
        { class: "logo" },
        [..."BYRW"].map((letter) => tile(letter)),
      ),
      "azul-engine",
    ),
    h("nav", { "aria-label": "Mode" }, tabs),
    h(
      "div",
      { class: "files" },
      button("New game", () => openNewGameDialog(app)),
      button("Load", () => document.getElementById("file").click()),
      button("Save game", () => download("game.json", app.game.toRecord())),
      button("Save position", position && (() => download("position.json", position))),
    ),
  );
}

export function alertView(app) {
  const dismiss = button("Dismiss", () => app.notify(undefined));
  const retry = app.notice?.retry && button("Try again", () => app.refresh());
  const gone =
    "The engine is not answering. Run “azul-engine play” again: your game is kept, and will carry on by itself.";
  return h(
    "div",
    { class: "alerts", role: "alert" },
    app.serverGone && h("p", { class: "alert" }, gone),
    app.notice && h("p", { class: "alert" }, h("span", {}, app.notice.text), retry || dismiss),
  );
}

function statusBar({ scene, headline, detail, controls }) {
  const { round = "?" } = scene.editor ? scene.position : (scene.last?.before ?? scene).position;
  return h(
    "div",
    { class: "status" },
    h("span", { class: "round" }, h("small", {}, "Round"), round),
    h(
      "div",
      { class: "message", role: "status" },
      h("strong", {}, headline),
      h("span", {}, detail),
    ),
    h("div", { class: "controls" }, controls),
  );
}

/** The seat whose board lies next to the table on a phone: the one a person will use next. */
function nearestSeat(modeName, levels, toMove) {
  if (modeName === "setup") return 0;
  return modeName === "play" && levels[toMove] !== PERSON ? levels.indexOf(PERSON) : toMove;
}

function stage(app, { scene, names = app.game.names }) {
  const { players, to_move } = scene.position;
  const { seats } = app.game;
  const levels = players.map((_, seat) =>
    seats.length === players.length ? seats[seat].level : PERSON,
  );
  const nearest = nearestSeat(app.modeName, levels, to_move);
  const boards = levels.map((level, seat) => {
    const caption = level !== PERSON && `level ${level}`;
    return boardView(
      scene,
      seat,
      { name: names[seat], caption, nearest: seat === nearest },
      app.info,
    );
  });
  return h(
    "div",
    { class: `stage players-${players.length}` },
    tableView(scene),
    h("div", { class: "boards" }, boards),
    h("svg", { class: "arrows", "aria-hidden": "true" }),
  );
}

/** For a file of many records, the way to the others. */
function gamePicker(app) {
  if (!app.collection) return undefined;
  const { file, games, game } = app.collection;
  const input = numberInput("Game of the file", game, (chosen) => (app.collection.game = chosen));
  const open = button("Open", () => app.load(file, app.collection.game));
  return h("section", { class: "card row" }, "Game", input, `of ${games} in ${file.name}`, open);
}

export function pageView(app, view) {
  const wayBack =
    app.previousGame &&
    button("Back to the previous game", () => app.replace(app.previousGame, "play"));
  return [
    masthead(app),
    alertView(app),
    h(
      "main",
      { class: `mode-${app.modeName}` },
      statusBar(view),
      stage(app, view),
      h("div", { class: "tools" }, view.tools),
      h("aside", {}, gamePicker(app), view.panel, wayBack),
    ),
  ];
}
