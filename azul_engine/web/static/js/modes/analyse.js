// Analysing: live candidates at the cursor, and side lines that leave the game as it is.

import { call, stream } from "../api.js";
import { button, card, h, row } from "../dom.js";
import { valueWords } from "../goals.js";
import { dealFromBag, playMove, visitLine } from "../model/steps.js";
import { outcomeWords } from "../outcome.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { WallShading } from "../shading.js";
import { candidatesCard, comparisonCard } from "../views/candidates.js";
import { movesCard, stepper } from "../views/moves.js";
import { scoringCards } from "../views/scoring.js";
import { goalChoice } from "../views/seats.js";
import { supplyCard } from "../views/table.js";
import { lastMoveWords, moveWords } from "../words.js";

const CANDIDATES = 3;
const ANALYSIS_MS = 10_000;
const COMPARISON_MS = 1500;

const repliesByGoal = {}; // they outlast the mode

/** By node: the latest reply of Analyse at it, and BestMove's on the move that led to it. */
function repliesFor(goal) {
  return (repliesByGoal[goal] ??= { analyses: new WeakMap(), comparisons: new WeakMap() });
}

export class AnalyseMode {
  questioned = undefined; // the node whose move is compared with the best
  deepened = undefined; // the node that gets the longest search
  pointed = undefined; // the { node, text } of the candidate under the pointer
  expanded = undefined; // the { node, text } of the candidate whose reasons are all shown
  picker = new Picker((node, text) => this.play(node, text));

  constructor(app, { questioned }) {
    Object.assign(this, { app, game: app.game, shading: new WallShading(app.settings) });
    if (questioned) this.questioned = this.game.find(questioned);
  }

  get options() {
    return { questioned: this.question?.line };
  }

  get replies() {
    return repliesFor(this.game.goal);
  }

  /** The questioned node, while the cursor is at its choice or on a line from there. */
  get question() {
    return this.questioned?.move && this.questioned.parent.leadsTo(this.game.cursor)
      ? this.questioned
      : undefined;
  }

  jobs() {
    const { question } = this;
    const { cursor, goal } = this.game;
    const listed = [...new Set([cursor, question?.parent ?? cursor])].map(legalMovesJob);
    if (question && !this.replies.comparisons.has(question)) {
      const run = (signal) => this.compare(question, signal);
      return [...listed, { key: ["compare", question, goal], run }];
    }
    const time_ms = this.deepened === cursor ? Infinity : ANALYSIS_MS;
    const run = (signal) => this.analyse(cursor, time_ms, signal);
    const isDue = cursor.hasMove && !this.replies.analyses.get(cursor)?.final;
    return [...listed, isDue && { key: ["analyse", cursor, goal, time_ms], run }];
  }

  request(node, time_ms) {
    const limit = this.app.info.limits.max_time_ms;
    return {
      position: node.position,
      goal: this.game.goal,
      time_ms: Math.min(time_ms, limit),
      explain: true,
    };
  }

  async analyse(node, time_ms, signal) {
    const request = { ...this.request(node, time_ms), top: CANDIDATES };
    for await (const reply of stream("Analyse", request, signal)) {
      repliesFor(request.goal).analyses.set(node, reply);
      this.app.render();
    }
  }

  async compare(node, signal) {
    const request = { ...this.request(node.parent, COMPARISON_MS), top: 1, compare: [node.key] };
    repliesFor(request.goal).comparisons.set(node, await call("BestMove", request, signal));
  }

  async play(node, text) {
    const child = await playMove(node, text);
    if (this.game.cursor === node) this.game.goTo(child);
  }

  /** A random deal, since the game's own seed would show a player what is to come. */
  async tryDeal(node) {
    const child = await dealFromBag(node, undefined);
    if (this.game.cursor === node) this.game.goTo(child);
  }

  playOn = () => {
    const { app, game } = this;
    if (game.canAdvanceTo(game.cursor)) {
      game.moveHead(game.cursor);
      return app.show("play");
    }
    app.open(game.forkAt(game.cursor), "play");
    app.inform("This is a new game. The one that it branches from is under Games, as it was.");
  };

  candidatesCard(node) {
    const thinkLonger = () => {
      this.deepened = node;
      this.replies.analyses.get(node).final = false;
    };
    return candidatesCard(this.replies.analyses.get(node), {
      node,
      game: this.game,
      expanded: this.expanded?.node === node && this.expanded.text,
      visit: (texts, count) => visitLine(this.game, node, texts, count),
      point: (text) => (this.pointed = { node, text }),
      expand: (text) => (this.expanded = { node, text }),
      thinkLonger,
    });
  }

  comparisonCard(node) {
    return comparisonCard(node, this.replies.comparisons.get(node), {
      game: this.game,
      visit: (texts, count) => visitLine(this.game, node.parent, texts, count),
      close: () => (this.questioned = undefined),
    });
  }

  /** Always there, so that the buttons stay where they are. */
  lineCard(back, playOn) {
    return h(
      "section",
      { class: "card", "aria-label": "Line" },
      row(
        button("Back to the game", back, { title: "Back to the game (G)" }),
        button("Play on from here", playOn, { title: "Play on from here (P)" }),
      ),
      goalChoice("Goal", this.game.seats.length, this.game),
    );
  }

  situation(scene, node) {
    const { game } = this;
    const where = game.branchPoint === node ? "Analysis" : "Side line";
    const outcome = outcomeWords(game, node);
    if (node.hasMove) this.picker.decorate(scene, node);
    const candidates = (node.hasMove && this.replies.analyses.get(node)?.candidates) || [];
    const pointed = Math.max(
      0,
      candidates.findIndex(
        ({ move }) => this.pointed?.node === node && move.text === this.pointed.text,
      ),
    );
    (node.hasMove && this.picker.isChoosing ? [] : candidates).forEach(({ move }, rank) => {
      scene.point(move, rank === pointed ? "best" : "other", rank + 1);
    });
    const keys = node.hasMove ? this.picker.keys : {};
    if (outcome) return { headline: `${where}: ${outcome.result}`, detail: outcome.reason, keys };
    const [best] = candidates;
    const detail = best
      ? `Best: ${moveWords(best.move)} (${valueWords(best, game.goal)})`
      : lastMoveWords(node, game.names);
    const { phase, round, to_move } = node.position;
    const state = { deal: `round ${round} is not dealt yet`, over: "game over" }[phase];
    return { headline: `${where}: ${state ?? `${game.names[to_move]} to move`}`, detail, keys };
  }

  /** At a questioned move's choice, the walls are those of the comparison. */
  shade(scene, node) {
    const { question, replies } = this;
    const comparison = question?.parent === node && replies.comparisons.get(question);
    const reply = comparison || replies.analyses.get(node);
    const walls = (reply?.candidates ?? []).map(({ wall_chances: chances }, rank) => ({
      name: comparison ? "the best move" : `move ${rank + 1}`,
      chances,
    }));
    const [compared] = comparison ? comparison.compared : [];
    if (compared && compared.move.text !== reply.candidates[0].move.text) {
      walls.push({ name: compared.move.text, chances: compared.wall_chances });
    }
    const absence =
      node.hasMove && !comparison && !reply?.final
        ? "The wall's chances show here when the search ends."
        : "There are no wall chances for this position.";
    this.shading.apply(scene, walls, { compares: Boolean(compared), absence });
  }

  dealCard(node) {
    const { app, game } = this;
    const isDue = node === game.head && !game.isOver;
    return card(
      "Next deal",
      row(
        button("Try a random deal", () => this.tryDeal(node)),
        isDue && button("Deal in Play", () => app.show("play")),
      ),
    );
  }

  view() {
    const { game, question } = this;
    const { cursor } = game;
    const scene = Scene.of(game, cursor);
    const { keys: pickerKeys, ...situation } = this.situation(scene, cursor);
    this.shade(scene, cursor);
    const go = (node) => game.goTo(node);
    const ends = {
      first: game.root,
      back: cursor.parent,
      forward: game.after(cursor),
      last: game.lineEnd,
    };
    const { buttons, keys } = stepper(cursor, ends, go);
    const whyNot = cursor.move && (() => (this.questioned = cursor));
    const back = game.branchPoint !== cursor && (() => game.returnToGame());
    const playOn = cursor !== game.head && this.playOn;
    const scoring = scoringCards(scene, game.names);
    return {
      scene,
      ...situation,
      controls: [
        button("Why not?", whyNot, { title: "Compare the last move with the best (?)" }),
        buttons,
      ],
      keys: { ...keys, "?": whyNot, g: back, p: playOn, ...pickerKeys },
      lead: [question && this.comparisonCard(question), scoring.finished],
      panel: [
        cursor.hasMove && this.candidatesCard(cursor),
        cursor.position.phase === "deal" && this.dealCard(cursor),
        this.lineCard(back, playOn),
        movesCard(game, { current: cursor, jump: go, withSideLines: true }),
        scoring.unfinished,
        supplyCard(cursor.position),
      ],
    };
  }
}
