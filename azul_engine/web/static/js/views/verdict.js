// A review's findings: on one move, and on each player.

import { h } from "../dom.js";
import { costWords } from "../goals.js";
import { moveWords, signed } from "../words.js";
import { reasonsList } from "./candidates.js";
import { lineChips } from "./moves.js";

const SUMMARY_ROWS = {
  "Mean loss": (player) => player.mean_loss.toFixed(2),
  Luck: (player) => `${signed(player.luck, 1)} ±${player.luck_error.toFixed(1)}`,
  Inaccuracies: (player) => player.grades.inaccuracy,
  Mistakes: (player) => player.grades.mistake,
  Blunders: (player) => player.grades.blunder,
};

export function gradeTag(grade) {
  return h("span", { class: ["tag", "grade", grade] }, grade);
}

/** The grade of the move that led to `node`. `visit(from, texts, count)` shows a line. */
export function verdictView(node, graded, { names, goal }, visit) {
  const { grade, played, best, continuation, refutation, reasons } = graded;
  const line = (title, texts) =>
    h(
      "div",
      { class: "labelled-line" },
      h("span", {}, title),
      lineChips(texts, (...to) => visit(node.parent, ...to)),
    );
  if (best === played) {
    const words = grade === "forced" ? "There was no other move." : "No move was clearly better.";
    return [
      h("p", { class: "plain" }, gradeTag(grade), words),
      line("Expected", [best, ...continuation]),
    ];
  }
  const better = node.parent.legalMoves?.find((move) => move.text === best);
  return [
    h("p", { class: "plain" }, gradeTag(grade), costWords(graded, goal)),
    h("p", { class: "plain" }, `Better: ${better ? moveWords(better) : best}.`),
    line("Better", [best, ...continuation]),
    line(grade === "good" ? "Played" : "Refutation", [played, ...refutation]),
    reasonsList(reasons, node.parent, names),
  ];
}

export function summaryTable({ players }, names) {
  const heads = names.map((name, seat) =>
    h("th", { class: `name seat-${seat}`, title: name }, name),
  );
  const rows = Object.entries(SUMMARY_ROWS).map(([title, text]) =>
    h(
      "tr",
      {},
      h("th", {}, title),
      players.map((player) => h("td", {}, text(player))),
    ),
  );
  return [
    h("table", {}, h("tr", {}, h("td"), heads), rows),
    h("p", {}, "Mean loss is in points a move. Luck is what the deals were worth, in points."),
  ];
}
