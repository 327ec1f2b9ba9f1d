// The controls for who sits where, shared by the new-game dialog and the play panel.

import { checkbox, choice } from "../dom.js";
import { goalsFor, offeredGoal } from "../goals.js";
import { PERSON } from "../model/seats.js";

export function levelChoice(label, seat, levels) {
  const note = { [levels[0]]: " (beginner)", [levels.at(-1)]: " (strongest)" };
  const bots = levels.map((level) => [level, `Bot, level ${level}${note[level] ?? ""}`]);
  return choice(label, [[PERSON, "Person"], ...bots], seat.level, (level) => (seat.level = level));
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
