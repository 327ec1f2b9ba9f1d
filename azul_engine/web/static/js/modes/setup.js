// Setting up a position by clicking. Anything can be entered; the server says what is impossible.

import { call } from "../api.js";
import { button, card, checkbox, choice, h, numberInput, range, row } from "../dom.js";
import { faultWords, messageWords } from "../faults.js";
import { gameFromPosition } from "../model/steps.js";
import { FACTORY_SLOTS } from "../model/typed_deal.js";
import { Scene, spot } from "../scene.js";
import { playersChoice, wallChoice } from "../views/seats.js";
import { colorButtons, colorKeys, faultClass, faultList, tile } from "../views/tiles.js";
import { COLORS, plural } from "../words.js";
import { Brush, ERASER } from "./brush.js";

export class SetupMode {
  brush = new Brush();
  verdict = { faults: [], warnings: [] }; // CheckPosition's last reply
  checked = undefined; // the position that it is about, as JSON

  /** `from` is the position that was on the screen. It never replaces unfinished work unasked. */
  constructor(app, { from }) {
    Object.assign(this, { app, draft: app.draft, from: from ?? app.game.cursor.position });
    this.isResumed = this.draft.isUnfinished;
    if (from && !this.isResumed) this.draft.copyFrom(from);
  }

  /** The draft, as the server takes it. */
  get position() {
    if (!this.draft.exists) this.draft.copyFrom(this.from);
    return this.draft.position;
  }

  jobs() {
    const { position } = this;
    const text = JSON.stringify(position);
    const run = async (signal) => {
      this.verdict = await call("CheckPosition", { position }, signal);
      this.checked = text;
    };
    return [{ key: [this, text], run }];
  }

  /** A handler that lets `change(table, value)` alter the draft. */
  edit(change) {
    return (...values) => this.draft.edit((table) => change(table, ...values));
  }

  makeEditable(scene) {
    const { brush } = this;
    const { position } = scene;
    const { standard_wall, floor_penalties } = this.app.info;
    const onClick = (key, change) => scene.onClick(key, this.edit(change));
    position.factories.forEach((letters, factory) => {
      for (const index of range(FACTORY_SLOTS)) {
        onClick(
          spot.slot(factory, index),
          (table) => (table.factories[factory] = brush.onSlot(letters, index)),
        );
      }
    });
    for (const index of range(position.center.length + 1)) {
      onClick(
        spot.slot(undefined, index),
        (table) => (table.center = brush.onSlot(table.center, index)),
      );
    }
    position.players.forEach(({ floor, lines, wall }, player) => {
      const onBoard = (key, change) => onClick(key, (table) => change(table.players[player]));
      onBoard(
        spot.floor(player),
        (board) => (board.floor = brush.onRow(floor, floor_penalties.length)),
      );
      wall.forEach((cells, row) => {
        onBoard(
          spot.line(player, row),
          (board) => (board.lines[row] = brush.onLine(lines[row], row + 1)),
        );
        for (const column of range(cells.length)) {
          const printed = position.variant === "standard" && standard_wall[row][column];
          onBoard(
            spot.cell(player, row, column),
            (board) => (board.wall[row] = brush.onCell(cells, column, printed)),
          );
        }
      });
    });
    scene.editor = {
      center: true,
      score: this.edit((table, player, score) => (table.players[player].score = score)),
    };
  }

  finish(mode) {
    const { app } = this;
    const { position } = this.verdict;
    const { seats, realDeals, goal, botGoal } = app.game;
    const kept = seats.length === position.players.length ? structuredClone(seats) : undefined;
    this.draft.finish();
    app.open(gameFromPosition(position, { seats: kept, realDeals, goal, botGoal }), mode);
  }

  pickBrush = (letter) => (this.brush.letter = letter);

  paletteCard() {
    const { letter } = this.brush;
    const eraser = button("Erase", () => this.pickBrush(ERASER), {
      "aria-pressed": String(letter === ERASER),
      title: "Erase (E)",
    });
    return card(
      "Tiles",
      h("div", { class: "palette" }, colorButtons(this.pickBrush, letter), eraser),
      h(
        "p",
        { class: "help" },
        "Pick a colour, then click where it lies. Each click on a line or a floor adds one tile.",
      ),
    );
  }

  lidView(scene) {
    const { lid } = scene.position;
    const noTiles = () => Object.fromEntries(Object.values(COLORS).map((color) => [color, 0]));
    const count = ([letter, color]) => {
      const set = this.edit((table, value) => (table.lid[color] = value));
      return h("label", {}, tile(letter), numberInput(`${color} in the lid`, lid[color], set));
    };
    const setKnown = this.edit((table, known) => (table.lid = known ? noTiles() : undefined));
    return [
      checkbox("The lid's tiles are known", Boolean(lid), setKnown),
      lid &&
        h(
          "div",
          { class: ["counts", faultClass(scene, "lid")] },
          Object.entries(COLORS).map(count),
        ),
    ];
  }

  settingsCard(scene, names) {
    const { position } = scene;
    const set = (field) => this.edit((table, value) => (table[field] = value));
    // Who opened the round is worked out afresh when either of these changes.
    const setTurn = (field) =>
      this.edit((table, value) =>
        Object.assign(table, { [field]: value, first_player: undefined }),
      );
    const seats = [...names.entries()];
    const round = position.round ?? this.verdict.position?.round ?? "";
    return card(
      "Position",
      this.isResumed && h("p", {}, "This is the set-up that you left unfinished."),
      playersChoice(position.players.length, setTurn("count")),
      wallChoice(this.app.info.variants, position.variant, set("variant")),
      choice("To move", seats, position.to_move, setTurn("to_move")),
      choice("Marker", [[undefined, "In the centre"], ...seats], position.marker, set("marker")),
      h(
        "label",
        { class: "field" },
        h("span", {}, "Round"),
        numberInput("Round", round, (value) => set("round")(value || undefined)),
      ),
      this.lidView(scene),
      row(
        button("Clear everything", () => this.draft.clear()),
        button("Copy the game", () => this.draft.copyFrom(this.from), {
          title: "Start from the game's position",
        }),
      ),
    );
  }

  view() {
    const { app, draft, position, verdict } = this;
    const { players } = position;
    const names =
      app.game.seats.length === players.length
        ? app.game.names
        : players.map((_, seat) => `Player ${seat + 1}`);
    const faults = verdict.faults.map((fault) => ({ ...fault, message: faultWords(fault, names) }));
    const scene = Object.assign(new Scene(position), { faults });
    this.makeEditable(scene);
    const ready = this.checked === JSON.stringify(position) ? verdict.position : undefined;
    const elsewhere = faults.filter(({ field }) => !/^(players\[|factories|center)/.test(field));
    const undo = draft.canUndo && (() => draft.undo());
    return {
      scene,
      names,
      position: ready,
      headline: faults.length
        ? `This position has ${plural(faults.length, "fault")}`
        : "Set up a position",
      detail:
        faults[0]?.message ?? verdict.warnings.map((each) => messageWords(each, names)).join(" "),
      controls: [
        button("Analyse it", ready && (() => this.finish("analyse")), { class: "primary" }),
        button("Play from it", ready && (() => this.finish("play"))),
        button("Undo", undo, { title: "Undo (U)", "data-repeats": true }),
      ],
      keys: { ...colorKeys(this.pickBrush), e: () => this.pickBrush(ERASER), u: undo },
      tools: this.paletteCard(),
      panel: [
        this.settingsCard(scene, names),
        elsewhere.length > 0 && card("Faults", faultList(elsewhere)),
      ],
    };
  }
}
