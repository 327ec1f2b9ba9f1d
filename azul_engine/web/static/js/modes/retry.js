// Retrying a player's mistakes: the answer is hidden until a good move is found, or it is asked for.

import { button, card, h } from "../dom.js";
import { Retries } from "../model/retries.js";
import { visitLine } from "../model/steps.js";
import { Scene } from "../scene.js";
import { WallShading } from "../shading.js";
import { supplyCard } from "../views/table.js";
import { Exercise } from "./exercise.js";

export class RetryMode {
  exercises = new Map(); // by GradedMove

  constructor(app, { seat }) {
    Object.assign(this, { app, game: app.game, review: app.review, options: { seat } });
    this.shading = new WallShading(app.settings);
  }

  get mistakes() {
    return this.review.sureMistakes(this.options.seat);
  }

  get retries() {
    return new Retries(this.game, this.mistakes);
  }

  /** The node that the mistake at the cursor, or the next one, led to. */
  get mistake() {
    return this.mistakes.find((node) => node.depth > this.game.branchPoint.depth);
  }

  exerciseOn(mistake) {
    const { review, exercises } = this;
    const graded = review.gradeOf(mistake);
    const tried = (isSolved) => this.retries.note(mistake, isSolved ? "solved" : "missed");
    if (!exercises.has(graded)) exercises.set(graded, new Exercise(review, mistake, graded, tried));
    return exercises.get(graded);
  }

  jobs() {
    const { mistake } = this;
    return mistake ? this.exerciseOn(mistake).jobs() : [];
  }

  visit = async (node, texts, count) => {
    await visitLine(this.game, node, texts, count);
    if (this.app.mode === this) this.app.show("analyse");
  };

  tallyView() {
    const { app, game, mistakes, retries } = this;
    const again = () => {
      retries.forget();
      this.exercises.clear();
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
    const exercise = this.exerciseOn(mistake);
    const { attempt } = exercise;
    const result = retries.resultOf(mistake);
    const state = { solved: "solved", found: "solved", shown: "the answer" }[result];
    const isOpen = !state;
    const at = mistakes.indexOf(mistake);
    const following = mistakes[at + 1];
    const onward = () => {
      retries.note(mistake, "skipped");
      game.goTo(following?.parent ?? game.head);
    };
    return {
      scene: exercise.scene(isOpen, this.shading),
      headline: `Mistake ${at + 1} of ${mistakes.length}: ${state ?? "find a better move"}`,
      detail: exercise.detail,
      controls: [
        button("Show the answer", isOpen && (() => retries.note(mistake, "shown"))),
        button(following ? "Next" : "Finish", onward, {
          class: !isOpen && "primary",
          title: "Next (N)",
        }),
      ],
      keys: { n: onward, ...(isOpen && exercise.picker.keys) },
      lead: card(
        "Retry",
        exercise.view(isOpen, this.visit),
        h("p", { class: "tally" }, retries.tally),
      ),
      reveal: [".lead", mistake, result, attempt, attempt?.graded],
      panel: supplyCard(mistake.parent.position),
    };
  }
}
