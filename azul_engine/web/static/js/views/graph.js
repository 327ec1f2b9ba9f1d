// Each player's chance of winning, as bands stacked to 100%. A click jumps to the move.

import { h, range } from "../dom.js";

const WIDTH = 320;
const HEIGHT = 130;

export function isMistake({ grade }) {
  return grade === "mistake" || grade === "blunder";
}

function below(move, seat) {
  const share = move.win_probabilities.slice(0, seat + 1).reduce((sum, each) => sum + each, 0);
  return HEIGHT * (1 - share);
}

/** `moves` are the graded ones so far, out of `total`. */
export function graphView(moves, total, current, jump) {
  const step = WIDTH / total;
  const x = ({ index }) => (index + 0.5) * step;
  const end = moves.length * step;
  const bands = range(moves[0]?.win_probabilities.length ?? 0).map((seat) => {
    const points = moves.map((move) => `L${x(move)} ${below(move, seat)}`).join("");
    const d = `M0 ${HEIGHT}V${below(moves[0], seat)}${points}H${end}V${HEIGHT}z`;
    return h("path", { class: `band seat-${seat}`, d });
  });
  const rounds = moves
    .filter((move) => move.round !== moves[move.index - 1]?.round)
    .map(({ index, round }) => [
      h("path", { class: "rule", d: `M${index * step} 0V${HEIGHT}` }),
      h("text", { x: index * step + 3, y: 11 }, `R${round}`),
    ]);
  const dots = moves.filter(isMistake).map((move) => {
    const cy = below(move, Math.min(move.player, bands.length - 2));
    return h("circle", { class: move.grade, cx: x(move), cy, r: 4 });
  });
  const columns = moves.map(({ index }) =>
    h("rect", {
      "data-move": index,
      x: index * step,
      width: step,
      height: HEIGHT,
      onclick: () => jump(index),
    }),
  );
  return h(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Win probability by move",
    },
    h("g", {}, bands.reverse()),
    h("g", {}, rounds, h("path", { class: "rule", d: `M0 ${HEIGHT / 2}H${WIDTH}` })),
    h("path", { class: "cursor", d: `M${x({ index: current })} 0V${HEIGHT}` }),
    h("g", {}, dots),
    h("g", {}, columns),
  );
}
