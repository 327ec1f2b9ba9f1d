// A game: a tree of moves, the line in it that was really played, and a cursor. It holds no rules.

import { offeredGoal } from "../goals.js";
import { seatNames } from "./seats.js";
import { PERSON } from "./strength.js";
import { keysOf, longestLines, TreeNode } from "./tree.js";

function random32() {
  return crypto.getRandomValues(new Uint32Array(1))[0];
}

export function randomId() {
  return random32().toString(36) + random32().toString(36);
}

export class Game {
  typedDeals = {}; // by round: the factories of a real deal that is being entered
  retried = undefined; // see retries.js
  helps = 0; // hints, and moves that were undone and changed
  isPaused = false; // of a game between bots, in this tab

  /**
   * `header` has the record's fields that never change: `variant`, `players`, `first_player`, and
   * perhaps `start`, `id`, `source`, `termination` and `resignations`. `start` is the root's
   * position.
   */
  constructor(header, start, { id, seats, realDeals = false, seed, goal, botGoal = goal } = {}) {
    this.id = id ?? randomId();
    this.header = header;
    this.seats = seats ?? start.players.map(() => ({ level: PERSON }));
    this.realDeals = realDeals;
    this.#setGoals(goal, botGoal);
    this.seed = seed ?? random32(); // one for the whole game, so that an undo buys no new deal
    this.root = new TreeNode({ position: start });
    this.head = this.root; // the end of the game as played
    this.reached = this.root; // where the head was before any undo
    this.cursor = this.root; // the node being studied
    this.visited = this.root; // the end of the line that the cursor walks along
  }

  /** `goal` is that of hints, analysis and reviews. */
  #setGoals(goal, botGoal) {
    this.goal = offeredGoal(goal, this.seats.length);
    this.botGoal = offeredGoal(botGoal, this.seats.length);
  }

  get names() {
    return seatNames(this.seats);
  }

  get hasPeople() {
    return this.seats.some((seat) => seat.level === PERSON);
  }

  get hasBots() {
    return this.seats.some((seat) => seat.level !== PERSON);
  }

  /** Whether it ended before its last round did: by a forfeit, or since only one player stayed. */
  get isCutShort() {
    const { termination, resignations = [] } = this.header;
    return Boolean(termination) || resignations.length === this.seats.length - 1;
  }

  get isOver() {
    return this.isCutShort || this.head.position.phase === "over";
  }

  /** The node that each move of the game led to. */
  get moves() {
    return this.head.path.filter((node) => node.move);
  }

  isPersonToMove(node) {
    return node.hasMove && this.seats[node.position.to_move].level === PERSON;
  }

  /** The record's `termination`, if the game was forfeited at `node`. */
  forfeitAt(node) {
    return node === this.head ? this.header.termination : undefined;
  }

  /** The { player, move } of each who had left by `node`. A corrected deal may shorten the game. */
  resignationsAt(node) {
    const { resignations = [] } = this.header;
    if (resignations.length === 0) return [];
    const [played, shared] = [this.head, this.#lastShared(node)].map((each) => each.moveCount);
    return resignations
      .map(({ player, move }) => ({ player, move: Math.min(move, played) }))
      .filter(({ move }) => move <= shared);
  }

  /** Whether the move that led to `node` was made for a player who had left. */
  isStandIn(node) {
    return this.resignationsAt(node.parent).some(({ player }) => player === node.mover);
  }

  winnersAt(node) {
    const left = this.resignationsAt(node).map(({ player }) => player);
    if (node === this.head && this.isCutShort) {
      const out = [...left, this.header.termination?.player];
      return [...this.seats.keys()].filter((seat) => !out.includes(seat));
    }
    return left.length > 0 ? (node.stayingWinners ?? []) : node.winners;
  }

  // The cursor

  goTo(node) {
    this.cursor = node;
    if (!node.leadsTo(this.visited)) this.visited = node;
  }

  /** The node after `node`: along the line last visited, or else the game, or else the latest. */
  after(node) {
    return node.toward(this.visited) ?? node.toward(this.head) ?? node.children.at(-1);
  }

  /** The end of the cursor's line. The game's own line ends at its head. */
  get lineEnd() {
    let node = this.cursor;
    while (this.after(node)) {
      node = this.after(node);
      if (node === this.head && !node.toward(this.visited)) break;
    }
    return node;
  }

  #lastShared(end) {
    let node = end;
    while (!node.leadsTo(this.head)) node = node.parent;
    return node;
  }

  /** The last node that the cursor's line shares with the game. */
  get branchPoint() {
    return this.#lastShared(this.cursor);
  }

  returnToGame() {
    this.cursor = this.branchPoint;
    this.visited = this.head;
  }

  // The game as played

  /** Makes `node` the end of the game. What followed the old end stays in the tree. */
  moveHead(node) {
    const passedDeals = node.path.slice(this.head.depth).filter((step) => !step.move);
    for (const { position } of passedDeals) delete this.typedDeals[position.round];
    this.head = this.cursor = this.visited = node;
    if (!node.leadsTo(this.reached)) this.reached = node;
  }

  /** Whether the game can go on to `node` without giving up anything that was played. */
  canAdvanceTo(node) {
    return !this.isCutShort && this.head.leadsTo(node);
  }

  #waitsForPerson(node) {
    return this.isPersonToMove(node) || (this.realDeals && node.position.phase === "deal");
  }

  /** The node at which a person last made a choice, unless somebody has left since. */
  get undoTarget() {
    if (this.isCutShort) return undefined;
    const target = this.head.path.findLast((node) => this.#waitsForPerson(node.parent))?.parent;
    const passes = ({ move }) => move > target.moveCount;
    return target && this.resignationsAt(this.head).some(passes) ? undefined : target;
  }

  /** The nodes that were undone and can be redone, in order. */
  get undone() {
    return this.reached.path.slice(this.head.depth);
  }

  get redoTarget() {
    const { undone } = this;
    return undone.find((node) => this.#waitsForPerson(node)) ?? undone.at(-1);
  }

  /** A new game with the same seats, which ends at `node`. */
  forkAt(node) {
    const { variant, players, first_player, start } = this.header;
    const { seats, realDeals, seed, goal, botGoal } = this;
    const options = { seats: structuredClone(seats), realDeals, seed, goal, botGoal };
    const left = this.resignationsAt(node);
    const resignations = left.length > 0 && left.length < players - 1 ? left : undefined;
    const header = { variant, players, first_player, start, resignations };
    const fork = new Game(header, this.root.position, options);
    fork.moveHead(node.path.reduce((end, step) => end.add(step), fork.root));
    return fork;
  }

  // Saving. Positions are left out: the server gives them again, and so checks the lines.

  toSaved() {
    return {
      header: this.header,
      lines: longestLines(this.root.leaves().map((leaf) => leaf.line)),
      played: { head: this.head.line, reached: this.reached.line, over: this.isOver },
      seats: this.seats,
      real_deals: this.realDeals,
      typed_deals: this.typedDeals,
      seed: this.seed,
      goal: this.goal,
      bot_goal: this.botGoal,
      retried: this.retried,
      helps: this.helps || undefined,
    };
  }

  /** Takes over all that can change from a saved game, whose lines must be in the tree. */
  adopt({ played, seats, real_deals, typed_deals, goal, bot_goal, retried, helps }) {
    const head = this.find(played.head);
    if (this.cursor === this.head) this.goTo(head);
    Object.assign(this, { head, reached: this.find(played.reached), seats });
    Object.assign(this, { realDeals: real_deals, typedDeals: typed_deals, retried });
    this.helps = Number(helps) || 0;
    this.#setGoals(goal, bot_goal);
  }

  /** The end of `line`, or of as much of it as the tree has. */
  find(line) {
    return this.root.follow(keysOf(line));
  }

  has(line) {
    return this.find(line).depth === keysOf(line).length;
  }
}
