// The dialog that starts a game.

import { button, choice, h, patch, range, row } from "./dom.js";
import { emptyPosition, Game, PERSON } from "./game.js";
import { levelChoice, playersChoice, realDealsCheckbox, wallChoice } from "./views/seats.js";

const DEFAULT_LEVEL = 4;

export const FIRST_GAME = {
  variant: "standard",
  seats: [{ level: PERSON }, { level: DEFAULT_LEVEL }],
};

export async function newGame({ variant, seats, first_player, realDeals }, signal) {
  const position = await emptyPosition({ players: seats.length, variant, first_player }, signal);
  return new Game({ steps: [{ position }], seats: structuredClone(seats), realDeals });
}

function seatRow(seat, index, levels, draw) {
  const name = h("input", {
    type: "text",
    value: seat.name ?? "",
    maxlength: 40,
    placeholder: "Name",
    "aria-label": `Name of seat ${index + 1}`,
    oninput: (event) => (seat.name = event.target.value.trim()),
  });
  return h(
    "div",
    { class: "seat-row" },
    levelChoice(`Seat ${index + 1}`, seat, levels, draw),
    name,
  );
}

export function openNewGameDialog(app) {
  const dialog = document.getElementById("new-game");
  const { seats, realDeals, last } = app.game;
  const settings = {
    variant: last.position.variant,
    seats: structuredClone(seats),
    first_player: 0,
    realDeals,
  };

  function change(changes) {
    Object.assign(settings, changes);
    draw();
  }

  function resize(count) {
    const resized = range(count).map((index) => settings.seats[index] ?? { level: DEFAULT_LEVEL });
    change({ seats: resized, first_player: settings.first_player % count });
  }

  function start() {
    dialog.close();
    app.act(async (signal) => app.replace(await newGame(settings, signal), "play"));
  }

  function draw() {
    const starters = settings.seats.map((_, index) => [index, `Seat ${index + 1}`]);
    patch(dialog, [
      h("h2", {}, "New game"),
      playersChoice(settings.seats.length, resize),
      wallChoice(app.info.variants, settings.variant, (variant) => change({ variant })),
      h(
        "div",
        {},
        settings.seats.map((seat, index) => seatRow(seat, index, app.info.levels, draw)),
      ),
      choice("Starts", starters, settings.first_player, (first_player) => change({ first_player })),
      realDealsCheckbox(settings, draw),
      row(
        button("Cancel", () => dialog.close()),
        button("Start", start, { class: "primary" }),
      ),
    ]);
  }

  draw();
  dialog.showModal();
}
