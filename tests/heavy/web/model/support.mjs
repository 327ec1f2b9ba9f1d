// What the model's tests share. They run in Node, against the server at BOARD_URL.

import { readFileSync } from "node:fs";

import { PERSON } from "../../../../azul_engine/web/static/js/model/strength.js";
import { Library } from "../../../../azul_engine/web/static/js/model/library.js";
import * as steps from "../../../../azul_engine/web/static/js/model/steps.js";
import { Store } from "../../../../azul_engine/web/static/js/model/store.js";

const { fetch } = globalThis;
globalThis.fetch = (path, options) => fetch(new URL(path, process.env.BOARD_URL), options);

export const DEAL = "BBYR/YRKW/BYRR/YKKW/YRRW";
export const LEVELS = [1, 2, 3, 4];

export function fileText(path) {
  return readFileSync(new URL(`../../../../${path}`, import.meta.url), "utf8");
}

/** A Web Storage that holds `capacity` characters. */
export class MemoryStorage extends Map {
  capacity = Infinity;

  get length() {
    return this.size;
  }

  key(index) {
    return [...this.keys()][index];
  }

  getItem(key) {
    return this.get(key) ?? null;
  }

  setItem(key, text) {
    const others = [...this].filter(([other]) => other !== key).map(([, each]) => each);
    if (others.join("").length + text.length > this.capacity) throw new Error("quota exceeded");
    this.set(key, text);
  }

  removeItem(key) {
    this.delete(key);
  }
}

/** The library as one tab sees it. */
export function tab(storage) {
  return new Library(new Store(storage));
}

/** Plays on in the game itself. */
export async function play(game, line) {
  game.moveHead(await steps.playLine(game.head, line.split(" ")));
  return game;
}

export function newGame(levels = [PERSON, PERSON], options = {}) {
  const header = { variant: "standard", players: levels.length, first_player: 0 };
  return steps.emptyGame(header, { seats: levels.map((level) => ({ level })), ...options });
}

/** A whole game. */
export function conformanceRecord(players, variant = "standard") {
  return fileText("tests/conformance/games.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find((record) => record.variant === variant && record.players === players);
}

export function finish(job) {
  return job.run(new AbortController().signal);
}

/** Does the review's next jobs, and gives the round of each. */
export async function reviewRounds(review, most = Infinity) {
  const rounds = [];
  review.request();
  for (let job; rounds.length < most && (job = review.job(() => {}));) {
    rounds.push(job.key[1].parent.position.round);
    await finish(job);
  }
  return rounds;
}
