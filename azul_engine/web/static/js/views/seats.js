// The controls for who sits where, shared by the new-game dialog and the play panel.

import { checkbox, choice, h } from "../dom.js";
import { goalsFor, offeredGoal } from "../goals.js";
import {
  DEFAULT_BOT,
  eloOf,
  FULL_STRENGTH,
  MAX_ELO,
  MIN_ELO,
  PERSON,
  setStrength,
} from "../model/strength.js";

const KINDS = [
  ["person", "Person"],
  ["adapts", "Bot that adapts"],
  ["bot", "Bot"],
];
const NOTCH = 50;
const TOP_NOTCH = MAX_ELO + NOTCH; // full strength
// Each holds from its rating up. They only order the bots: the scale says nothing about people.
const DIFFICULTIES = [
  [MIN_ELO, "very easy"],
  [600, "easy"],
  [1000, "medium"],
  [1400, "hard"],
  [1800, "very hard"],
];

function dialWords(seat) {
  const elo = eloOf(seat);
  return elo ? `${elo}, ${DIFFICULTIES.findLast(([from]) => elo >= from)[1]}` : "full strength";
}

function dialView(label, seat) {
  const turn = (elo) => setStrength(seat, elo === TOP_NOTCH ? { level: FULL_STRENGTH } : { elo });
  const dial = h("input", {
    type: "range",
    min: MIN_ELO,
    max: TOP_NOTCH,
    step: NOTCH,
    value: eloOf(seat) ?? TOP_NOTCH,
    "aria-label": `Strength of ${label}`,
    "aria-valuetext": dialWords(seat),
    oninput: ({ target }) => turn(Number(target.value)),
  });
  return h("div", { class: "dial" }, dial, h("span", {}, dialWords(seat)));
}

/** `evenElo()` is what a bot that adapts would play at. */
export function seatChoice(label, seat, evenElo) {
  const choose = (kind) => {
    if (kind === "person") setStrength(seat, { level: PERSON });
    else if (kind === "adapts") setStrength(seat, { elo: evenElo(), adapts: true });
    else
      setStrength(seat, seat.adapts ? { elo: NOTCH * Math.round(seat.elo / NOTCH) } : DEFAULT_BOT);
  };
  const kind = seat.level === PERSON ? "person" : seat.adapts ? "adapts" : "bot";
  return choice(label, KINDS, kind, choose);
}

/** What goes under a bot's `seatChoice`. */
export function strengthView(label, seat) {
  if (seat.level === PERSON) return undefined;
  if (!seat.adapts) return dialView(label, seat);
  return h(
    "p",
    { class: "dial" },
    `${dialWords(seat)}. Stronger after your wins, weaker after losses.`,
  );
}

export function realDealsCheckbox(settings) {
  return checkbox("Enter each deal from a real table", settings.realDeals, (checked) => {
    settings.realDeals = checked;
  });
}

/** Sets `field` of `settings` to a goal. */
export function goalChoice(label, players, settings, field = "goal") {
  const current = offeredGoal(settings[field], players);
  return choice(label, goalsFor(players), current, (goal) => (settings[field] = goal));
}

export function playersChoice(count, choose) {
  return choice(
    "Players",
    [2, 3, 4].map((each) => [each, each]),
    count,
    choose,
  );
}

export function wallChoice(variants, variant, choose) {
  return choice(
    "Wall",
    variants.map((each) => [each, each]),
    variant,
    choose,
  );
}
