// Who sits at a game. A seat is a { level, name }, and its name may be absent.

import { clipped } from "../words.js";

export const PERSON = 0; // a seat's level; a bot's is from 1
export const DEFAULT_LEVEL = 4;
export const MAX_NAME_LENGTH = 40;

function defaultName(seats, seat) {
  const people = seats.filter(({ level }) => level === PERSON).length;
  if (seats[seat].level === PERSON) return people === 1 ? "You" : `Player ${seat + 1}`;
  return people === seats.length - 1 ? "Bot" : `Bot ${seat + 1}`;
}

/** The names as a record holds them: whole, and as they were given. */
export function recordedNames(seats) {
  return seats.map(({ name }, seat) => name || defaultName(seats, seat));
}

function shortNames(seats) {
  return seats.map(
    ({ name }, seat) => clipped(name ?? "", MAX_NAME_LENGTH) || defaultName(seats, seat),
  );
}

/** The first name that reads the same on two seats. */
export function sharedName(seats) {
  const names = shortNames(seats);
  const plain = names.map((name) => name.normalize("NFKC").toLowerCase());
  return names.find((_, seat) => plain.lastIndexOf(plain[seat]) !== seat);
}

/** The names to show. If two are alike, all are numbered, in front, where no ellipsis hides it. */
export function seatNames(seats) {
  const names = shortNames(seats);
  return sharedName(seats) ? names.map((name, seat) => `${seat + 1}·${name}`) : names;
}
