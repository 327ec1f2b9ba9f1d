// The tiles of a deal at a real table, as they are typed. They are kept with the game.

import { dealGiven, playWhileLegal } from "./steps.js";

export const FACTORY_SLOTS = 4;

export function withoutTile(letters, index) {
  return letters.slice(0, index) + letters.slice(index + 1);
}

export class TypedDeal {
  #from = 0; // the first factory to look in for a free slot

  /** The deal that is due at the game's head. */
  constructor(game) {
    this.game = game;
    this.node = game.head;
  }

  /** After an undo, they start as the deal that was undone. */
  get factories() {
    const { position } = this.node;
    const source = this.game.undone[0]?.position ?? position;
    return this.game.typedDeals[position.round] ?? source.factories;
  }

  /** The factory that gets the next tile; -1 if all are full. */
  get next() {
    const hasRoom = (letters) => letters.length < FACTORY_SLOTS;
    const ahead = this.factories.findIndex((each, at) => at >= this.#from && hasRoom(each));
    return ahead < 0 ? this.factories.findIndex(hasRoom) : ahead;
  }

  #set(factory, letters) {
    if (factory < 0) return;
    const factories = this.factories.map((old, index) => (index === factory ? letters : old));
    this.game.typedDeals[this.node.position.round] = factories;
    this.#from = factory;
  }

  add(letter) {
    this.#set(this.next, this.factories[this.next] + letter);
  }

  remove(factory, index) {
    this.#set(factory, withoutTile(this.factories[factory], index));
  }

  removeLast() {
    const factory = this.factories.findLastIndex(Boolean);
    this.#set(factory, this.factories[factory]?.slice(0, -1));
  }

  continueAt(factory) {
    this.#from = factory;
  }

  /** A space ends a factory early only when bag and lid cannot fill them all. */
  space() {
    const { bag, lid } = this.node.position;
    const supply = [...Object.values(bag), ...Object.values(lid)].reduce((sum, each) => sum + each);
    const runsOut = supply < FACTORY_SLOTS * this.factories.length;
    if (runsOut && this.factories[this.next]) this.#from = this.next + 1;
  }

  /**
   * Deals the tiles. If they correct a deal, the steps since then are played again while they are
   * legal. Gives the nodes of those that were not; they stay in the tree, as a side line.
   */
  async submit() {
    const { game, node } = this;
    const later = game.undone.slice(1);
    const dealt = await dealGiven(node, this.factories);
    const keys = later.map((step) => step.key);
    const end = await playWhileLegal(dealt, keys);
    if (game.head !== node) return [];
    delete game.typedDeals[node.position.round];
    game.moveHead(end);
    return later.slice(end.depth - dealt.depth);
  }
}
