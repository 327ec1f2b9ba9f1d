// The review of a game, kept so that a reload or another screen costs no new one.

import { stream } from "../api.js";
import { gameRecord, lineRecord } from "./record.js";
import { keysOf } from "./tree.js";

const VERSION = 1;

export function isMistake({ grade }) {
  return grade === "mistake" || grade === "blunder";
}

export class Review {
  progress = 0; // the share of the running review that is done
  #requested = undefined; // the head of the game when a review was last asked for
  #grades = new Map(); // a GradedMove by the node that its move led to
  #finished = undefined; // { head, timeMs, summary }

  constructor(game, store) {
    Object.assign(this, { game, store, name: `cache.review.${game.id}`, timeMs: 0 });
    const saved = store.read(this.name);
    if (saved?.version !== VERSION) return;
    const head = game.root.follow(keysOf(saved.line));
    const nodes = head.path.filter((node) => node.move);
    for (const graded of saved.moves) this.#grades.set(nodes[graded.index], graded);
    this.timeMs = saved.time_ms;
    if (saved.summary) this.#finished = { head, timeMs: saved.time_ms, summary: saved.summary };
  }

  gradeOf(node) {
    return this.#grades.get(node);
  }

  /** Nothing until the game as it now stands has been reviewed at the chosen depth. */
  get summary() {
    const { head, timeMs, summary } = this.#finished ?? {};
    return head === this.game.head && timeMs === this.timeMs ? summary : undefined;
  }

  /** The nodes that the mistakes of `seat`, or of everyone, led to. */
  mistakes(seat = undefined) {
    return this.game.moves.filter((node) => {
      const graded = this.gradeOf(node);
      return graded && isMistake(graded) && (seat === undefined || node.mover === seat);
    });
  }

  /** Asks for the game as it now stands to be reviewed. */
  request() {
    this.#requested = this.game.head;
  }

  /** The work that is asked for and not done, which goes on whatever the page shows. */
  job(progressed) {
    const { head, moves } = this.game;
    const isDue = this.#requested === head && moves.length > 0 && !this.summary;
    return (
      isDue && {
        key: ["review", head, this.timeMs],
        run: (signal) => this.#run(signal, progressed),
      }
    );
  }

  /** Earlier grades stay until new ones replace them. */
  async #run(signal, progressed) {
    this.progress = 0;
    this.#finished = undefined;
    const { game, timeMs } = this;
    const { head, moves: nodes } = game;
    const save = (summary) => {
      const moves = nodes.map((node) => this.gradeOf(node)).filter(Boolean);
      const saved = { version: VERSION, line: head.line, time_ms: timeMs, moves, summary };
      this.store.write(this.name, saved);
    };
    save();
    const request = { record: gameRecord(game), time_ms: timeMs };
    for await (const { move, summary } of stream("ReviewGame", request, signal)) {
      if (move) this.#grades.set(nodes[move.index], move);
      if (summary) this.#finished = { head, timeMs, summary };
      save(summary);
      if (move) this.progress = (move.index + 1) / nodes.length;
      progressed();
    }
  }

  /** Grades the move that led to `node` by itself, as a game of one move. */
  async gradeAlone(node, signal) {
    const record = lineRecord(node.parent.position, [node.key]);
    let graded;
    for await (const { move } of stream("ReviewGame", { record, time_ms: this.timeMs }, signal)) {
      graded = move ?? graded;
    }
    return graded;
  }
}
