// The dialog that starts a game.

import { choice, form, h, range, row, submitButton } from "../dom.js";
import { evenElo } from "../model/adaptation.js";
import { noteResults } from "../model/backlog.js";
import { History, peopleAt } from "../model/history.js";
import { MAX_NAME_LENGTH, sharedName } from "../model/seats.js";
import { DEFAULT_BOT, PERSON } from "../model/strength.js";
import {
  goalChoice,
  playersChoice,
  realDealsCheckbox,
  seatChoice,
  strengthView,
  wallChoice,
} from "../views/seats.js";
import { faultList } from "../views/tiles.js";
import { clipped } from "../words.js";
import { dialogFrame } from "./frame.js";

const MAX_PLAYERS = 4;

function seatRow(seat, index, even) {
  const name = h("input", {
    type: "text",
    value: seat.name ?? "",
    maxlength: MAX_NAME_LENGTH,
    placeholder: "Name",
    "aria-label": `Name of seat ${index + 1}`,
    oninput: (event) => (seat.name = event.target.value.trim()),
  });
  const label = `Seat ${index + 1}`;
  return h(
    "div",
    { class: "seat-row" },
    seatChoice(label, seat, () => even),
    name,
    strengthView(label, seat),
  );
}

export class NewGameDialog {
  firstPlayer = 0;

  constructor(app) {
    const { seats, realDeals, goal, header } = app.game;
    Object.assign(this, { app, realDeals, goal, variant: header.variant, count: seats.length });
    const bot = seats.findLast(({ level }) => level !== PERSON) ?? DEFAULT_BOT;
    this.allSeats = range(MAX_PLAYERS).map((seat) => ({
      ...(seats[seat] ?? bot),
      name: clipped(seats[seat]?.name ?? "", MAX_NAME_LENGTH) || undefined,
    }));
  }

  job() {
    return { key: [this], run: (signal) => noteResults(this.app.library, signal) };
  }

  view() {
    const { app, variant, count, realDeals, goal } = this;
    const seats = this.allSeats.slice(0, count);
    const even = evenElo(new History(app.library), peopleAt(seats));
    for (const seat of seats) if (seat.adapts) seat.elo = even;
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
        seats.map((seat, index) => seatRow(seat, index, even)),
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
