// The saved games, which all tabs share.
//
// A tab never overwrites a game: it adds its lines to the stored ones, and writes only those other
// fields that it changed itself. So a tab that is behind cannot take anything away.

import { isInvalid, Refusal } from "../api.js";
import { randomId } from "./game.js";
import {
  endsAlike,
  fromVersion1,
  isSameGame,
  problemOf,
  same,
  upgraded,
  VERSION,
} from "./saved.js";
import { emptyGame, playLines } from "./steps.js";
import { longestLines } from "./tree.js";

const GAMES = "games.";
const CLAIMS = "cache.claim.";
const VERSION_1_NAME = "game"; // that version kept one game only

/** A saved game that this board cannot read. It is left as it is. */
export class UnreadableGame extends Error {}

export class Library {
  #synced = new WeakMap(); // each open game as it was when last written or read
  #refusals = new Map(); // by id: why the server would not replay a game
  #tab = randomId();

  constructor(store) {
    this.store = store;
  }

  /** Every { id, saved }, latest first. One that cannot be read has a `problem` too. */
  list() {
    const entries = this.store.names(GAMES).map((name) => {
      const id = name.slice(GAMES.length);
      const saved = this.read(id);
      return { id, saved, problem: problemOf(saved) ?? this.#refusals.get(id) };
    });
    return entries.sort((one, other) => (other.saved?.updated ?? 0) - (one.saved?.updated ?? 0));
  }

  read(id) {
    return upgraded(this.store.read(GAMES + id));
  }

  /** Stores a game as it is given. False if there is no room for it. */
  put(id, saved) {
    return this.store.tryWrite(GAMES + id, saved);
  }

  /** A game exactly as it is stored. */
  text(id) {
    return this.store.text(GAMES + id);
  }

  /**
   * The { id, saved } that holds the open game `id`. A damaged game, or one that a newer board has
   * taken over, stays as it is, so a tab that has it open goes on in a copy.
   */
  homeOf(id) {
    const saved = this.read(id);
    const isUnreadable = problemOf(saved) && this.text(id) !== undefined;
    return isUnreadable ? this.homeOf(`${id}-v${VERSION}`) : { id, saved };
  }

  /** The { id, endsAlike } of a saved game that is `game`, or is it at an earlier or later move. */
  twinOf(game) {
    const loaded = game.toSaved();
    const twins = this.list()
      .filter(({ saved, problem }) => !problem && isSameGame(loaded, saved))
      .map(({ id, saved }) => ({ id, endsAlike: endsAlike(loaded, saved) }));
    return twins.find((twin) => twin.endsAlike) ?? twins[0];
  }

  /** Throws an UnreadableGame, or a Refusal if its lines are not legal. */
  async open(id) {
    const saved = this.read(id);
    const problem = problemOf(saved);
    if (problem) throw new UnreadableGame(problem);
    try {
      const game = await emptyGame(saved.header, { id, seed: saved.seed });
      await this.catchUp(game);
      return game;
    } catch (error) {
      const isIllegal = isInvalid(error);
      if (isIllegal) this.#refusals.set(id, "it is not a legal game");
      throw error;
    }
  }

  /** Writes what changed in `game`, if anything did. */
  save(game) {
    const [current, synced] = [game.toSaved(), this.#synced.get(game)];
    const changes = Object.entries(current).filter(([key, value]) => !same(value, synced?.[key]));
    if (changes.length === 0) return;
    this.#merge(game.id, current, { ...Object.fromEntries(changes), binned: undefined });
    this.#synced.set(game, structuredClone(current));
  }

  /** Brings `game` up to date with what other tabs saved. */
  async catchUp(game) {
    let saved;
    const replayed = new Set();
    for (;;) {
      saved = this.homeOf(game.id).saved;
      if (problemOf(saved)) return;
      const missing = saved.lines.filter((line) => !game.has(line) && !replayed.has(line));
      if (missing.length === 0) break;
      await playLines(game, missing); // meanwhile either tab may save again
      for (const line of missing) replayed.add(line);
    }
    game.adopt(saved);
    const current = structuredClone(game.toSaved());
    this.#synced.set(game, current);
    // Storage has no locks: if two tabs wrote at one moment, the overwritten one writes again.
    if (current.lines.some((line) => !saved.lines.includes(line)))
      this.#merge(game.id, current, {});
  }

  /** "binned" or "deleted", if that was done to an open game, as another tab can. */
  fateOf(game) {
    if (!this.#synced.has(game)) return undefined;
    if (this.text(game.id) === undefined) return "deleted";
    return this.homeOf(game.id).saved?.binned ? "binned" : undefined;
  }

  restore(game) {
    this.#merge(game.id, game.toSaved(), { binned: undefined });
  }

  /** Moves a game to the bin, or out of it. */
  setBinned(id, binned) {
    const saved = this.store.read(GAMES + id);
    if (saved && !saved.binned === binned) this.store.write(GAMES + id, { ...saved, binned });
  }

  /** Sets fields of notes.js. That is no change to the game, so it keeps its place in the list. */
  annotate(id, notes) {
    const saved = this.read(id);
    if (!problemOf(saved)) this.store.write(GAMES + id, { ...saved, ...notes });
  }

  erase(id) {
    const cached = this.store.names("cache.").filter((name) => name.endsWith(`.${id}`));
    for (const name of [...cached, GAMES + id]) this.store.remove(name);
  }

  /** Notes that `game` was last used in this tab. */
  claim(game) {
    const name = CLAIMS + this.homeOf(game.id).id;
    if (this.store.read(name) !== this.#tab) this.store.write(name, this.#tab);
  }

  isClaimedElsewhere(game) {
    return (this.store.read(CLAIMS + this.homeOf(game.id).id) ?? this.#tab) !== this.#tab;
  }

  /** Moves a game of format version 1 into the list, and gives { id, quickBots } if there was one. */
  migrate() {
    const { store } = this;
    const text = store.text(VERSION_1_NAME);
    if (text === undefined) return undefined;
    const old = store.read(VERSION_1_NAME);
    let id = `v1-${old?.seed}`; // the same in every tab, so that it is not listed twice
    try {
      if (old.version !== 1) throw new UnreadableGame();
      const saved = fromVersion1(old);
      this.#merge(id, saved, saved);
    } catch {
      id = randomId();
      store.write(GAMES + id, old ?? text); // listed as unreadable
    }
    if (!store.hasUnsaved) store.remove(VERSION_1_NAME);
    return { id, quickBots: Boolean(old?.quick_bots) };
  }

  #merge(id, current, changes) {
    const home = this.homeOf(id);
    const stored = home.saved ?? { lines: [] };
    const lines = longestLines([...stored.lines, ...current.lines]);
    const saved = { version: VERSION, ...current, ...stored, ...changes, lines };
    this.store.write(GAMES + home.id, { ...saved, updated: Date.now() });
  }
}
