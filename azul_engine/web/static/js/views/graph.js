// Each player's chance of winning, as bands stacked to 100%. A tap or a drag goes to a move.

import { h, range } from "../dom.js";
import { isDoubtful, isMistake, worstOf } from "../model/review.js";
import { chanceWords } from "../words.js";

const WIDTH = 320;
const HEIGHT = 96;
// A move is narrower than a finger, so a click near a mistake's dot means that one.
const SNAP_PIXELS = { mouse: 12, touch: 24 };
const DRAG_PIXELS = 10;

let pressed = undefined; // where the pointer went down, and whether it has begun to drag

function below(move, seat) {
  const share = move.win_probabilities.slice(0, seat + 1).reduce((sum, each) => sum + each, 0);
  return HEIGHT * (1 - share);
}

function dotHeight(move) {
  return below(move, Math.min(move.player, move.win_probabilities.length - 2));
}

function indexAt(event, count) {
  const { left, width } = event.currentTarget.getBoundingClientRect();
  return Math.max(0, Math.min(count - 1, Math.floor(((event.clientX - left) / width) * count)));
}

/** The mistake whose dot is nearest to the click, if any is near. */
function mistakeAt(event, mistakes, x) {
  const { left, top, width } = event.currentTarget.getBoundingClientRect();
  const scale = width / WIDTH;
  const distance = (move) =>
    Math.hypot(
      left + scale * x(move) - event.clientX,
      top + scale * dotHeight(move) - event.clientY,
    );
  const [nearest] = mistakes.toSorted((one, other) => distance(one) - distance(other));
  return nearest && distance(nearest) <= SNAP_PIXELS[pressed?.kind ?? "mouse"]
    ? nearest
    : undefined;
}

function press({ clientX: x, clientY: y, pointerType }) {
  pressed = { x, y, kind: pointerType === "mouse" ? "mouse" : "touch", isDrag: false };
}

/** Only a movement along the graph is a drag. One across it is the start of scrolling. */
function isDrag({ buttons, clientX, clientY }) {
  if (!buttons || !pressed) return false;
  const [along, across] = [clientX - pressed.x, clientY - pressed.y].map(Math.abs);
  pressed.isDrag ||= along > DRAG_PIXELS && along > 2 * across;
  return pressed.isDrag;
}

function worstMark(move, x) {
  const [cx, cy] = [x(move), dotHeight(move)];
  const label = { x: Math.max(16, Math.min(WIDTH - 16, cx)), y: cy + (cy < HEIGHT / 2 ? 22 : -14) };
  return h("g", { class: "worst" }, h("circle", { cx, cy, r: 10 }), h("text", label, "worst"));
}

/** `grades` has a place for each move of the game, which is empty until it is graded. */
export function graphView(grades, goal, current, jump) {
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
    .filter((move, at) => move.round !== moves[at - 1]?.round)
    .map(({ index, round }) => [
      h("path", { class: "rule", d: `M${index * step} 0V${HEIGHT}` }),
      h("text", { x: index * step + 3, y: 11 }, `R${round}`),
    ]);
  const [mistakes, worst] = [moves.filter(isMistake), worstOf(moves, goal)];
  const dots = mistakes.map((move) =>
    h("circle", {
      class: ["dot", move.grade, isDoubtful(move) && "doubtful"],
      cx: x(move),
      cy: dotHeight(move),
      r: 5.5,
    }),
  );
  const onclick = (event) => {
    const meant = !pressed?.isDrag && mistakeAt(event, mistakes, x);
    jump(meant ? meant.index : indexAt(event, grades.length));
  };
  return h(
    "svg",
    {
      class: "graph",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Win probability by move",
      onclick,
      onpointerdown: press,
      onpointermove: (event) => isDrag(event) && jump(indexAt(event, grades.length)),
    },
    h("g", {}, bands.reverse()),
    h("g", {}, rounds, h("path", { class: "rule", d: `M0 ${HEIGHT / 2}H${WIDTH}` })),
    h("path", { class: "cursor", d: `M${x({ index: current })} 0V${HEIGHT}` }),
    h("g", {}, dots, worst && worstMark(worst, x)),
  );
}

/** A proof is about the mover. If they cannot win, it does not say which of several others does. */
function isProven({ proven, player, win_probabilities: chances }, seat) {
  return proven && (seat === player || chances.length === 2 || chances[player] === 1);
}

/** A long name is cut short, and its figure never is. */
export function legendView(names, graded) {
  const entries = names.map((name, seat) =>
    h(
      "span",
      { class: `seat-${seat}` },
      h("span", { class: "name", title: name }, name),
      h("b", {}, graded && chanceWords(graded.win_probabilities[seat], isProven(graded, seat))),
    ),
  );
  return h("div", { class: "legend" }, entries);
}
