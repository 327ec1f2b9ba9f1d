// Each player's chance of winning, as bands stacked to 100%. A tap or a drag goes to a move.

import { h, range } from "../dom.js";
import { isMistake } from "../model/review.js";
import { percent } from "../words.js";

const WIDTH = 320;
const HEIGHT = 96;
const SNAP_PIXELS = 12; // a move is narrower than a finger, so a tap near a mistake means that one

function below(move, seat) {
  const share = move.win_probabilities.slice(0, seat + 1).reduce((sum, each) => sum + each, 0);
  return HEIGHT * (1 - share);
}

function indexAt(event, grades, snaps) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  const distance = (index) =>
    Math.abs(left + ((index + 0.5) * width) / grades.length - event.clientX);
  const nearestFirst = range(grades.length).sort((one, other) => distance(one) - distance(other));
  const isMeant = (index) =>
    grades[index] && isMistake(grades[index]) && distance(index) <= SNAP_PIXELS;
  return (snaps ? nearestFirst.find(isMeant) : undefined) ?? nearestFirst[0];
}

/** `grades` has a place for each move of the game, which is empty until it is graded. */
export function graphView(grades, current, jump) {
  const moves = grades.filter(Boolean);
  const step = WIDTH / grades.length;
  const x = ({ index }) => (index + 0.5) * step;
  const bands = range(moves[0]?.win_probabilities.length ?? 0).map((seat) => {
    const points = moves.map((move) => `L${x(move)} ${below(move, seat)}`).join("");
    const end = (moves.at(-1).index + 1) * step;
    const d = `M0 ${HEIGHT}V${below(moves[0], seat)}${points}H${end}V${HEIGHT}z`;
    return h("path", { class: `band seat-${seat}`, d });
  });
  const rounds = moves
    .filter((move) => move.round !== grades[move.index - 1]?.round)
    .map(({ index, round }) => [
      h("path", { class: "rule", d: `M${index * step} 0V${HEIGHT}` }),
      h("text", { x: index * step + 3, y: 11 }, `R${round}`),
    ]);
  const dots = moves.filter(isMistake).map((move) => {
    const cy = below(move, Math.min(move.player, bands.length - 2));
    return h("circle", { class: move.grade, cx: x(move), cy, r: 4.5 });
  });
  return h(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Win probability by move",
      onclick: (event) => jump(indexAt(event, grades, event.pointerType !== "mouse")),
      onpointermove: (event) => event.buttons > 0 && jump(indexAt(event, grades, false)),
    },
    h("g", {}, bands.reverse()),
    h("g", {}, rounds, h("path", { class: "rule", d: `M0 ${HEIGHT / 2}H${WIDTH}` })),
    h("path", { class: "cursor", d: `M${x({ index: current })} 0V${HEIGHT}` }),
    h("g", {}, dots),
  );
}

/** A long name is cut short, and its figure never is. */
export function legendView(names, chances) {
  const entries = names.map((name, seat) =>
    h(
      "span",
      { class: `seat-${seat}` },
      h("span", { class: "name", title: name }, name),
      h("b", {}, chances && percent(chances[seat])),
    ),
  );
  return h("div", { class: "legend" }, entries);
}
