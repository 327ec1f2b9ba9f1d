// Lets a person choose among the server's legal moves: tiles first, then where they go.

import { listMoves } from "./model/steps.js";
import { sourceOf, targetOf } from "./scene.js";
import { sourceName } from "./words.js";

/** The job that fetches a node's legal moves and winners, unless they are known. */
export function legalMovesJob(node) {
  return !node.legalMoves && { key: ["moves", node], run: (signal) => listMoves(node, signal) };
}

export class Picker {
  #node = undefined;
  #source = undefined; // the spot of the tiles that are picked
  #playing = undefined; // the node whose move is on its way to the server

  /** `play(node, text)` makes the move. */
  constructor(play) {
    this.play = play;
  }

  get isChoosing() {
    return this.#source !== undefined;
  }

  /** The moves that one more click can make. */
  get #offered() {
    const { position, legalMoves = [] } = this.#node;
    if (position.phase === "tiling") return legalMoves;
    return legalMoves.filter((move) => sourceOf(move, position.to_move) === this.#source);
  }

  /** A move that is on its way keeps its tiles. */
  #pick(source) {
    if (this.#playing !== this.#node) this.#source = source;
  }

  /** The targets stay lit until the server answers, so that one frame shows the whole move. */
  async #choose(move) {
    const node = this.#node;
    if (this.#playing === node) return;
    this.#playing = node;
    try {
      await this.play(node, move.text);
    } finally {
      this.#playing = undefined;
      if (this.#node === node) this.#source = undefined;
    }
  }

  /** Offers the moves of `node` on the scene. Tiles picked at another node are put back. */
  decorate(scene, node) {
    if (node !== this.#node) this.#source = undefined;
    this.#node = node;
    const { phase, to_move } = node.position;
    for (const move of phase === "offer" ? (node.legalMoves ?? []) : []) {
      const source = sourceOf(move, to_move);
      scene.onClick(source, () => this.#pick(source === this.#source ? undefined : source));
    }
    const offered = this.#offered;
    if (offered.length) scene.mark(sourceOf(offered[0], to_move), "selected");
    for (const move of offered) {
      const spills = move.line !== undefined && move.tiles_to_floor > 0;
      scene.mark(targetOf(move, to_move), "target", spills && `${move.tiles_to_floor}↓`);
      scene.onClick(targetOf(move, to_move), () => this.#choose(move));
    }
  }

  get prompt() {
    const [move] = this.#offered;
    if (!move) return "pick tiles";
    if (move.column !== undefined) {
      return `choose a column for the ${move.color} of line ${move.line + 1}`;
    }
    return `place ${move.tiles} ${move.color} from ${sourceName(move.factory)}`;
  }

  /** A digit names a line, or a column in tiling; F is the floor. */
  get keys() {
    const keys = { escape: () => this.#pick(undefined) };
    for (const move of this.#offered) {
      const index = move.column ?? move.line;
      keys[index === undefined ? "f" : index + 1] = () => this.#choose(move);
    }
    return keys;
  }
}
