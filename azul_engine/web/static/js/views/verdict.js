// A review's findings: on one move, and on each player.

import { h } from "../dom.js";
import { costWords } from "../goals.js";
import { ratingOf } from "../model/rating.js";
import { isDoubtful } from "../model/review.js";
import { chanceWords, moveWords, ratingWords, signed } from "../words.js";
import { reasonsList } from "./candidates.js";
import { lineChips } from "./moves.js";

const SUMMARY_ROWS = {
  "Mean loss": (player) => player.mean_loss.toFixed(2),
  Luck: (player) => `${signed(player.luck, 1)} ±${player.luck_error.toFixed(1)}`,
  Inaccuracies: (player) => player.grades.inaccuracy,
  Mistakes: (player) => player.grades.mistake,
  Blunders: (player) => player.grades.blunder,
};

const DOUBT = "A longer search may well give another grade.";

const BALANCE_TERMS = {
  luck: "Luck",
  errors: "Own errors",
  opponent_errors: "Opponent's errors",
};

export function gradeWords(graded) {
  return isDoubtful(graded) ? `${graded.grade} (doubtful)` : graded.grade;
}

export function gradeTag(graded) {
  const doubts = isDoubtful(graded);
  const title = doubts && DOUBT;
  return h(
    "span",
    { class: ["tag", "grade", graded.grade, doubts && "doubtful"], title },
    gradeWords(graded),
  );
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
  const doubt = isDoubtful(graded) && h("p", {}, DOUBT);
  if (best === played) {
    const words = grade === "forced" ? "There was no other move." : "No move was clearly better.";
    return [
      h("p", { class: "plain" }, gradeTag(graded), words),
      line("Expected", [best, ...continuation]),
      doubt,
    ];
  }
  const better = node.parent.legalMoves?.find((move) => move.text === best);
  return [
    h("p", { class: "plain" }, gradeTag(graded), costWords(graded, goal)),
    h("p", { class: "plain" }, `Better: ${better ? moveWords(better) : best}.`),
    reasonsList(reasons, node.parent, names),
    line("Better", [best, ...continuation]),
    line(grade === "good" ? "Played" : "Refutation", [played, ...refutation]),
    doubt,
  ];
}

/** `rows` are [title, a text for each seat]. */
function seatTable(names, rows, attributes = {}) {
  const heads = names.map((name, seat) =>
    h("th", { class: `name seat-${seat}`, title: name }, name),
  );
  const rowView = ([title, texts]) =>
    h(
      "tr",
      {},
      h("th", {}, title),
      texts.map((text) => h("td", {}, text)),
    );
  return h("table", attributes, h("tr", {}, h("td"), heads), rows.map(rowView));
}

export function summaryTable({ players }, names) {
  const rows = Object.entries(SUMMARY_ROWS).map(([title, text]) => [title, players.map(text)]);
  const ratings = players.map((player) => ratingOf([player.rating_evidence]));
  if (ratings.some(Boolean)) {
    rows.unshift(["Played like", ratings.map((rating) => (rating ? ratingWords(rating) : "?"))]);
  }
  return [
    seatTable(names, rows),
    h("p", {}, "Mean loss is in points a move. Luck is what the deals were worth, in points."),
  ];
}

/** One seat's column. What rounding leaves over goes to the unexplained, so that it adds up. */
function balanceWords(balance, isOver) {
  const whole = (term) => Math.round(100 * balance[term]);
  const terms = Object.keys(BALANCE_TERMS).map(whole);
  const left = terms.reduce((rest, term) => rest - term, whole("result") - whole("start"));
  return [
    chanceWords(balance.start, false),
    ...[...terms, left].map((term) => signed(term)),
    chanceWords(balance.result, isOver),
  ];
}

export function balanceTable({ balance }, { names, head }) {
  if (balance.length === 0) return undefined;
  const isOver = head.position.phase === "over";
  const titles = [
    "Start",
    ...Object.values(BALANCE_TERMS),
    "Unexplained",
    isOver ? "Result" : "Now",
  ];
  const columns = balance.map((each) => balanceWords(each, isOver));
  const rows = titles.map((title, at) => [title, columns.map((column) => column[at])]);
  return [
    h("h3", {}, "What decided it"),
    seatTable(names, rows, { class: "balance" }),
    h("p", {}, "The chance of winning, and the percentage points that each cause added to it."),
  ];
}
