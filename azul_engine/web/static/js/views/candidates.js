// What a search found: its best moves, and one move set against the best.

import { button, card, h, row } from "../dom.js";
import { reasonWords } from "../reasons.js";
import { capitalised, chanceWords, moveWords, proofWords, signed } from "../words.js";
import { lineChips } from "./moves.js";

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

function candidateView(candidate, { badge, reasons, visit, attributes }) {
  const { move, win_probability, margin, continuation, proven } = candidate;
  const texts = [move.text, ...continuation];
  const summary = [
    h("span", { class: "rank" }, badge),
    h("span", { class: "words", title: moveWords(move) }, moveWords(move)),
    h("strong", { title: "Win probability" }, chanceWords(win_probability, proven), proven && "*"),
    h("span", { class: "margin", title: "Expected final lead" }, signed(margin, 1)),
  ];
  return h(
    "li",
    { class: "candidate", ...attributes },
    button(summary, () => visit(texts, 1), { class: "summary" }),
    h("progress", { value: win_probability, "aria-hidden": "true" }),
    lineChips(texts, visit),
    reasons,
  );
}

function proofNote(candidates, { statistics }, players) {
  const isProven = candidates.some((candidate) => candidate.proven);
  return isProven && h("p", { class: "proof" }, `* ${proofWords(players, statistics.searcher)}`);
}

/** Rows keep their height unless they are clicked open, so that live results move no button. */
export function candidatesCard(
  reply,
  { node, names, expanded, visit, point, expand, thinkLonger },
) {
  if (!reply) return card("Candidates", h("p", { class: "placeholder" }, "Searching…"));
  const rows = reply.candidates.map((candidate, rank) => {
    const { text } = candidate.move;
    const isOpen = text === expanded;
    const words = reasonWords(candidate.reasons, node, names).join(" ");
    const reasons = button(
      h("span", {}, words),
      words && (() => expand(isOpen ? undefined : text)),
      {
        class: "why",
        "aria-expanded": String(isOpen),
      },
    );
    const attributes = { onmouseenter: () => point(text), onmouseleave: () => point(undefined) };
    return candidateView(candidate, { badge: rank + 1, reasons, visit, attributes });
  });
  const isUnsettled = reply.final && reply.statistics.stop_reason === "time";
  return card(
    "Candidates",
    h("ol", {}, rows),
    proofNote(reply.candidates, reply, names.length),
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
export function comparisonCard(node, reply, { names, visit, close }) {
  const { move, mover, parent } = node;
  const title = `Why not ${move.text}?`;
  const closer = button("Close", close, { class: "small corner" });
  if (!reply) return card(title, closer, h("p", {}, "Comparing it with the best move…"));
  const [[best], [compared]] = [reply.candidates, reply.compared];
  const shown = best.move.text === compared.move.text ? [best] : [best, compared];
  const rows = shown.map((candidate) => {
    const reasons = candidate === shown.at(-1) && reasonsList(candidate.reasons, parent, names);
    return candidateView(candidate, { badge: candidate === best ? 1 : "?", reasons, visit });
  });
  return card(
    title,
    closer,
    h("p", { class: "plain" }, comparisonWords(best, compared, names[mover])),
    h("ol", { class: "comparison" }, rows),
    proofNote(shown, reply, names.length),
  );
}
