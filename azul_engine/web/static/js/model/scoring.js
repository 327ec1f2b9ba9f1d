// Reads the server's scoring events back as the story of a round, and of the game's end.

const EMPTY = ".";

/**
 * The scoring of the round that the move to `node` ended or is tiling: { before, events }, where
 * `before` is the position before any of it. On the gray wall it takes several moves.
 */
export function roundScoring(node) {
  if (!node.move || node.position.phase === "offer") return undefined;
  const nodes = [node];
  while (nodes[0].parent.position.phase === "tiling" && nodes[0].parent.move) {
    nodes.unshift(nodes[0].parent);
  }
  return { before: nodes[0].parent.position, events: nodes.flatMap((each) => each.scoring) };
}

function runThrough(filled, index) {
  let [first, last] = [index, index];
  while (filled[first - 1]) first -= 1;
  while (filled[last + 1]) last += 1;
  return last - first + 1;
}

/** One player's events. A tile's gains `across` and `down`, the runs that it lay in when placed. */
export function playerEvents({ before, events }, player) {
  const wall = before.players[player].wall.map((row) => [...row].map((cell) => cell !== EMPTY));
  return events
    .filter((event) => event.player === player)
    .map((event) => {
      if (event.kind !== "tile") return event;
      const { row, column } = event;
      wall[row][column] = true;
      const columnCells = wall.map((cells) => cells[column]);
      return {
        ...event,
        across: runThrough(wall[row], column),
        down: runThrough(columnCells, row),
      };
    });
}

export function fullRows({ wall }) {
  return wall.filter((row) => !row.includes(EMPTY)).length;
}
