// What a search found: its best moves, and one move set against the best.

import { button, card, h, row } from "../dom.js";
import { reasonWords } from "../reasons.js";
import { capitalised, chanceWords, moveWords, signed } from "../words.js";
import { lineChips } from "./moves.js";

const MARKS = {
  "*": "Proven.",
  "†": "Searched to the game's end, if the others play as the engine expects.",
};

/** The reasons for a move from `node`. */
export function reasonsList(reasons, node, names) {
  return h(
    "ul",
    { class: "reasons" },
    reasonWords(reasons, node, names).map((text) => h("li", {}, text)),
  );
}

function statisticsWords({ statistics, final }) {
  const seconds = (statistics.elapsed_ms / 1000).toFixed(1);
  const state = final ? (statistics.stop_reason === "solved" ? "Solved" : "Done") : "Searching";
  return `${state}: depth ${statistics.depth}, ${seconds} s`;
}

/** A proof is of the win probability, which is not shown when the goal is the place. */
function markOf({ proven, solved }, goal) {
  if (proven && goal !== "place") return "*";
  return solved ? "†" : "";
}

/** The two figures that rank a row, each [title, text], and the share that its bar shows. */
function figuresOf(candidate, goal) {
  const { win_probability, placing, lead } = candidate;
  const [title, share] =
    goal === "place"
      ? ["Share of the others finished above", placing]
      : ["Win probability", win_probability];
  const mark = markOf(candidate, goal);
  const chance = [title, chanceWords(share, mark === "*") + mark];
  const points = ["Expected final lead over the others' mean", signed(lead, 1)];
  const [main, other] = goal === "points" ? [points, chance] : [chance, points];
  return { main, other, share };
}

function candidateView(candidate, { goal, badge, reasons, visit, attributes }) {
  const { move, continuation } = candidate;
  const { main, other, share } = figuresOf(candidate, goal);
  const texts = [move.text, ...continuation];
  const summary = [
    h("span", { class: "rank" }, badge),
    h("span", { class: "words", title: moveWords(move) }, moveWords(move)),
    h("strong", { title: main[0] }, main[1]),
    h("span", { class: "margin", title: other[0] }, other[1]),
  ];
  return h(
    "li",
    { class: "candidate", ...attributes },
    button(summary, () => visit(texts, 1), { class: "summary" }),
    h("progress", { value: share, "aria-hidden": "true" }),
    lineChips(texts, visit),
    reasons,
  );
}

function proofNote(candidates, goal) {
  const notes = Object.entries(MARKS)
    .filter(([mark]) => candidates.some((candidate) => markOf(candidate, goal) === mark))
    .map((entry) => entry.join(" "));
  return notes.length > 0 && h("p", { class: "proof" }, notes.join(" "));
}

/** Rows keep their height unless they are clicked open, so that live results move no button. */
export function candidatesCard(reply, { node, game, expanded, visit, point, expand, thinkLonger }) {
  if (!reply) return card("Candidates", h("p", { class: "placeholder" }, "Searching…"));
  const rows = reply.candidates.map((candidate, rank) => {
    const { text } = candidate.move;
    const isOpen = text === expanded;
    const words = reasonWords(candidate.reasons, node, game.names).join(" ");
    const reasons = button(
      h("span", {}, words),
      words && (() => expand(isOpen ? undefined : text)),
      {
        class: "why",
        "aria-expanded": String(isOpen),
      },
    );
    const attributes = { onmouseenter: () => point(text), onmouseleave: () => point(undefined) };
    return candidateView(candidate, {
      goal: game.goal,
      badge: rank + 1,
      reasons,
      visit,
      attributes,
    });
  });
  const isUnsettled = reply.final && reply.statistics.stop_reason === "time";
  return card(
    "Candidates",
    h("ol", {}, rows),
    proofNote(reply.candidates, game.goal),
    row(
      h("p", { class: "statistics" }, statisticsWords(reply)),
      button("Think longer", isUnsettled && thinkLonger, { class: "small" }),
    ),
  );
}

function comparisonWords(best, compared, mover) {
  const [better, played] = [best, compared].map(({ move }) => moveWords(move));
  const codes = compared.reasons.map((reason) => reason.code);
  if (best.move.text === compared.move.text) return capitalised(`${played} is the best move.`);
  if (codes.includes("equal")) return `It is as good as ${better}.`;
  if (codes.includes("too_close")) return `It is too close to call against ${better}.`;
  return capitalised(`${better} is better for ${mover === "You" ? "you" : mover}.`);
}

/** `reply` is BestMove's, with the move to `node` compared; nothing until it comes. */
export function comparisonCard(node, reply, { game, visit, close }) {
  const { names, goal } = game;
  const { move, mover, parent } = node;
  const title = `Why not ${move.text}?`;
  const closer = button("Close", close, { class: "small corner" });
  if (!reply) return card(title, closer, h("p", {}, "Comparing it with the best move…"));
  const [[best], [compared]] = [reply.candidates, reply.compared];
  const shown = best.move.text === compared.move.text ? [best] : [best, compared];
  const rows = shown.map((candidate) => {
    const reasons = candidate === shown.at(-1) && reasonsList(candidate.reasons, parent, names);
    return candidateView(candidate, { goal, badge: candidate === best ? 1 : "?", reasons, visit });
  });
  return card(
    title,
    closer,
    h("p", { class: "plain" }, comparisonWords(best, compared, names[mover])),
    h("ol", { class: "comparison" }, rows),
    proofNote(shown, goal),
  );
}
