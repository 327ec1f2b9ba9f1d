// The tree of moves. It only grows, so no line that was played or tried is ever lost.
//
// A step's key is its move text, or for a deal its factories joined by "/". A line is the keys from
// the root, joined by spaces.

export function dealKey(factories) {
  return factories.join("/");
}

/** The factories of a deal's key; nothing for a move's. */
export function factoriesOf(key) {
  return key.includes("/") ? key.split("/") : undefined;
}

export function keysOf(line) {
  return line ? line.split(" ") : [];
}

export function moveCount(line) {
  return keysOf(line).filter((key) => !factoriesOf(key)).length;
}

/** The lines that are not the beginning of another, in the order given. */
export function longestLines(lines) {
  const distinct = [...new Set(lines)].filter(Boolean);
  const sorted = [...distinct].sort(); // a line's extensions now follow it directly
  const covered = new Set(sorted.filter((line, at) => sorted[at + 1]?.startsWith(`${line} `)));
  return distinct.filter((line) => !covered.has(line));
}

/** A position, and the API's `Step` that led to it. The root has only the position. */
export class TreeNode {
  children = [];
  legalMoves = undefined; // until the server has listed them
  stayingWinners = undefined; // at the end of a game that some have left, once the server has said

  constructor({ position, move, scoring = [], winners = [] }, parent = undefined) {
    Object.assign(this, { position, move, scoring, winners, parent });
    this.key = parent && (move?.text ?? dealKey(position.factories));
    this.depth = parent ? parent.depth + 1 : 0;
  }

  get hasMove() {
    return this.position.phase === "offer" || this.position.phase === "tiling";
  }

  /** Who made the move that led here. */
  get mover() {
    return this.move && this.parent.position.to_move;
  }

  /** The nodes from the root's child down to this one. */
  get path() {
    const nodes = [];
    for (let node = this; node.parent; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }

  /** How many moves, not counting deals, led here. */
  get moveCount() {
    return this.path.filter((node) => node.move).length;
  }

  get line() {
    return this.path.map((node) => node.key).join(" ");
  }

  child(key) {
    return this.children.find((child) => child.key === key);
  }

  /** The child that `step` leads to, which is added if it is new. */
  add(step) {
    const node = new TreeNode(step, this);
    if (!this.child(node.key)) this.children.push(node);
    return this.child(node.key);
  }

  /** Follows `keys` as far as the tree has them. */
  follow(keys) {
    let node = this;
    for (const key of keys) {
      if (!node.child(key)) break;
      node = node.child(key);
    }
    return node;
  }

  /** The child on the way to `end`, if `end` lies below this node. */
  toward(end) {
    let node = end;
    while (node && node.parent !== this) node = node.parent;
    return node;
  }

  leadsTo(end) {
    return this === end || Boolean(this.toward(end));
  }

  leaves() {
    return this.children.length ? this.children.flatMap((child) => child.leaves()) : [this];
  }
}
