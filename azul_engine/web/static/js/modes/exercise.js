// One mistake to be put right. The answer is hidden while it is open, and each try is graded.

import { h } from "../dom.js";
import { costWords } from "../goals.js";
import { playMove } from "../model/steps.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { gradedWalls } from "../shading.js";
import { gradeTag, verdictView } from "../views/verdict.js";
import { moveWords } from "../words.js";

/** Nothing for a try that fails. A doubtful inaccuracy may well be good, so it passes. */
function praiseOf({ grade, sure }) {
  if (grade === "inaccuracy" && sure === false) return "That is close enough to the best.";
  return { best: "That is the best move.", good: "That is nearly as good as the best." }[grade];
}

export class Exercise {
  attempt = undefined; // the latest { node, graded }; the grade comes later
  picker = new Picker((node, text) => this.#try(node, text));

  /** `mistake` is the node that `graded` led to. `tried(isSolved)` hears of each try. */
  constructor(review, mistake, graded, tried) {
    Object.assign(this, { review, game: review.game, mistake, graded, tried });
  }

  get detail() {
    return `${this.game.names[this.mistake.mover]} played ${moveWords(this.mistake.move)}`;
  }

  async #try(node, text) {
    const attempt = { node: await playMove(node, text) };
    this.attempt = attempt;
    // The review's own two moves keep the grades that it gave them.
    const known = { [this.graded.best]: { grade: "best" }, [this.graded.played]: this.graded };
    if (known[text]) this.#grade(attempt, known[text]);
  }

  #grade(attempt, graded) {
    attempt.graded = graded;
    this.tried(Boolean(praiseOf(graded)));
  }

  jobs() {
    const { attempt } = this;
    const run = async (signal) =>
      this.#grade(attempt, await this.review.gradeAlone(attempt.node, signal));
    return [
      legalMovesJob(this.mistake.parent),
      attempt && !attempt.graded && { key: [attempt], run },
    ];
  }

  scene(isOpen, shading) {
    const { mistake, graded, attempt } = this;
    const choice = mistake.parent;
    const scene = new Scene(choice.position);
    if (isOpen) this.picker.decorate(scene, choice);
    const best = !isOpen && choice.legalMoves?.find((move) => move.text === graded.best);
    if (best) scene.point(best, "best");
    if (attempt && attempt.node.key !== graded.best) scene.point(attempt.node.move, "other");
    scene.point(mistake.move, "played");
    if (!isOpen && graded.best_wall_chances?.length > 0) {
      shading.apply(scene, gradedWalls(graded), { compares: true });
    }
    return scene;
  }

  #attemptView({ node, graded }) {
    const words = `Your try: ${moveWords(node.move)}.`;
    if (!graded) return h("p", { class: "plain" }, `${words} Grading…`);
    const text = praiseOf(graded) ?? `${costWords(graded, this.game.goal)} Try again.`;
    return h("p", { class: "plain attempt" }, gradeTag(graded), `${words} ${text}`);
  }

  /** `visit(from, texts, count)` shows a line. */
  view(isOpen, visit) {
    const { attempt, mistake, graded, game } = this;
    return [
      attempt ? this.#attemptView(attempt) : isOpen && h("p", {}, "Make your move on the board."),
      !isOpen && [h("h3", {}, "In the game"), verdictView(mistake, graded, game, visit)],
    ];
  }
}
