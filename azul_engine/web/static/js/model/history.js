// Each person's games. A person is known by the name of their seat, which is "You" by default.

import { notesOf } from "./notes.js";
import { plainName, shortNames } from "./seats.js";
import { PERSON } from "./strength.js";

export const MAX_HELPS = 2; // a game with more is not rated

/** The names of the people among `seats`. */
export function peopleAt(seats) {
  return shortNames(seats).filter((_, seat) => seats[seat].level === PERSON);
}

function seatOf(name, seats) {
  const isTheirs = (each, seat) =>
    seats[seat].level === PERSON && plainName(each) === plainName(name);
  return shortNames(seats).findIndex(isTheirs);
}

/** The games that are not in the bin, as { id, saved } and their notes, latest first. */
export function keptGames(library) {
  return library
    .list()
    .filter(({ saved, problem }) => !problem && !saved.binned)
    .map(({ id, saved }) => ({ id, saved, ...notesOf(saved) }));
}

export class History {
  constructor(library) {
    this.games = keptGames(library);
  }

  /** Everyone's name, once. */
  get people() {
    const names = this.games.flatMap(({ saved, result }) => peopleAt((result ?? saved).seats));
    return [...new Map(names.map((name) => [plainName(name), name])).values()];
  }

  /** A person's games, latest first, each with their `seat`. */
  of(name) {
    return this.games
      .map((game) => ({ ...game, seat: seatOf(name, (game.result ?? game.saved).seats) }))
      .filter(({ seat }) => seat >= 0);
  }

  /** Those played from start to end, oldest first. Of branches, which share a seed, the first. */
  finishedBy(name) {
    const whole = this.of(name)
      .filter(({ saved, result }) => result && !saved.header.start)
      .sort((one, other) => one.result.at - other.result.at);
    const seeds = whole.map(({ saved }) => saved.seed);
    return whole.filter((_, at) => seeds.indexOf(seeds[at]) === at);
  }

  /** The RatingEvidence of each game that is rated, oldest first. */
  evidenceOf(name) {
    return this.finishedBy(name)
      .filter(({ saved, findings }) => findings?.line === saved.played.head && saved.played.over)
      .filter(({ saved }) => (saved.helps ?? 0) <= MAX_HELPS)
      .flatMap(({ findings, seat }) => findings.ratings[seat] ?? []);
  }
}
