// A sitting of drills from all a person's games. The open game stays as it is meanwhile.

import { isInvalid } from "../api.js";
import { button, card, h, row } from "../dom.js";
import { Drills, noteTry } from "../model/drills.js";
import { History } from "../model/history.js";
import { UnreadableGame } from "../model/library.js";
import { Review } from "../model/review.js";
import { visitLine } from "../model/steps.js";
import { Scene } from "../scene.js";
import { WallShading } from "../shading.js";
import { drillWords } from "../views/progress.js";
import { supplyCard } from "../views/table.js";
import { Exercise } from "./exercise.js";

const SITTING = 10; // drills, besides those that come back in it

export class DrillMode {
  exercise = undefined; // of the current drill, once its game is open
  answer = undefined; // "solved" or "the answer", once it is no longer hidden
  isMarked = false; // only the first try counts

  constructor(app, { name = "" }) {
    Object.assign(this, { app, options: { name }, shading: new WallShading(app.settings) });
    this.begin();
  }

  get drills() {
    return new Drills(new History(this.app.library).of(this.options.name));
  }

  get drill() {
    return this.queue[this.at];
  }

  begin = () => {
    this.queue = this.drills.due.slice(0, SITTING);
    Object.assign(this, { at: 0, size: this.queue.length, solved: 0 });
  };

  onward = () => {
    this.at += 1;
    Object.assign(this, { exercise: undefined, answer: undefined, isMarked: false });
  };

  /** A drill that is failed comes once more at the end of the sitting. */
  mark(isSolved, answer) {
    this.answer ??= answer;
    if (this.isMarked) return;
    this.isMarked = true;
    noteTry(this.app.library, this.drill, isSolved);
    if (this.at >= this.size) return;
    if (isSolved) this.solved += 1;
    else this.queue.push(this.drill);
  }

  /** Tries grow a copy of the game that is never saved. */
  async load({ id, line, goal, graded }, signal) {
    const { library, store } = this.app;
    const game = await library.open(id).catch((error) => {
      const isIllegal = isInvalid(error);
      if (!isIllegal && !(error instanceof UnreadableGame)) throw error;
    });
    if (signal.aborted) return;
    const mistake = game?.find(line);
    if (mistake?.key !== graded.played) return this.onward(); // its game was deleted, or damaged
    game.goal = goal;
    const tried = (isSolved) =>
      this.exercise === exercise && this.mark(isSolved, isSolved ? "solved" : undefined);
    const exercise = new Exercise(new Review(game, store), mistake, graded, tried);
    this.exercise = exercise;
  }

  jobs() {
    const { drill, exercise } = this;
    const run = (signal) => this.load(drill, signal);
    return exercise?.jobs() ?? [drill && { key: [this.queue, this.at], run }];
  }

  /** Opens the drill's game in Analyse, on a line from `node`. */
  visit = async (node, texts, count) => {
    const { app } = this;
    if (await app.opener.saved(this.drill.id, { lines: [node.line], mode: "analyse" })) {
      await visitLine(app.game, app.game.cursor, texts, count);
    }
  };

  tallyView() {
    const { app, drills, solved, size } = this;
    const canGoOn = drills.due.length > 0;
    return {
      scene: new Scene(app.game.head.position),
      headline: size > 0 ? `${solved} of ${size} solved at once` : "No drills are due",
      detail: drillWords(drills),
      controls: [
        button("More drills", canGoOn && this.begin, { class: canGoOn && "primary" }),
        button("Back to the game", () => app.show("play"), { class: !canGoOn && "primary" }),
      ],
    };
  }

  view() {
    const { app, drill, exercise, answer, at, size } = this;
    if (!drill) return this.tallyView();
    const title = at < size ? `Drill ${at + 1} of ${size}` : "Once more";
    const show = exercise && !answer && (() => this.mark(false, "the answer"));
    const isLast = at === this.queue.length - 1;
    const controls = [
      button("Show the answer", show),
      button(this.isMarked ? (isLast ? "Finish" : "Next") : "Skip", this.onward, {
        class: answer && "primary",
        title: "Next (N)",
      }),
    ];
    if (!exercise) {
      const { scene, game } = app.view ?? { scene: new Scene(app.game.head.position) };
      const position = scene.editor ? app.game.head.position : scene.position;
      return { scene: new Scene(position), game, headline: `${title}: loading…`, controls };
    }
    const { game, mistake, attempt } = exercise;
    const review = () =>
      app.opener.saved(drill.id, { lines: [mistake.parent.line], mode: "review" });
    return {
      scene: exercise.scene(!answer, this.shading),
      game,
      headline: `${title}: ${answer ?? "find a better move"}`,
      detail: exercise.detail,
      controls,
      keys: { n: this.onward, ...(!answer && exercise.picker.keys) },
      lead: card(
        "Drill",
        exercise.view(!answer, this.visit),
        this.isMarked && drill.tried.step === 0 && h("p", {}, "This one will come back."),
        answer && row(button("Review that game", review, { class: "small" })),
      ),
      reveal: [".lead", exercise, answer, attempt, attempt?.graded],
      panel: supplyCard(mistake.parent.position),
    };
  }
}
