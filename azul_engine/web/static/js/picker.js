// Lets a person choose among the server's legal moves: tiles first, then where they go.

import { movesAt } from "./game.js";
import { sourceOf, targetOf } from "./scene.js";
import { sourceName } from "./words.js";

export class Picker {
  selected = undefined; // { step, source }

  constructor(app, play) {
    Object.assign(this, { app, play });
  }

  /** The moves that one more click can make. */
  offered(step) {
    const { phase, to_move } = step.position;
    if (phase === "tiling") return movesAt(step);
    if (this.selected?.step !== step) return [];
    return movesAt(step).filter((move) => sourceOf(move, to_move) === this.selected.source);
  }

  select(selected) {
    this.selected = selected;
    this.app.render();
  }

  decorate(scene, step) {
    const { phase, to_move } = step.position;
    const offered = this.offered(step);
    for (const move of phase === "offer" ? movesAt(step) : []) {
      const source = sourceOf(move, to_move);
      const again = offered.includes(move);
      scene.onClick(source, () => this.select(again ? undefined : { step, source }));
    }
    if (offered.length) scene.mark(sourceOf(offered[0], to_move), "selected");
    for (const move of offered) {
      const spills = move.line !== undefined && move.tiles_to_floor > 0;
      scene.mark(targetOf(move, to_move), "target", spills && `${move.tiles_to_floor}↓`);
      scene.onClick(targetOf(move, to_move), () => this.play(move.text));
    }
  }

  prompt(step) {
    const [move] = this.offered(step);
    if (!move) return "pick tiles";
    if (move.column !== undefined)
      return `choose a column for the ${move.color} of line ${move.line + 1}`;
    return `place ${move.tiles} ${move.color} from ${sourceName(move.factory)}`;
  }

  /** A digit names a line, or a column in tiling; F is the floor. */
  keys(step) {
    const keys = { escape: () => this.select(undefined) };
    for (const move of this.offered(step)) {
      const index = move.column ?? move.line;
      keys[index === undefined ? "f" : index + 1] = () => this.play(move.text);
    }
    return keys;
  }
}
