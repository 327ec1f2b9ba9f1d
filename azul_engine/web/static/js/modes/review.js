// Reviewing: the server grades each move, and the board shows the position it was played in.

import { stream } from "../api.js";
import { button, card, choice, h, row } from "../dom.js";
import { loadMoves, movesAt } from "../game.js";
import { Scene } from "../scene.js";
import { graphView, isMistake } from "../views/graph.js";
import { movesCard, namesRow, stepper } from "../views/history.js";
import { moveWords, percent, resultWords, signed } from "../words.js";

const DEPTHS = [
  [20, "Quick"],
  [0, "Standard"], // the server's default time
  [1000, "Deep"],
];
const SUMMARY_ROWS = {
  "Mean loss": (player) => player.mean_loss.toFixed(2),
  Luck: (player) => signed(player.luck, 1),
  Inaccuracies: (player) => player.grades.inaccuracy,
  Mistakes: (player) => player.grades.mistake,
  Blunders: (player) => player.grades.blunder,
};

let latest = { time_ms: 0 }; // outlives the mode, so that a look at another tab costs no new review

function outcomeWords({ last, names, termination }) {
  if (termination) return `${names[termination.player]} forfeited (${termination.cause}).`;
  if (!last.winners?.length) return "The game is not finished.";
  const scores = last.position.players.map(({ score }) => score);
  return `${resultWords(last.winners, names)}. Scores: ${scores.join(", ")}.`;
}

export class ReviewMode {
  constructor(app) {
    this.app = app;
    this.moveSteps = app.game.moveSteps;
    if (latest.last !== app.game.last || !latest.summary) this.reset(latest.time_ms);
  }

  reset(time_ms) {
    latest = { time_ms, last: this.app.game.last, moves: [], summary: undefined, at: 0 };
  }

  /** The index of the step at which the current move was played. */
  get stepIndex() {
    return this.moveSteps.length ? this.moveSteps[latest.at] - 1 : this.app.game.steps.length - 1;
  }

  async run(signal) {
    const { app } = this;
    await loadMoves(app.game.steps[this.stepIndex], signal);
    if (latest.summary || this.moveSteps.length === 0) return;
    latest.moves = [];
    const request = { record: app.game.toRecord(), time_ms: latest.time_ms };
    for await (const { move, summary } of stream("ReviewGame", request, signal)) {
      if (move) latest.moves.push(move);
      else latest.summary = summary;
      app.render();
    }
  }

  /** The review goes on meanwhile. */
  go = (at) => {
    latest.at = at;
    this.app.render();
    this.app.alongside((signal) => loadMoves(this.app.game.steps[this.stepIndex], signal));
  };

  graphCard() {
    const { moves, summary, at } = latest;
    const total = this.moveSteps.length;
    const chances = this.app.game.names.map((name, seat) =>
      h(
        "span",
        { class: `name seat-${seat}` },
        name,
        moves[at] && `: ${percent(moves[at].win_probabilities[seat])}`,
      ),
    );
    return card(
      "Win probability",
      graphView(moves, total, at, this.go),
      h("div", { class: "legend" }, chances),
      !summary && h("p", {}, `Reviewed ${moves.length} of ${total} moves…`),
    );
  }

  summaryCard() {
    const { summary, time_ms } = latest;
    const rows =
      summary &&
      Object.entries(SUMMARY_ROWS).map(([title, text]) =>
        h(
          "tr",
          {},
          h("th", {}, title),
          summary.players.map((player) => h("td", {}, text(player))),
        ),
      );
    return card(
      "Skill and luck",
      h("p", { class: "verdict" }, outcomeWords(this.app.game)),
      choice("Depth", DEPTHS, time_ms, (chosen) => {
        this.reset(chosen);
        this.app.refresh();
      }),
      rows && [
        h("table", {}, namesRow(this.app.game.names), rows),
        h("p", {}, "Mean loss is in points a move. Luck is what the deals were worth, in points."),
      ],
    );
  }

  verdictCard(graded, better) {
    if (!graded) return card("This move", h("p", {}, "Not reviewed yet."));
    const next = latest.moves.slice(latest.at + 1).find(isMistake);
    const { grade, loss, win_probability_loss, best, continuation } = graded;
    const cost = `It cost ${loss.toFixed(1)} points and ${percent(win_probability_loss)} of win probability.`;
    return card(
      "This move",
      h("p", { class: "verdict" }, h("span", { class: ["tag", grade] }, grade), better && cost),
      better && h("p", { class: "better" }, `Better: ${moveWords(better)}.`),
      better && h("p", {}, [best, ...continuation].join(" ")),
      row(
        button("Next mistake", next && (() => this.go(next.index))),
        button("Analyse it", () => this.app.show("analyse", this.stepIndex)),
      ),
    );
  }

  view() {
    const { game } = this.app;
    const step = game.steps[this.stepIndex];
    const scene = new Scene(step.position);
    if (this.moveSteps.length === 0) {
      return { scene, headline: "No moves to review", detail: "Play a game, or load a record." };
    }
    const { moves, at } = latest;
    const graded = moves[at];
    const { move: played } = game.steps[this.stepIndex + 1];
    const better =
      graded?.best !== played.text && movesAt(step).find((move) => move.text === graded?.best);
    if (better) scene.point(better, "best");
    scene.point(played, graded?.best === played.text ? "best" : "played");
    const { buttons, keys } = stepper(at, this.moveSteps.length - 1, this.go);
    const grades = new Map(moves.map(({ index, grade }) => [this.moveSteps[index], grade]));
    const jump = (index) => this.go(this.moveSteps.indexOf(index));
    return {
      scene,
      headline: `Move ${at + 1} of ${this.moveSteps.length}${graded ? `: ${graded.grade}` : ""}`,
      detail: `${game.names[step.position.to_move]}: ${moveWords(played)}`,
      controls: buttons,
      keys,
      tools: this.graphCard(),
      panel: [
        this.verdictCard(graded, better),
        this.summaryCard(),
        movesCard(game, { current: this.stepIndex + 1, jump, grades }),
      ],
    };
  }
}
