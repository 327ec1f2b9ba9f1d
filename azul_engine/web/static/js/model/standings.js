// The scores and winners of saved games, for their list. A saved game holds only its moves.

import { call, isInvalid } from "../api.js";
import { playedRecord } from "./record.js";

const BATCH = 20; // games between two drawings of the list

function nameOf(id) {
  return `cache.standing.${id}`;
}

export class Standings {
  #known = new Map(); // for when storage has no room

  constructor(library) {
    this.library = library;
  }

  /** { scores, winners, round }, once they are known. */
  of({ id, saved }) {
    const known = [this.#known.get(id), this.library.store.read(nameOf(id))];
    return known.find((standing) => standing?.line === saved.played.head);
  }

  /** The work on the next few games that lack theirs. */
  job() {
    const lacking = this.library.list().filter((entry) => !entry.problem && !this.of(entry));
    const batch = lacking.slice(0, BATCH);
    const run = async (signal) => {
      for (const entry of batch) await this.#fetch(entry, signal);
    };
    const key = batch.flatMap(({ id, saved }) => [id, saved.played.head]);
    return batch.length > 0 && { key, run };
  }

  async #fetch({ id, saved: { header, played } }, signal) {
    try {
      const record = playedRecord(header, played.head);
      const { start, steps, winners } = await call("ReplayGame", { record }, signal);
      const { players, round } = steps.at(-1)?.position ?? start;
      const standing = {
        line: played.head,
        scores: players.map((each) => each.score),
        winners,
        round,
      };
      this.#known.set(id, standing);
      this.library.store.write(nameOf(id), standing);
    } catch (error) {
      if (!isInvalid(error)) throw error;
      this.#known.set(id, { line: played.head }); // opening it says what is wrong
    }
  }
}
