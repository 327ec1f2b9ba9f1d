// The whole page, around what the current mode wants shown.

import { GamesDialog } from "../dialogs/games.js";
import { NewGameDialog } from "../dialogs/new_game.js";
import { PasteDialog } from "../dialogs/paste.js";
import { ProgressDialog } from "../dialogs/progress.js";
import { saveGame, savePosition, ShareDialog } from "../dialogs/share.js";
import { button, form, h, numberInput, submitButton } from "../dom.js";
import { host } from "../host.js";
import { PERSON, strengthWords } from "../model/strength.js";
import { Scene } from "../scene.js";
import { alertsView } from "./alerts.js";
import { boardView } from "./board.js";
import { shadingBar } from "./shading.js";
import { tableView } from "./table.js";
import { tile } from "./tiles.js";

const TABS = { play: "Play", analyse: "Analyse", setup: "Set up", review: "Review" };

/** Analyse and Set up start from the position that is on the screen. */
function switchMode(app, name) {
  const { game, modeName } = app;
  if (name === modeName) return;
  if (modeName === "play" && name === "analyse") game.goTo(game.head);
  app.show(name, { from: app.shownPosition });
}

function heading() {
  const tiles = [..."BYRW"].map((letter) => tile(letter));
  return h("h1", {}, h("span", { class: "logo" }, tiles), "azul-engine");
}

function masthead(app) {
  const currentTab = app.modeName === "retry" ? "review" : app.modeName;
  const tabs = Object.entries(TABS).map(([name, title]) =>
    button(title, () => switchMode(app, name), { "aria-current": name === currentTab && "page" }),
  );
  const position = app.shownPosition;
  return h(
    "header",
    { class: "masthead" },
    heading(),
    h("nav", { "aria-label": "Mode" }, tabs),
    h(
      "div",
      { class: "files" },
      button("New game", () => (app.dialog = new NewGameDialog(app))),
      button("Games", () => (app.dialog = new GamesDialog(app))),
      button("Progress", () => (app.dialog = new ProgressDialog(app))),
      button("Load", () => app.elements.file.click()),
      button("Paste", () => (app.dialog = new PasteDialog(app))),
      button("Share", () => (app.dialog = new ShareDialog(app))),
      button("Save game", () => saveGame(app.game), { class: "wide-only" }),
      button("Save position", position && (() => savePosition(position)), { class: "wide-only" }),
    ),
  );
}

function statusBar({ scene, headline, detail, controls }) {
  const { round = "?" } = scene.editor ? scene.position : (scene.scoring?.before ?? scene.position);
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
function nearestSeat(modeName, seats, toMove) {
  if (modeName === "setup") return 0;
  const isPerson = ({ level }) => level === PERSON;
  return modeName === "play" && !isPerson(seats[toMove]) ? seats.findIndex(isPerson) : toMove;
}

function stage(app, { scene, game = app.game, names = game.names }) {
  const { players, to_move } = scene.position;
  const seats =
    game.seats.length === players.length ? game.seats : players.map(() => ({ level: PERSON }));
  const shown = app.modeName === "play" ? game.head : game.cursor;
  const left = app.modeName === "setup" ? [] : game.resignationsAt(shown);
  const nearest = nearestSeat(app.modeName, seats, to_move);
  const boards = seats.map((strength, seat) => {
    const hasLeft = left.some(({ player }) => player === seat);
    const caption = [hasLeft && "resigned", strengthWords(strength)].filter(Boolean).join(", ");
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
    h("div", { class: "boards" }, boards, shadingBar(scene)),
    h("svg", { class: "arrows", "aria-hidden": "true" }),
  );
}

/** For a file of many records, the way to the others. */
function gamePicker({ opener }) {
  const { collection } = opener;
  if (!collection) return undefined;
  const { blob, name, games, number } = collection;
  return form(
    () => opener.document(blob, name, Math.max(1, collection.number)),
    { class: "card row game-picker" },
    "Game",
    numberInput("Game of the file", number, (chosen) => (collection.number = chosen)),
    h("span", { title: name }, `of ${games} in ${name}`),
    submitButton("Open"),
  );
}

/** Before a game is open. An engine in the page takes seconds to start, so an empty table shows. */
export function loadingView(app) {
  if (!host.preview) return [alertsView(app)];
  const { position, info } = host.preview;
  const scene = new Scene(position);
  const boards = position.players.map((_, seat) =>
    boardView(scene, seat, { name: `Player ${seat + 1}`, nearest: seat === 0 }, info),
  );
  const headline = app.jobs.haveFailed ? "The engine did not start" : "Starting the engine…";
  const table = [tableView(scene), h("div", { class: "boards" }, boards)];
  return [
    h("header", { class: "masthead" }, heading()),
    alertsView(app),
    h("main", {}, statusBar({ scene, headline }), h("div", { class: "stage players-2" }, table)),
  ];
}

export function pageView(app, view) {
  return [
    masthead(app),
    alertsView(app),
    h(
      "main",
      { class: `mode-${app.modeName}` },
      statusBar(view),
      stage(app, view),
      h(
        "aside",
        {},
        h("div", { class: "tools" }, view.tools),
        h("div", { class: "lead" }, gamePicker(app), view.lead),
        h("div", { class: "panel" }, view.panel),
      ),
    ),
  ];
}
