// Analysing: live candidates for any step of the game, and side lines that leave it as it is.

import { stream } from "../api.js";
import { button, card, h, row } from "../dom.js";
import { hasMove, loadMoves, PERSON, playLine, stepAfter } from "../game.js";
import { Picker } from "../picker.js";
import { Scene } from "../scene.js";
import {
  lastMoveWords,
  movesCard,
  scoringCard,
  standstillWords,
  stepper,
} from "../views/history.js";
import { supplyCard } from "../views/table.js";
import { moveWords, percent, signed } from "../words.js";

const CANDIDATES = 3;
const ANALYSIS_MS = 10_000;

function statisticsWords({ statistics, final }) {
  const nodes = new Intl.NumberFormat("en", { notation: "compact" }).format(statistics.nodes);
  const seconds = (statistics.elapsed_ms / 1000).toFixed(1);
  const state = final ? (statistics.stop_reason === "solved" ? "Solved" : "Done") : "Searching";
  return `${state}: depth ${statistics.depth}, ${nodes} nodes, ${seconds} s`;
}

export class AnalyseMode {
  sideLine = undefined; // a copy of the game with other moves
  search = undefined; // { step, reply }
  preview = undefined; // a continuation being stepped through: { steps, at }
  hovered = 0;

  constructor(app, at = app.game.steps.length - 1) {
    Object.assign(this, { app, at });
    this.picker = new Picker(app, (text) => app.act((signal) => this.play(text, signal)));
  }

  get game() {
    return this.sideLine ?? this.app.game;
  }

  get step() {
    return this.game.steps[this.at];
  }

  async run(signal, time_ms = ANALYSIS_MS) {
    const { app, step } = this;
    await loadMoves(step, signal);
    if (!hasMove(step) || (this.search?.step === step && this.search.reply.final)) return;
    app.render();
    const limit = Math.min(time_ms, app.info.limits.max_time_ms);
    const request = { position: step.position, top: CANDIDATES, time_ms: limit };
    for await (const reply of stream("Analyse", request, signal)) {
      this.search = { step, reply };
      app.render();
    }
  }

  thinkLonger = () => {
    this.search.reply.final = false;
    this.app.act((signal) => this.run(signal, Infinity));
  };

  go = (at) => {
    Object.assign(this, { at, preview: undefined, hovered: 0 });
    this.app.refresh();
  };

  /** Only a game among people, such as one followed at a real table, is continued from here. */
  extend(steps) {
    const { game } = this.app;
    const continues = this.step === game.last && game.seats.every((seat) => seat.level === PERSON);
    if (!continues || steps.length > 1) this.sideLine = this.game.upTo(this.at);
    this.game.steps.push(...steps);
    this.game.termination = undefined;
    this.go(this.game.steps.length - 1);
  }

  async play(text, signal) {
    if (this.game.steps[this.at + 1]?.move?.text === text) this.go(this.at + 1);
    else this.extend([await stepAfter(this.step, text, signal)]);
  }

  leaveSideLine = () => {
    const shared = this.sideLine.steps.findLastIndex((step) => this.app.game.steps.includes(step));
    this.sideLine = undefined;
    this.go(shared);
  };

  showPreview(preview) {
    this.preview = preview;
    this.app.render();
  }

  /** The search goes on meanwhile. */
  startPreview(texts, at) {
    this.app.alongside(async (signal) => {
      this.preview = { steps: await playLine(this.step, texts, signal), at };
    });
  }

  candidateView({ move, win_probability, margin, continuation, proven }, rank) {
    const texts = [move.text, ...continuation];
    const hover = (hovered) => () => {
      this.hovered = hovered;
      this.app.render();
    };
    const summary = [
      h("span", { class: "rank" }, rank + 1),
      h("span", { class: "words" }, moveWords(move)),
      h("strong", { title: "Win probability" }, percent(win_probability)),
      h("span", { class: "margin", title: "Expected final lead" }, signed(margin, 1)),
    ];
    const chips = texts.map((text, index) =>
      button(text, () => this.startPreview(texts, index + 1), { class: "chip" }),
    );
    return h(
      "li",
      { class: "candidate", onmouseenter: hover(rank), onmouseleave: hover(0) },
      button(summary, () => this.startPreview(texts, 1), { class: "summary" }),
      h("progress", { value: win_probability, "aria-hidden": "true" }),
      h("div", { class: "chips" }, chips, proven && h("span", { class: "tag" }, "proven")),
    );
  }

  candidatesCard(reply) {
    if (!hasMove(this.step)) return undefined;
    if (!reply) return card("Candidates", h("p", {}, "Searching…"));
    const unsettled = reply.final && reply.statistics.stop_reason === "time";
    return card(
      "Candidates",
      h(
        "ol",
        {},
        reply.candidates.map((candidate, rank) => this.candidateView(candidate, rank)),
      ),
      row(
        h("p", { class: "statistics" }, statisticsWords(reply)),
        unsettled && button("Think longer", this.thinkLonger),
      ),
    );
  }

  sideLineCard() {
    const playOn = () => this.app.replace(this.game.upTo(this.at), "play");
    if (this.step === this.app.game.last) return undefined;
    return card(
      this.sideLine ? "Side line" : "Earlier in the game",
      h(
        "p",
        {},
        "Moves that you try here leave the game as it is. Playing on from here replaces the rest of it.",
      ),
      row(
        this.sideLine && button("Back to the game", this.leaveSideLine),
        button("Play on from here", playOn),
      ),
    );
  }

  previewView() {
    const { steps, at } = this.preview;
    const scene = Scene.after(steps, at);
    if (steps[at + 1]) scene.point(steps[at + 1].move, "best");
    const close = () => this.showPreview(undefined);
    const { buttons, keys } = stepper(at, steps.length - 1, (to) =>
      this.showPreview({ steps, at: to }),
    );
    const adopt = at > 0 && (() => this.extend(steps.slice(1, at + 1)));
    return {
      scene,
      headline: `Continuation: move ${at} of ${steps.length - 1}`,
      controls: [buttons, button("Analyse this", adopt), button("Close", close)],
      keys: { ...keys, escape: close },
    };
  }

  positionView(reply) {
    const { game, step } = this;
    const scene = Scene.after(game.steps, this.at);
    const { buttons, keys } = stepper(this.at, game.steps.length - 1, this.go);
    this.picker.decorate(scene, step);
    const choosing = step.position.phase === "offer" && this.picker.offered(step).length > 0;
    (choosing ? [] : (reply?.candidates ?? [])).forEach(({ move }, rank) => {
      scene.point(move, rank === this.hovered ? "best" : "other", rank + 1);
    });
    const headline = hasMove(step)
      ? `Analysis: ${game.names[step.position.to_move]} to move`
      : standstillWords(step, game.names);
    const best = reply?.candidates[0];
    return {
      scene,
      headline,
      detail: best && `Best: ${moveWords(best.move)} (wins ${percent(best.win_probability)})`,
      controls: buttons,
      keys: { ...keys, ...this.picker.keys(step) },
    };
  }

  view() {
    const { game, at } = this;
    const reply = this.search?.step === this.step ? this.search.reply : undefined;
    const view = this.preview ? this.previewView() : this.positionView(reply);
    return {
      ...view,
      detail: view.detail ?? lastMoveWords(view.scene, game.names),
      panel: [
        this.candidatesCard(reply),
        scoringCard(game, at),
        this.sideLineCard(),
        movesCard(game, { current: at, jump: this.go }),
        supplyCard(view.scene.position),
      ],
    };
  }
}
