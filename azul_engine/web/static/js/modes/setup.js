// Setting up a position by clicking. Anything can be entered; the server says what is impossible.

import { call } from "../api.js";
import { colorButtons, colorKeys, withoutTile } from "../deal_entry.js";
import { button, card, checkbox, choice, h, numberInput, range, row } from "../dom.js";
import { emptyPosition, Game } from "../game.js";
import { Scene, spot } from "../scene.js";
import { playersChoice, wallChoice } from "../views/seats.js";
import { FACTORY_SLOTS } from "../views/table.js";
import { faultClass, faultList, tile } from "../views/tiles.js";
import { COLORS, plural } from "../words.js";

const ERASER = ".";

/** The fields that a person can see at the table. The server infers the rest. */
function draftOf({
  variant,
  round,
  first_player,
  to_move,
  marker,
  factories,
  center,
  players,
  lid,
}) {
  const lidMatters = Object.values(lid).some(Boolean);
  const seen = { variant, round, first_player, to_move, marker, factories, center, players };
  return structuredClone({ ...seen, lid: lidMatters ? lid : undefined });
}

let unfinished = {}; // outlives the mode, so that a look at another tab loses no work

export class SetupMode {
  brush = "B";
  verdict = { faults: [], warnings: [] }; // CheckPosition's last reply
  checked = false;

  constructor(app) {
    this.app = app;
    const from = app.shownPosition;
    if (unfinished.from !== from) unfinished = { from, draft: draftOf(from) };
  }

  get draft() {
    return unfinished.draft;
  }

  get names() {
    const { names } = this.app.game;
    const { players } = this.draft;
    return names.length === players.length ? names : players.map((_, seat) => `Player ${seat + 1}`);
  }

  async run(signal) {
    this.verdict = await call("CheckPosition", { position: this.draft }, signal);
    this.checked = true;
  }

  /** Wraps a change to the draft, so that it is drawn and checked. */
  edit(change) {
    return (...values) => {
      change(...values);
      this.checked = false;
      this.app.refresh();
    };
  }

  // What a click with the brush makes of the tiles under it.

  paintSlot(letters, index) {
    if (this.brush === ERASER || letters[index] === this.brush) return withoutTile(letters, index);
    return letters.slice(0, index) + this.brush + letters.slice(index + 1);
  }

  paintRow(letters, size) {
    if (this.brush === ERASER) return letters.slice(0, -1);
    return letters.length < size ? letters + this.brush : "";
  }

  paintLine(letters, size) {
    const sameColor = this.brush === ERASER || letters[0] === this.brush;
    return this.paintRow(sameColor ? letters : "", size);
  }

  paintCell(letters, row, column) {
    const printed = this.draft.variant === "standard" && this.app.info.standard_wall[row][column];
    const wanted = this.brush === ERASER ? ERASER : printed || this.brush;
    const letter = letters[column] === wanted ? ERASER : wanted;
    return letters.slice(0, column) + letter + letters.slice(column + 1);
  }

  makeEditable(scene) {
    const { draft } = this;
    const onClick = (key, change) => scene.onClick(key, this.edit(change));
    draft.factories.forEach((letters, factory) => {
      for (const index of range(FACTORY_SLOTS)) {
        onClick(
          spot.slot(factory, index),
          () => (draft.factories[factory] = this.paintSlot(letters, index)),
        );
      }
    });
    for (const index of range(draft.center.length + 1)) {
      onClick(
        spot.slot(undefined, index),
        () => (draft.center = this.paintSlot(draft.center, index)),
      );
    }
    draft.players.forEach((board, player) => {
      const floorSlots = this.app.info.floor_penalties.length;
      onClick(spot.floor(player), () => (board.floor = this.paintRow(board.floor, floorSlots)));
      board.wall.forEach((cells, row) => {
        onClick(
          spot.line(player, row),
          () => (board.lines[row] = this.paintLine(board.lines[row], row + 1)),
        );
        for (const column of range(cells.length)) {
          onClick(
            spot.cell(player, row, column),
            () => (board.wall[row] = this.paintCell(cells, row, column)),
          );
        }
      });
    });
    scene.editor = {
      center: true,
      score: this.edit((player, score) => (draft.players[player].score = score)),
    };
  }

  clear(players = this.draft.players.length) {
    this.app.act(async (signal) => {
      const position = await emptyPosition({ players, variant: this.draft.variant }, signal);
      unfinished.draft = { ...draftOf(position), round: undefined, first_player: undefined };
      this.checked = false;
    });
  }

  finish(mode) {
    const { position } = this.verdict;
    const { seats, realDeals } = this.app.game;
    const kept = seats.length === position.players.length ? seats : undefined;
    this.app.replace(
      new Game({ steps: [{ position }], seats: kept, setUp: true, realDeals }),
      mode,
    );
  }

  pickBrush = (brush) => {
    this.brush = brush;
    this.app.render();
  };

  paletteCard() {
    const pressed = String(this.brush === ERASER);
    const eraser = button("Erase", () => this.pickBrush(ERASER), {
      "aria-pressed": pressed,
      title: "Erase (E)",
    });
    return card(
      "Tiles",
      h("div", { class: "palette" }, colorButtons(this.pickBrush, this.brush), eraser),
      h(
        "p",
        {},
        "Pick a colour, then click where it lies. Each click on a line or a floor adds one tile.",
      ),
    );
  }

  lidView(scene) {
    const { draft } = this;
    const noTiles = () => Object.fromEntries(Object.values(COLORS).map((color) => [color, 0]));
    const count = ([letter, color]) =>
      h(
        "label",
        {},
        tile(letter),
        numberInput(
          `${color} in the lid`,
          draft.lid[color],
          this.edit((value) => (draft.lid[color] = value)),
        ),
      );
    return [
      checkbox(
        "The lid's tiles are known",
        Boolean(draft.lid),
        this.edit((known) => (draft.lid = known ? noTiles() : undefined)),
      ),
      draft.lid &&
        h(
          "div",
          { class: ["counts", faultClass(scene, "lid")] },
          Object.entries(COLORS).map(count),
        ),
    ];
  }

  settingsCard(scene) {
    const { draft } = this;
    const set = (field) => this.edit((value) => (draft[field] = value));
    const seats = this.names.map((name, seat) => [seat, name]);
    const round = draft.round ?? this.verdict.position?.round ?? "";
    return card(
      "Position",
      playersChoice(draft.players.length, (count) => this.clear(count)),
      wallChoice(this.app.info.variants, draft.variant, set("variant")),
      choice(
        "To move",
        seats,
        draft.to_move,
        this.edit((to_move) => Object.assign(draft, { to_move, first_player: undefined })),
      ),
      choice("Marker", [[undefined, "In the centre"], ...seats], draft.marker, set("marker")),
      h(
        "label",
        { class: "field" },
        h("span", {}, "Round"),
        numberInput("Round", round, (value) => set("round")(value || undefined)),
      ),
      this.lidView(scene),
      row(button("Clear everything", () => this.clear())),
    );
  }

  view() {
    const { faults, warnings, position } = this.verdict;
    const scene = new Scene(this.draft);
    scene.faults = faults;
    this.makeEditable(scene);
    const ready = this.checked && position;
    const elsewhere = faults.filter(({ field }) => !/^(players\[|factories|center)/.test(field));
    return {
      scene,
      names: this.names,
      position: ready ? position : undefined,
      headline: faults.length
        ? `This position has ${plural(faults.length, "fault")}`
        : "Set up a position",
      detail: faults[0]?.message ?? warnings.join(" "),
      controls: [
        button("Analyse it", ready && (() => this.finish("analyse")), { class: "primary" }),
        button("Play from it", ready && (() => this.finish("play"))),
      ],
      keys: { ...colorKeys(this.pickBrush), e: () => this.pickBrush(ERASER) },
      tools: this.paletteCard(),
      panel: [
        this.settingsCard(scene),
        elsewhere.length > 0 && card("Faults", faultList(elsewhere)),
      ],
    };
  }
}
