// Reviewing: the server grades each move, and the board shows the position it was played in.

import { button, card, choice, h, row } from "../dom.js";
import { Retries } from "../model/retries.js";
import { worstOf } from "../model/review.js";
import { visitLine } from "../model/steps.js";
import { PERSON } from "../model/strength.js";
import { outcomeWords, resignationWords } from "../outcome.js";
import { legalMovesJob } from "../picker.js";
import { Scene } from "../scene.js";
import { gradedWalls, WallShading } from "../shading.js";
import { graphView, legendView } from "../views/graph.js";
import { movesCard, stepper } from "../views/moves.js";
import { goalChoice } from "../views/seats.js";
import { balanceTable, gradeWords, summaryTable, verdictView } from "../views/verdict.js";
import { lastMoveWords, percent } from "../words.js";

const DEPTHS = [
  [20, "Quick"],
  [0, "Standard"], // the server's default time
  [1000, "Deep"],
];

export class ReviewMode {
  constructor(app) {
    Object.assign(this, { app, game: app.game, review: app.review });
    this.shading = new WallShading(app.settings);
    if (this.played) this.go(this.played);
  }

  /** The node of the game's next move from the cursor. At the game's end, of its first. */
  get played() {
    const { moves, branchPoint } = this.game;
    return moves.find((node) => node.depth > branchPoint.depth) ?? moves[0];
  }

  go = (played) => {
    this.game.visited = this.game.head;
    this.game.goTo(played.parent);
  };

  jobs() {
    this.review.request();
    return [this.played && legalMovesJob(this.played.parent)];
  }

  /** Shows a line from `node` in Analyse. */
  visit = async (node, texts, count) => {
    await visitLine(this.game, node, texts, count);
    if (this.app.mode === this) this.app.show("analyse");
  };

  /** The ways to the next mistake and the worst, by their keys. */
  jumps(played) {
    const { game, review } = this;
    const mistakes = review.mistakes();
    const worst = worstOf(
      mistakes.map((node) => review.gradeOf(node)),
      game.goal,
    );
    const to = (node) => node && node !== played && (() => this.go(node));
    return {
      n: to(mistakes.find((node) => node.depth > played.depth)),
      w: to(game.moves[worst?.index]),
    };
  }

  verdictCard(played, { n, w }) {
    const { app, game, review } = this;
    const graded = review.gradeOf(played);
    const ungraded = game.isStandIn(played)
      ? "A stand-in's move is not graded."
      : "Not reviewed yet.";
    return h(
      "section",
      { class: "card verdict", "aria-label": "This move" },
      row(
        button("Next mistake", n, { title: "Next mistake (N)", "data-repeats": true }),
        button("Worst", w, { title: "The worst mistake (W)" }),
        button("Analyse it", () => app.show("analyse")),
      ),
      graded ? verdictView(played, graded, game, this.visit) : h("p", {}, ungraded),
    );
  }

  retryButton(seat, label) {
    const { app, game, review } = this;
    const mistakes = review.summary ? review.sureMistakes(seat) : [];
    const retries = new Retries(game, mistakes);
    const retry = () => {
      game.goTo(retries.next?.parent ?? game.head);
      app.show("retry", { seat });
    };
    const tally = retries.isBegun
      ? `${retries.solved} of ${mistakes.length} solved`
      : mistakes.length;
    const count = review.summary && h("span", {}, ` (${tally})`);
    return button([h("span", { class: "who" }, label), count], mistakes.length > 0 && retry, {
      class: "small retry",
      title: `Retry the mistakes of ${game.names[seat]}`,
    });
  }

  retryRow() {
    const { seats, names, hasPeople } = this.game;
    const players = [...seats.keys()].filter((seat) => !hasPeople || seats[seat].level === PERSON);
    if (players.length === 1) return row(this.retryButton(players[0], "Retry my mistakes"));
    return [
      h("h3", {}, "Retry the mistakes of"),
      row(players.map((seat) => this.retryButton(seat, names[seat]))),
    ];
  }

  graphCard(played) {
    const { game, review } = this;
    const { moves } = game;
    const grades = moves.map((node) => review.gradeOf(node));
    return card(
      review.summary ? "Win probability" : `Reviewing… ${percent(review.progress)}`,
      graphView(grades, game.goal, moves.indexOf(played), (index) => this.go(moves[index])),
      legendView(game.names, review.gradeOf(played)),
      this.retryRow(),
    );
  }

  summaryCard() {
    const { game, review } = this;
    const { summary } = review;
    const outcome = outcomeWords(game, game.head);
    return card(
      "Skill and luck",
      h(
        "p",
        { class: "plain" },
        outcome
          ? `${outcome.result}. ${outcome.reason}`
          : `${resignationWords(game, game.head)} The game is not finished.`,
      ),
      goalChoice("Goal", game.seats.length, game),
      choice("Depth", DEPTHS, review.timeMs, (chosen) => (review.timeMs = chosen)),
      summary && [summaryTable(summary, game.names), balanceTable(summary, game)],
      review.isOutdated &&
        row(button("Review again, with a rating", () => review.renew(), { class: "small" })),
    );
  }

  view() {
    const { game, review, played } = this;
    if (!played) {
      const scene = new Scene(game.head.position);
      return { scene, headline: "No moves to review", detail: "Play a game, or load a record." };
    }
    const { moves } = game;
    const at = moves.indexOf(played);
    const graded = review.gradeOf(played);
    const scene = new Scene(played.parent.position);
    const best = played.parent.legalMoves?.find((move) => move.text === graded?.best);
    if (best) scene.point(best, "best");
    if (graded?.best !== played.key) scene.point(played.move, "played");
    const absence = "The wall's chances show here for most mistakes.";
    this.shading.apply(scene, gradedWalls(graded), { compares: true, absence });
    const ends = {
      first: moves[0],
      back: moves[at - 1],
      forward: moves[at + 1],
      last: moves.at(-1),
    };
    const { buttons, keys } = stepper(played, ends, this.go);
    const jumps = this.jumps(played);
    const gradeOf = (node) => review.gradeOf(node);
    return {
      scene,
      headline: `Move ${at + 1} of ${moves.length}${graded ? `: ${gradeWords(graded)}` : ""}`,
      detail: lastMoveWords(played, game.names),
      controls: buttons,
      keys: { ...keys, ...jumps },
      lead: this.verdictCard(played, jumps),
      panel: [
        this.graphCard(played),
        movesCard(game, { current: played, jump: this.go, gradeOf }),
        this.summaryCard(),
      ],
    };
  }
}
