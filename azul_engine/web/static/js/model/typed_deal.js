// The tiles of a deal at a real table, as they are typed.

import { dealGiven, playWhileLegal } from "./steps.js";

export const FACTORY_SLOTS = 4;

// A factory keeps surplus tiles, so that the deal is refused until they are seen to.
const MAX_TYPED = FACTORY_SLOTS + 2;

export function withoutTile(letters, index) {
  return letters.slice(0, index) + letters.slice(index + 1);
}

/** The deal that is due at the game's head. What is typed is kept with the game. */
export class TypedDeal {
  #at = undefined; // the factory that was last edited or moved to
  #run = 0; // the tiles typed since the last space

  constructor(game, node = game.head) {
    Object.assign(this, { game, node });
  }

  /** The old deal, if there is one, and the steps after it. */
  get replaced() {
    return this.game.undone;
  }

  /** Nothing until the first edit. */
  get typed() {
    return this.game.typedDeals[this.node.position.round];
  }

  set typed(factories) {
    this.game.typedDeals[this.node.position.round] = factories;
  }

  /** They start as the old deal. */
  get factories() {
    return this.typed ?? (this.replaced[0] ?? this.node).position.factories;
  }

  /** The factory that gets the next tile; -1 if all are full. */
  get next() {
    const hasRoom = (letters) => letters.length < FACTORY_SLOTS;
    const ahead = this.factories.findIndex((each, at) => at >= (this.#at ?? 0) && hasRoom(each));
    return ahead < 0 ? this.factories.findIndex(hasRoom) : ahead;
  }

  /** The factories with too many tiles, or that were left with too few while tiles remain. */
  get misfilled() {
    const { factories } = this;
    const { bag, lid } = this.node.position;
    const supply = [...Object.values(bag), ...Object.values(lid)].reduce((sum, each) => sum + each);
    const runsOut = supply < FACTORY_SLOTS * factories.length;
    const current = this.#at ?? factories.findLastIndex(Boolean);
    const isShort = ({ length }, at) =>
      !runsOut && at !== current && length > 0 && length < FACTORY_SLOTS;
    return [...factories.keys()].filter(
      (at) => factories[at].length > FACTORY_SLOTS || isShort(factories[at], at),
    );
  }

  #set(factory, letters) {
    this.typed = this.factories.with(factory, letters);
    this.#at = factory;
  }

  /** Typing over the old deal starts afresh. False if there is no room left, even for a surplus. */
  add(letter) {
    if (!this.typed) this.clear();
    const last = this.factories.length - 1;
    const factory = this.next < 0 ? Math.min(this.#at ?? last, last) : this.next;
    if (this.factories[factory].length >= MAX_TYPED) return false;
    this.#set(factory, this.factories[factory] + letter);
    this.#run += 1;
    return true;
  }

  /** Ends a factory. A tile or two too many belong to it; a longer run is of several factories. */
  space() {
    const [at, spilled] = [this.#at, this.#run - FACTORY_SLOTS];
    const letters = this.factories[at];
    if (!letters) return;
    if (at > 0 && this.#run <= MAX_TYPED && letters.length === spilled) {
      this.#set(at - 1, this.factories[at - 1] + letters);
      this.#set(at, "");
    } else this.#at += 1;
    this.#run = 0;
  }

  remove(factory, index) {
    this.#set(factory, withoutTile(this.factories[factory], index));
    this.#run = 0;
  }

  /** Takes back the tile before the place of typing. */
  removeLast() {
    const { factories } = this;
    const before = factories.findLastIndex((each, at) => each && at <= (this.#at ?? Infinity));
    if (before < 0) return;
    this.#set(before, factories[before].slice(0, -1));
    this.#run = Math.max(0, this.#run - 1);
  }

  continueAt(factory) {
    this.#set(factory, this.factories[factory]);
    this.#run = 0;
  }

  clear() {
    this.typed = this.node.position.factories;
    this.#at = this.#run = 0;
  }

  /**
   * Deals the tiles. If they correct a deal, the steps since then are played again while they are
   * legal. Gives the nodes of those that were not; they stay in the tree, as a side line.
   */
  async submit() {
    const { game, node } = this;
    const { head } = game;
    const later = this.replaced.slice(1);
    const dealt = await dealGiven(node, this.factories);
    const keys = later.map((step) => step.key);
    const end = await playWhileLegal(dealt, keys);
    if (game.head !== head || this.isCancelled) return [];
    game.moveHead(end);
    return later.slice(end.depth - dealt.depth);
  }
}

/** A deal of the game, entered anew. The game stays as it is until this is submitted. */
export class CorrectedDeal extends TypedDeal {
  typed = undefined;
  isCancelled = false;

  /** `dealt` is the node that the old deal led to. */
  constructor(game, dealt) {
    super(game, dealt.parent);
    this.dealt = dealt;
  }

  get replaced() {
    return this.game.head.path.slice(this.node.depth);
  }

  /** Whether the game still has the deal that this corrects. */
  get isOpen() {
    return !this.isCancelled && this.dealt.leadsTo(this.game.head);
  }
}
