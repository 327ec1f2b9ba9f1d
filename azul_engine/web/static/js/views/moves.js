// The list of a game's moves, with its side lines, and the buttons that step through it.

import { button, card, h, row } from "../dom.js";
import { isDoubtful } from "../model/review.js";
import { moveWords } from "../words.js";

const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

function chip(node, { current, jump, gradeOf }) {
  const { move, position } = node;
  const graded = gradeOf?.(node) ?? {};
  const { grade } = graded;
  const doubts = isDoubtful(graded) && grade in GRADE_MARKS;
  const mark = doubts ? `(${GRADE_MARKS[grade]})` : GRADE_MARKS[grade];
  const face = move
    ? [h("span", { class: ["tile", move.color] }), move.text, mark]
    : `Deal ${position.round}`;
  return button(face, () => jump(node), {
    class: ["chip", grade, doubts && "doubtful", move && `seat-${node.mover}`],
    title: move ? moveWords(move) : position.factories.join(" "),
    "aria-current": node === current && "step",
  });
}

/** The line that starts with `first`. The other choices at each of its steps follow that step. */
function sideLine(first, options) {
  const items = [chip(first, options)];
  for (let node = first; node.children.length > 0; node = node.children[0]) {
    const [next, ...others] = node.children;
    items.push(
      chip(next, options),
      others.map((other) => sideLine(other, options)),
    );
  }
  return h("div", { class: "chips side-line" }, items);
}

/** `options` are { current, jump(node), gradeOf(node), withSideLines }. */
export function movesCard(game, options) {
  const branches = (parent, played) =>
    parent.children
      .filter((child) => options.withSideLines && child !== played)
      .map((child) => sideLine(child, options));
  const rounds = new Map();
  const add = (round, ...items) => rounds.set(round, [...(rounds.get(round) ?? []), ...items]);
  for (const node of game.head.path) {
    const isListed = node.move || options.withSideLines;
    if (isListed)
      add(node.parent.position.round, chip(node, options), ...branches(node.parent, node));
  }
  for (const line of branches(game.head)) add(game.head.position.round, line);
  const lists = [...rounds].map(([round, items]) => [
    h("h3", {}, `Round ${round}`),
    h("div", { class: "chips" }, items),
  ]);
  return lists.length > 0 && card("Moves", h("div", { class: "moves" }, lists));
}

/** Chips for a line that is not in the tree yet. `visit(texts, count)` goes `count` moves into it. */
export function lineChips(texts, visit) {
  const chips = texts.map((text, index) =>
    button(text, () => visit(texts, index + 1), { class: "chip" }),
  );
  return h("div", { class: "chips line-chips" }, chips);
}

/** Buttons and keys that `go` from `current` to one of { first, back, forward, last }. */
export function stepper(current, { first, back, forward, last }, go) {
  const to = (node) => node && node !== current && (() => go(node));
  const keys = { home: to(first), arrowleft: to(back), arrowright: to(forward), end: to(last) };
  const named = (symbol, name, action) =>
    button(symbol, action, {
      class: "step",
      "aria-label": name,
      title: name,
      "data-repeats": true,
    });
  const buttons = row(
    named("«", "First", keys.home),
    named("‹", "Back", keys.arrowleft),
    named("›", "Forward", keys.arrowright),
    named("»", "Last", keys.end),
  );
  return { buttons, keys };
}
