// The review of a game. It is made and kept round by round, so an interruption costs one at most.

import { stream } from "../api.js";
import { chanceLost, DEFAULT_GOAL } from "../goals.js";
import { lineRecord, stretchRecord } from "./record.js";
import { summaryOver } from "./summary.js";

const VERSION = 2;
const SEED = 1; // the same for every round, so that their balances add up
const DEFAULT_MS = 60; // about what the server's default budget takes
const SEVERITY = ["mistake", "blunder"];

export function isMistake({ grade }) {
  return SEVERITY.includes(grade);
}

/** A review from before grades had `sure` has no doubts. */
export function isDoubtful({ sure }) {
  return sure === false;
}

/** Sorts GradedMoves, the worst first. */
export function severityOrder(goal) {
  return (one, other) =>
    SEVERITY.indexOf(other.grade) - SEVERITY.indexOf(one.grade) ||
    chanceLost(other, goal) - chanceLost(one, goal) ||
    other.loss - one.loss;
}

/** The mistake among these GradedMoves that cost the most. */
export function worstOf(moves, goal) {
  return moves.filter(isMistake).sort(severityOrder(goal))[0];
}

/** Orders depths, which are given as search times. */
export function thoroughness(timeMs) {
  return timeMs || DEFAULT_MS;
}

/** Version 1 held one part, for the whole game. Among three or four, its `proven` is `solved`. */
function upgraded(saved) {
  if (saved?.version !== 1) return saved;
  const { line, time_ms, summary } = saved;
  const moves = saved.moves.map((move) => ({
    ...move,
    proven: move.proven && move.win_probabilities.length === 2,
    solved: move.proven,
  }));
  const part = { from: "", to: line, goal: DEFAULT_GOAL, time_ms, moves, summary };
  return { version: VERSION, time_ms, parts: [part] };
}

/**
 * A part is { from, to, goal, time_ms, seed, moves, summary }: the GradedMoves between two nodes,
 * for one goal and depth. It has no summary until it is finished. One with no seed is outdated: it
 * is from before reviews gave doubts, a balance and a rating.
 */
export class Review {
  #timeMs = 0;
  #requested = undefined; // the head of the game when a review was last asked for
  #renews = false; // whether outdated parts are to be made again
  #parts = []; // the latest last
  #grades = undefined; // { goal, byNode }, once it is worked out from the parts

  constructor(game, store) {
    Object.assign(this, { game, store, name: `cache.review.${game.id}` });
    const saved = upgraded(store.read(this.name));
    if (saved?.version !== VERSION) return;
    this.#timeMs = saved.time_ms;
    this.#parts = saved.parts
      .filter(({ to }) => game.has(to))
      .map((part) => ({ ...part, from: game.find(part.from), to: game.find(part.to) }));
  }

  /** The search time of each move. Zero is the server's default. */
  get timeMs() {
    return this.#timeMs;
  }

  set timeMs(chosen) {
    this.#timeMs = chosen;
    this.#changed();
  }

  #isForGoal = (part) => part.goal === this.game.goal;
  #isAsChosen = (part) =>
    this.#isForGoal(part) && part.time_ms === this.#timeMs && (part.seed === SEED || !this.#renews);

  /** A grade from another depth stands in until there is one from the chosen depth. */
  gradeOf(node) {
    const { goal } = this.game;
    if (this.#grades?.goal !== goal) {
      const parts = [this.#isForGoal, this.#isAsChosen].flatMap((test) => this.#parts.filter(test));
      const entries = parts.flatMap(({ to, moves }) => {
        const nodes = to.path.filter((each) => each.move);
        return moves.map((graded) => [nodes[graded.index], graded]);
      });
      this.#grades = { goal, byNode: new Map(entries) };
    }
    return this.#grades.byNode.get(node);
  }

  /** The game's rounds in order: each a finished part, or else a { from, to } that is due. */
  get #rounds() {
    const { root, head } = this.game;
    const ends = head.path.filter((node) => node === head || node.position.phase === "deal");
    const rounds = [];
    for (let from = root; from !== head; from = rounds.at(-1).to) {
      const finished = this.#parts.find(
        (part) =>
          part.from === from && ends.includes(part.to) && part.summary && this.#isAsChosen(part),
      );
      rounds.push(finished ?? { from, to: ends.find((end) => end.depth > from.depth) });
    }
    return rounds;
  }

  /** The share of the game that is reviewed at the chosen depth. */
  get progress() {
    const finished = this.#rounds.filter((round) => round.summary);
    const steps = finished.reduce((sum, { from, to }) => sum + to.depth - from.depth, 0);
    return steps / this.game.head.depth;
  }

  /** Nothing until the game as it now stands has been reviewed at the chosen depth. */
  get summary() {
    const summaries = this.#rounds.map((round) => round.summary);
    if (summaries.length === 0 || !summaries.every(Boolean)) return undefined;
    return summaryOver(summaries);
  }

  get isOutdated() {
    return this.#rounds.some((round) => round.summary && round.seed !== SEED);
  }

  /** The nodes that the mistakes of `seat`, or of everyone, led to. */
  mistakes(seat = undefined) {
    return this.game.moves.filter((node) => {
      const graded = this.gradeOf(node);
      return graded && isMistake(graded) && (seat === undefined || node.mover === seat);
    });
  }

  /** Those that are sure, and so can be set as exercises. */
  sureMistakes(seat) {
    return this.mistakes(seat).filter((node) => !isDoubtful(this.gradeOf(node)));
  }

  /** Asks for the game as it now stands to be reviewed. */
  request() {
    this.#requested = this.game.head;
  }

  /** The same, and outdated grades only stand in until there are new ones. */
  renew() {
    this.request();
    this.#renews = true;
  }

  /** The next round that is asked for and not done. Those with no grades at any depth go first. */
  job(progressed) {
    const { head, moves } = this.game;
    if (this.#requested !== head || moves.length === 0) return undefined;
    const due = this.#rounds.filter((round) => !round.summary);
    const isNew = ({ from, to }) =>
      !this.#parts
        .filter(this.#isForGoal)
        .some((part) => part.summary && part.from.leadsTo(from) && to.leadsTo(part.to));
    const round = due.find(isNew) ?? due[0];
    return (
      round && {
        key: ["review", round.to, this.game.goal, this.#timeMs],
        run: (signal) => this.#run(round, signal, progressed),
      }
    );
  }

  async #run({ from, to }, signal, progressed) {
    const settings = { goal: this.game.goal, time_ms: this.#timeMs, seed: SEED };
    const part = { from, to, ...settings, moves: [] };
    const request = { record: stretchRecord(this.game, from, to), ...settings };
    const earlier = from.moveCount;
    const isSuperseded = (old) =>
      old.from === from && old.goal === part.goal && old.time_ms === part.time_ms;
    this.#parts.push(part);
    for await (const { move, summary } of stream("ReviewGame", request, signal)) {
      if (move) part.moves.push({ ...move, index: earlier + move.index });
      if (summary) {
        const kept = this.#parts.filter((old) => !isSuperseded(old) && this.#isInGame(old));
        this.#parts = [...kept, { ...part, summary }];
        this.#changed();
      }
      this.#grades = undefined;
      progressed();
    }
  }

  #isInGame({ from }) {
    return from.leadsTo(this.game.reached);
  }

  #changed() {
    this.#grades = undefined;
    const parts = this.#parts
      .filter((part) => part.moves.length > 0 || part.summary)
      .map((part) => ({ ...part, from: part.from.line, to: part.to.line }));
    this.store.write(this.name, { version: VERSION, time_ms: this.#timeMs, parts });
  }

  /** Grades the move that led to `node` by itself, as a game of one move. */
  async gradeAlone(node, signal) {
    const record = lineRecord(node.parent.position, [node.key]);
    const request = { record, goal: this.game.goal, time_ms: this.timeMs, seed: SEED };
    let graded;
    for await (const { move } of stream("ReviewGame", request, signal)) {
      graded = move ?? graded;
    }
    return graded;
  }
}
