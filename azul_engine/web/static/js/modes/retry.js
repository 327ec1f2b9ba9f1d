// Retrying a player's mistakes: the answer is hidden until a good move is found, or it is asked for.

import { button, card, h } from "../dom.js";
import { playMove, visitLine } from "../model/steps.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { supplyCard } from "../views/table.js";
import { costWords, gradeTag, verdictView } from "../views/verdict.js";
import { moveWords } from "../words.js";

const PASSING_GRADES = ["best", "good"];

export class RetryMode {
  attempts = new Map(); // by mistake: the latest { node, graded }; the grade comes later
  revealed = new Set();
  picker = new Picker((node, text) => this.attempt(node, text));

  constructor(app, { seat }) {
    Object.assign(this, { app, game: app.game, review: app.review, options: { seat } });
  }

  get mistakes() {
    return this.review.mistakes(this.options.seat);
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
    this.attempts.set(mistake, { node: tried, graded });
  }

  jobs() {
    const { mistake } = this;
    const attempt = this.attempts.get(mistake);
    const run = async (signal) =>
      (attempt.graded = await this.review.gradeAlone(attempt.node, signal));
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
    const text = comment[graded.grade] ?? `${costWords(graded)} Try again.`;
    return h("p", { class: "plain attempt" }, gradeTag(graded.grade), `${words} ${text}`);
  }

  view() {
    const { app, game, mistakes, mistake } = this;
    const leave = () => app.show("review");
    if (!mistake) {
      const scene = new Scene(game.cursor.position);
      return {
        scene,
        headline: "No mistakes left to retry",
        controls: button("Back to the review", leave),
      };
    }
    const choice = mistake.parent;
    const graded = this.review.gradeOf(mistake);
    const attempt = this.attempts.get(mistake);
    const isSolved = PASSING_GRADES.includes(attempt?.graded?.grade);
    const isOpen = !isSolved && !this.revealed.has(mistake);
    const scene = new Scene(choice.position);
    if (isOpen) this.picker.decorate(scene, choice);
    const best = !isOpen && choice.legalMoves?.find((move) => move.text === graded.best);
    if (best) scene.point(best, "best");
    if (attempt && attempt.node.key !== graded.best) scene.point(attempt.node.move, "other");
    scene.point(mistake.move, "played");
    const at = mistakes.indexOf(mistake);
    const following = mistakes[at + 1];
    const state = isOpen ? "find a better move" : isSolved ? "solved" : "the answer";
    const onward = following ? () => game.goTo(following.parent) : leave;
    return {
      scene,
      headline: `Mistake ${at + 1} of ${mistakes.length}: ${state}`,
      detail: `${game.names[mistake.mover]} played ${moveWords(mistake.move)}`,
      controls: [
        button("Show the answer", isOpen && (() => this.revealed.add(mistake))),
        button(following ? "Next" : "Finish", onward, { class: !isOpen && "primary" }),
      ],
      keys: isOpen ? this.picker.keys : {},
      lead: card(
        "Retry",
        attempt ? this.attemptView(attempt) : isOpen && h("p", {}, "Make your move on the board."),
        !isOpen && [
          h("h3", {}, `In the game: ${mistake.key}`),
          verdictView(mistake, graded, this.visit),
        ],
      ),
      panel: supplyCard(choice.position),
    };
  }
}
