// Who sits at a game. A seat has the fields of strength.js, and perhaps a `name`.

import { clipped } from "../words.js";
import { isStrength, PERSON } from "./strength.js";

export const MAX_NAME_LENGTH = 40;

export function isSeat(seat) {
  return Boolean(seat) && isStrength(seat) && typeof (seat.name ?? "") === "string";
}

function defaultName(seats, seat) {
  const people = seats.filter(({ level }) => level === PERSON).length;
  if (seats[seat].level === PERSON) return people === 1 ? "You" : `Player ${seat + 1}`;
  return people === seats.length - 1 ? "Bot" : `Bot ${seat + 1}`;
}

/** The names as a record holds them: whole, and as they were given. */
export function recordedNames(seats) {
  return seats.map(({ name }, seat) => name || defaultName(seats, seat));
}

export function shortNames(seats) {
  return seats.map(
    ({ name }, seat) => clipped(name ?? "", MAX_NAME_LENGTH) || defaultName(seats, seat),
  );
}

/** The same for names that read alike. */
export function plainName(name) {
  return name.normalize("NFKC").toLowerCase();
}

/** The first name that reads the same on two seats. */
export function sharedName(seats) {
  const names = shortNames(seats);
  const plain = names.map(plainName);
  return names.find((_, seat) => plain.lastIndexOf(plain[seat]) !== seat);
}

/** The names to show. If two are alike, all are numbered, in front, where no ellipsis hides it. */
export function seatNames(seats) {
  const names = shortNames(seats);
  return sharedName(seats) ? names.map((name, seat) => `${seat + 1}·${name}`) : names;
}
