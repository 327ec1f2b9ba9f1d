// Retrying a player's mistakes: the answer is hidden until a good move is found, or it is asked for.

import { button, card, h } from "../dom.js";
import { costWords } from "../goals.js";
import { Retries } from "../model/retries.js";
import { playMove, visitLine } from "../model/steps.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { supplyCard } from "../views/table.js";
import { gradeTag, verdictView } from "../views/verdict.js";
import { moveWords } from "../words.js";

const PASSING_GRADES = ["best", "good"];

export class RetryMode {
  attempts = new Map(); // by mistake: the latest { node, graded }; the grade comes later
  picker = new Picker((node, text) => this.attempt(node, text));

  constructor(app, { seat }) {
    Object.assign(this, { app, game: app.game, review: app.review, options: { seat } });
  }

  get mistakes() {
    return this.review.mistakes(this.options.seat);
  }

  get retries() {
    return new Retries(this.game, this.mistakes);
  }

  /** The node that the mistake at the cursor, or the next one, led to. */
  get mistake() {
    return this.mistakes.find((node) => node.depth > this.game.branchPoint.depth);
  }

  async attempt(node, text) {
    const { mistake } = this;
    const tried = await playMove(node, text);
    const known = this.review.gradeOf(mistake);
    // The review's own two moves keep the grades that it gave them.
    const graded = { [known.best]: { grade: "best" }, [known.played]: known }[text];
    this.attempts.set(mistake, { node: tried });
    if (graded) this.grade(mistake, graded);
  }

  grade(mistake, graded) {
    this.attempts.get(mistake).graded = graded;
    this.retries.note(mistake, PASSING_GRADES.includes(graded.grade) ? "solved" : "missed");
  }

  jobs() {
    const { mistake } = this;
    const attempt = this.attempts.get(mistake);
    const run = async (signal) =>
      this.grade(mistake, await this.review.gradeAlone(attempt.node, signal));
    return [
      mistake && legalMovesJob(mistake.parent),
      attempt && !attempt.graded && { key: [attempt], run },
    ];
  }

  visit = async (node, texts, count) => {
    await visitLine(this.game, node, texts, count);
    if (this.app.mode === this) this.app.show("analyse");
  };

  attemptView({ node, graded }) {
    const words = `Your try: ${moveWords(node.move)}.`;
    if (!graded) return h("p", { class: "plain" }, `${words} Grading…`);
    const comment = { best: "That is the best move.", good: "That is nearly as good as the best." };
    const text = comment[graded.grade] ?? `${costWords(graded, this.game.goal)} Try again.`;
    return h("p", { class: "plain attempt" }, gradeTag(graded.grade), `${words} ${text}`);
  }

  tallyView() {
    const { app, game, mistakes, retries } = this;
    const again = () => {
      retries.forget();
      this.attempts.clear();
      game.goTo(mistakes[0].parent);
    };
    return {
      scene: new Scene(game.cursor.position),
      headline:
        mistakes.length > 0
          ? `${retries.solved} of ${mistakes.length} solved`
          : "No mistakes to retry",
      detail: retries.tally,
      controls: [
        button("Start again", mistakes.length > 0 && again),
        button("Back to the review", () => app.show("review"), { class: "primary" }),
      ],
    };
  }

  view() {
    const { game, mistakes, mistake, retries } = this;
    if (!mistake) return this.tallyView();
    const choice = mistake.parent;
    const graded = this.review.gradeOf(mistake);
    const attempt = this.attempts.get(mistake);
    const result = retries.resultOf(mistake);
    const state = { solved: "solved", found: "solved", shown: "the answer" }[result];
    const isOpen = !state;
    const scene = new Scene(choice.position);
    if (isOpen) this.picker.decorate(scene, choice);
    const best = !isOpen && choice.legalMoves?.find((move) => move.text === graded.best);
    if (best) scene.point(best, "best");
    if (attempt && attempt.node.key !== graded.best) scene.point(attempt.node.move, "other");
    scene.point(mistake.move, "played");
    const at = mistakes.indexOf(mistake);
    const following = mistakes[at + 1];
    const onward = () => {
      retries.note(mistake, "skipped");
      game.goTo(following?.parent ?? game.head);
    };
    return {
      scene,
      headline: `Mistake ${at + 1} of ${mistakes.length}: ${state ?? "find a better move"}`,
      detail: `${game.names[mistake.mover]} played ${moveWords(mistake.move)}`,
      controls: [
        button("Show the answer", isOpen && (() => retries.note(mistake, "shown"))),
        button(following ? "Next" : "Finish", onward, {
          class: !isOpen && "primary",
          title: "Next (N)",
        }),
      ],
      keys: { n: onward, ...(isOpen && this.picker.keys) },
      lead: card(
        "Retry",
        attempt ? this.attemptView(attempt) : isOpen && h("p", {}, "Make your move on the board."),
        !isOpen && [h("h3", {}, "In the game"), verdictView(mistake, graded, game, this.visit)],
        h("p", { class: "tally" }, retries.tally),
      ),
      reveal: [".lead", mistake, result, attempt, attempt?.graded],
      panel: supplyCard(choice.position),
    };
  }
}
