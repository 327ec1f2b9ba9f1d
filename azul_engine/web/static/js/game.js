// A game as a list of steps. Every position in it came from the server.
//
// A step is { position } after a deal or at the start, and PlayMove's reply after a move:
// { position, move, scoring, winners }.

import { call } from "./api.js";
import { range } from "./dom.js";

export const PERSON = 0; // a seat's level; a bot's is from 1

const legalMoves = new WeakMap();

/** The legal moves at a step, if `loadMoves` has fetched them. */
export function movesAt(step) {
  return legalMoves.get(step) ?? [];
}

export async function loadMoves(step, signal) {
  if (legalMoves.has(step)) return;
  const { moves, winners } = await call("ListMoves", { position: step.position }, signal);
  legalMoves.set(step, moves);
  step.winners = winners;
}

export function hasMove({ position }) {
  return position.phase === "offer" || position.phase === "tiling";
}

export function stepAfter({ position }, text, signal) {
  return call("PlayMove", { position, move: text }, signal);
}

/** `step`, then the step after each of the moves in turn. */
export async function playLine(step, texts, signal) {
  const steps = [step];
  for (const text of texts) steps.push(await stepAfter(steps.at(-1), text, signal));
  return steps;
}

/** A new game before its first deal. */
export async function emptyPosition({ players, variant, first_player = 0 }, signal) {
  const { position: dealt } = await call("NewGame", { players, variant, first_player }, signal);
  const factories = dealt.factories.map(() => "");
  const position = { ...dealt, phase: "deal", factories, bag: undefined };
  return (await call("CheckPosition", { position }, signal)).position;
}

export class Game {
  /** `setUp` is true if the first step is not the start of a new game. */
  constructor({ steps, seats, setUp = false, realDeals = false, seed, termination }) {
    Object.assign(this, { steps, setUp, realDeals, termination });
    this.seats = seats ?? range(steps[0].position.players.length).map(() => ({ level: PERSON }));
    // One seed for the whole game, so that an undo cannot buy a new deal.
    this.seed = seed ?? crypto.getRandomValues(new Uint32Array(1))[0];
  }

  static async fromRecord(record, signal) {
    const { players, first_player, start, names, termination } = record;
    const position =
      start ?? (await emptyPosition({ players, variant: record.variant, first_player }, signal));
    const seats = position.players.map((_, seat) => ({ level: PERSON, name: names[seat] }));
    const game = new Game({ steps: [{ position }], seats, setUp: Boolean(start) });
    for (const { factories, moves } of record.rounds) {
      if (game.last.position.phase === "deal") await game.deal(factories, signal);
      game.steps.push(...(await playLine(game.last, moves, signal)).slice(1));
    }
    game.termination = termination;
    return game;
  }

  get last() {
    return this.steps.at(-1);
  }

  get names() {
    const people = this.seats.filter((seat) => seat.level === PERSON).length;
    return this.seats.map(({ name, level }, seat) => {
      if (name) return name;
      if (level !== PERSON) return people === this.seats.length - 1 ? "Bot" : `Bot ${seat + 1}`;
      return people === 1 ? "You" : `Player ${seat + 1}`;
    });
  }

  /** The index of each step that a move led to. */
  get moveSteps() {
    return range(this.steps.length).filter((index) => this.steps[index].move);
  }

  isPersonToMove(step) {
    return hasMove(step) && this.seats[step.position.to_move].level === PERSON;
  }

  /** Deals the given factories, or without them by the game's seed. */
  async deal(factories, signal) {
    const source = factories ? { factories } : { seed: this.seed };
    this.steps.push(await call("Deal", { position: this.last.position, ...source }, signal));
  }

  /** A copy that ends at the step with this index. */
  upTo(index) {
    const steps = this.steps.slice(0, index + 1);
    return new Game({ ...this, steps, termination: undefined });
  }

  toRecord() {
    const [first, ...rest] = this.steps;
    const { variant, players, first_player } = first.position;
    const rounds = hasMove(first) ? [{ moves: [] }] : [];
    for (const { position, move } of rest) {
      if (move) rounds.at(-1).moves.push(move.text);
      else rounds.push({ factories: position.factories, moves: [] });
    }
    const { position: end, winners } = this.last;
    return {
      version: 1,
      variant,
      players: players.length,
      first_player,
      names: this.names,
      ...(this.setUp && { start: first.position }),
      rounds,
      ...(end.phase === "over" && {
        final_scores: end.players.map((board) => board.score),
        winners,
      }),
      termination: this.termination,
    };
  }
}
