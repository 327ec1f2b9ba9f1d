// The dialog that starts a game.

import { choice, form, h, range, row, submitButton } from "../dom.js";
import { DEFAULT_LEVEL, MAX_NAME_LENGTH, sharedName } from "../model/seats.js";
import {
  goalChoice,
  levelChoice,
  playersChoice,
  realDealsCheckbox,
  wallChoice,
} from "../views/seats.js";
import { faultList } from "../views/tiles.js";
import { clipped } from "../words.js";
import { dialogFrame } from "./frame.js";

const MAX_PLAYERS = 4;

function seatRow(seat, index, levels) {
  const name = h("input", {
    type: "text",
    value: seat.name ?? "",
    maxlength: MAX_NAME_LENGTH,
    placeholder: "Name",
    "aria-label": `Name of seat ${index + 1}`,
    oninput: (event) => (seat.name = event.target.value.trim()),
  });
  return h("div", { class: "seat-row" }, levelChoice(`Seat ${index + 1}`, seat, levels), name);
}

export class NewGameDialog {
  firstPlayer = 0;

  constructor(app) {
    const { seats, realDeals, goal, header } = app.game;
    Object.assign(this, { app, realDeals, goal, variant: header.variant, count: seats.length });
    this.allSeats = range(MAX_PLAYERS).map((seat) => ({
      level: seats[seat]?.level ?? DEFAULT_LEVEL,
      name: clipped(seats[seat]?.name ?? "", MAX_NAME_LENGTH) || undefined,
    }));
  }

  view() {
    const { app, variant, count, realDeals, goal } = this;
    const seats = this.allSeats.slice(0, count);
    const first_player = this.firstPlayer % count;
    const starters = range(count).map((seat) => [seat, `Seat ${seat + 1}`]);
    const shared = sharedName(seats);
    const start = () => {
      if (shared) return undefined;
      app.dialog = undefined;
      return app.opener.newGame({ variant, seats, first_player, realDeals, goal });
    };
    const fields = form(
      start,
      {},
      playersChoice(count, (chosen) => (this.count = chosen)),
      wallChoice(app.info.variants, variant, (chosen) => (this.variant = chosen)),
      h(
        "div",
        {},
        seats.map((seat, index) => seatRow(seat, index, app.info.levels)),
      ),
      shared && faultList([{ message: `Two seats are named ${shared}. Give one another name.` }]),
      choice("Starts", starters, first_player, (chosen) => (this.firstPlayer = chosen)),
      goalChoice("Play for", count, this),
      realDealsCheckbox(this),
      row(
        h("p", {}, "The game on the board stays under Games."),
        submitButton("Start", { class: "primary", disabled: Boolean(shared) }),
      ),
    );
    return dialogFrame(app, "New game", fields);
  }
}
