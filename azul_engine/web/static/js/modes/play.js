// Playing: people click, bots ask the server, and the game waits after each round's scoring.

import { call } from "../api.js";
import { DealEntry } from "../deal_entry.js";
import { button, card, checkbox } from "../dom.js";
import { hasMove, loadMoves, PERSON, stepAfter } from "../game.js";
import { Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { lastMoveWords, movesCard, scoringCard, standstillWords } from "../views/history.js";
import { levelChoice, realDealsCheckbox } from "../views/seats.js";
import { supplyCard } from "../views/table.js";
import { moveWords, percent } from "../words.js";

const THINKING_MS = 1000; // for the strongest bot; weaker ones count nodes
const QUICK_THINKING_MS = 100;
const HINT_MS = 500;
const BOT_PAUSE_MS = 1000; // long enough to see whose tiles went where
const SCORING_PAUSE_MS = 3000;

function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class PlayMode {
  hint = undefined; // { step, candidate }

  constructor(app) {
    this.app = app;
    this.picker = new Picker(app, (text) => app.act((signal) => this.play(text, signal)));
  }

  get game() {
    return this.app.game;
  }

  get hasPeople() {
    return this.game.seats.some((seat) => seat.level === PERSON);
  }

  async run(signal) {
    const { game, app } = this;
    const step = game.last;
    if (step.position.phase === "deal") {
      if (game.realDeals || (step.move && this.hasPeople)) return;
      if (step.move && !app.quickBots) await pause(SCORING_PAUSE_MS);
      await game.deal(undefined, signal);
    } else if (hasMove(step) && !game.isPersonToMove(step)) {
      await this.playBot(step, signal);
    } else {
      return loadMoves(step, signal);
    }
    app.refresh();
  }

  async playBot({ position }, signal) {
    const { quickBots, info } = this.app;
    const { level } = this.game.seats[position.to_move];
    const thinking = quickBots ? QUICK_THINKING_MS : THINKING_MS;
    const request = {
      position,
      level,
      top: 1,
      time_ms: level === info.levels.at(-1) ? thinking : 0,
    };
    const [{ move }] = await Promise.all([
      call("BestMove", request, signal),
      pause(quickBots ? 0 : BOT_PAUSE_MS),
    ]);
    await this.play(move.text, signal);
  }

  async play(text, signal) {
    this.game.steps.push(await stepAfter(this.game.last, text, signal));
    this.game.termination = undefined;
  }

  showHint = () =>
    this.app.act(async (signal) => {
      const step = this.game.last;
      const { candidates } = await call(
        "BestMove",
        { position: step.position, time_ms: HINT_MS, top: 1 },
        signal,
      );
      this.hint = { step, candidate: candidates[0] };
    });

  /** The action that takes back the last thing a person did, if there is one. */
  undoAction() {
    const { game } = this;
    const index = game.steps
      .slice(0, -1)
      .findLastIndex(
        (step) => game.isPersonToMove(step) || (game.realDeals && step.position.phase === "deal"),
      );
    return index >= 0 && (() => this.app.open(game.upTo(index), "play"));
  }

  personsTurn(scene, step) {
    const name = this.game.names[step.position.to_move];
    this.picker.decorate(scene, step);
    const view = {
      headline: `${name === "You" ? "Your move" : name}: ${this.picker.prompt(step)}`,
      keys: this.picker.keys(step),
    };
    if (this.hint?.step !== step) return view;
    const { move, win_probability } = this.hint.candidate;
    scene.point(move, "best");
    return { ...view, detail: `Hint: ${moveWords(move)} (wins ${percent(win_probability)})` };
  }

  dealing(scene, step) {
    const { app, game } = this;
    const { round } = step.position;
    if (game.realDeals) {
      if (this.dealEntry?.step !== step) this.dealEntry = new DealEntry(app);
      return {
        headline: `Enter the deal of round ${round}`,
        position: step.position,
        ...this.dealEntry.view(scene),
      };
    }
    if (!step.move) return { headline: "Dealing…" };
    const deal = () => app.act((signal) => game.deal(undefined, signal));
    return { headline: `Round ${round - 1} is scored`, next: [`Deal round ${round}`, deal] };
  }

  situation(scene, step) {
    const { app, game } = this;
    if (game.isPersonToMove(step)) return this.personsTurn(scene, step);
    if (hasMove(step)) return { headline: `${game.names[step.position.to_move]} is thinking…` };
    if (step.position.phase === "deal") return this.dealing(scene, step);
    return {
      headline: standstillWords(step, game.names),
      next: ["Review the game", () => app.show("review")],
    };
  }

  seatsCard() {
    const { app, game } = this;
    const refresh = () => app.refresh();
    return card(
      "Seats",
      game.seats.map((seat, index) =>
        levelChoice(game.names[index], seat, app.info.levels, refresh),
      ),
      checkbox("Quick bots", app.quickBots, (checked) => {
        app.quickBots = checked;
        refresh();
      }),
      realDealsCheckbox(game, refresh),
    );
  }

  view() {
    const { app, game } = this;
    const index = game.steps.length - 1;
    const scene = Scene.after(game.steps, index);
    const { next, keys, ...situation } = this.situation(scene, game.last);
    const hint = game.isPersonToMove(game.last) && this.showHint;
    const undo = this.undoAction();
    return {
      scene,
      detail: lastMoveWords(scene, game.names),
      ...situation,
      controls: [
        next
          ? button(next[0], next[1], { class: "primary" })
          : button("Hint", hint, { title: "Hint (H)" }),
        button("Undo", undo, { title: "Undo (U)" }),
      ],
      keys: { h: hint, u: undo, ...keys },
      panel: [
        scoringCard(game, index),
        this.seatsCard(),
        supplyCard(game.last.position),
        movesCard(game, { current: index, jump: (to) => app.show("analyse", to) }),
      ],
    };
  }
}
