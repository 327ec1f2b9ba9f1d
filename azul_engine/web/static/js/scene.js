// What a mode wants drawn on the table and boards: marks, actions and faults, by spot.
//
// A spot's key is "source:2:red", "source:center:red", "slot:2:0", "line:0:3", "floor:0",
// "cell:0:1:4" or "marker". Keys are also the elements' `data-spot`.

import { roundScoring } from "./model/scoring.js";
import { signed } from "./words.js";

export const spot = {
  source: (factory, color) => `source:${factory ?? "center"}:${color}`,
  slot: (factory, index) => `slot:${factory ?? "center"}:${index}`,
  line: (player, line) => `line:${player}:${line}`,
  floor: (player) => `floor:${player}`,
  cell: (player, row, column) => `cell:${player}:${row}:${column}`,
};

export function sourceOf(move, player) {
  if (move.column !== undefined) return spot.line(player, move.line);
  return spot.source(move.factory, move.color);
}

export function targetOf(move, player) {
  if (move.column !== undefined) return spot.cell(player, move.line, move.column);
  return move.line === undefined ? spot.floor(player) : spot.line(player, move.line);
}

export class Scene {
  spots = new Map();
  arrows = [];
  faults = []; // each a { field, message }
  node = undefined; // present if the move that led here is shown
  scoring = undefined;
  winners = [];
  shading = undefined; // see shading.js
  editor = undefined; // present while tiles are being entered: { center, score(player, value) }

  constructor(position) {
    this.position = position;
  }

  /** A scene of a node of `game`, with the move that led to it and its round's scoring marked. */
  static of(game, node) {
    const scene = new Scene(node.position);
    Object.assign(scene, { node, scoring: roundScoring(node), winners: game.winnersAt(node) });
    // Several bots may have moved since a person last looked, so each opponent's move is outlined.
    let recent = node.position.phase === "offer" ? node.position.players.length - 1 : 1;
    for (let each = node; recent > 0 && each.move; each = each.parent, recent -= 1) {
      scene.mark(targetOf(each.move, each.mover), "last");
    }
    for (const { kind, player, points, row, column } of scene.scoring?.events ?? []) {
      if (kind === "tile") scene.mark(spot.cell(player, row, column), "scored", signed(points));
      if (kind === "floor" && points) scene.mark(spot.floor(player), "charged", signed(points));
    }
    return scene;
  }

  at(key) {
    if (!this.spots.has(key)) this.spots.set(key, { classes: [] });
    return this.spots.get(key);
  }

  mark(key, className, badge) {
    this.at(key).classes.push(className);
    if (badge) this.at(key).badge = badge;
  }

  onClick(key, action) {
    this.at(key).action = action;
  }

  /** Draws an arrow for a move of the player to move. `kind` is "best", "other" or "played". */
  point(move, kind, label) {
    const player = this.position.to_move;
    const [from, to] = [sourceOf(move, player), targetOf(move, player)];
    this.arrows.push({ from, to, kind, label });
    if (kind !== "other") [from, to].forEach((key) => this.mark(key, kind));
  }
}
