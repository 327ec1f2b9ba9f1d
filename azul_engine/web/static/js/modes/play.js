// Playing: people click, bots ask the server, and the game waits after each round's scoring.

import { call } from "../api.js";
import { button, card, checkbox, h } from "../dom.js";
import { PERSON } from "../model/game.js";
import { dealFromBag, playBot, playMove } from "../model/steps.js";
import { outcomeWords } from "../outcome.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { reasonsList } from "../views/candidates.js";
import { movesCard } from "../views/moves.js";
import { scoringCards } from "../views/scoring.js";
import { levelChoice, realDealsCheckbox } from "../views/seats.js";
import { supplyCard } from "../views/table.js";
import { lastMoveWords, moveWords, percent } from "../words.js";
import { DealEntry } from "./deal_entry.js";

const THINKING_MS = 1000; // for the strongest bot; weaker ones count nodes
const QUICK_THINKING_MS = 100;
const HINT_MS = 500;
const BOT_PAUSE_MS = 1000; // long enough to see whose tiles went where
const SCORING_PAUSE_MS = 3000;

function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export class PlayMode {
  hint = undefined; // { node, candidate }; the candidate comes later
  picker = new Picker((node, text) => this.advance(node, playMove(node, text)));

  constructor(app) {
    Object.assign(this, { app, game: app.game });
  }

  /** Makes a step from `node` the game's next, unless the game has meanwhile moved on or back. */
  async advance(node, step) {
    const child = await step;
    if (this.game.head === node) this.game.moveHead(child);
  }

  /** Whether the next step is one that nobody clicks for. */
  get isAutomatic() {
    const { game } = this;
    const { head } = game;
    if (game.isOver) return false;
    if (head.hasMove) return !game.isPersonToMove(head);
    return !game.realDeals && !(head.move && game.hasPeople);
  }

  jobs() {
    const { app, game, hint } = this;
    const { head } = game;
    if (!this.isAutomatic) {
      const run = (signal) => this.fetchHint(hint, signal);
      return [legalMovesJob(head), hint?.node === head && { key: [hint], run }];
    }
    const key = ["step", head, game.seats[head.position.to_move].level, app.settings.quickBots];
    const step = (signal) =>
      head.hasMove ? this.botStep(head, signal) : this.dealStep(head, signal);
    return app.isFollowing ? [] : [{ key, run: (signal) => this.advance(head, step(signal)) }];
  }

  async botStep(node, signal) {
    const { settings, info } = this.app;
    const { level } = this.game.seats[node.position.to_move];
    const thinking = settings.quickBots ? QUICK_THINKING_MS : THINKING_MS;
    const time_ms = level === info.levels.at(-1) ? thinking : 0;
    if (!settings.quickBots) await pause(BOT_PAUSE_MS - time_ms);
    return playBot(node, { level, time_ms, top: 1 }, this.game.seed, signal);
  }

  async dealStep(node, signal) {
    if (node.move && !this.app.settings.quickBots) await pause(SCORING_PAUSE_MS);
    return dealFromBag(node, this.game.seed, signal);
  }

  /** The reasons set the best move against the second, so two are asked for. */
  async fetchHint(hint, signal) {
    const request = { position: hint.node.position, time_ms: HINT_MS, top: 2, explain: true };
    [hint.candidate] = (await call("BestMove", request, signal)).candidates;
  }

  study(node, options) {
    this.game.goTo(node);
    this.app.show("analyse", options);
  }

  personsTurn(scene, node) {
    const name = this.game.names[node.position.to_move];
    this.picker.decorate(scene, node);
    const view = {
      headline: `${name === "You" ? "Your move" : name}: ${this.picker.prompt}`,
      keys: this.picker.keys,
    };
    if (this.hint?.node !== node) return view;
    if (!this.hint.candidate) return { ...view, detail: "Looking for a hint…" };
    const { move, win_probability, reasons } = this.hint.candidate;
    scene.point(move, "best");
    return {
      ...view,
      detail: `Hint: ${moveWords(move)} (wins ${percent(win_probability)})`,
      lead: reasons.length > 0 && card(`Why ${move.text}`, reasonsList(reasons)),
    };
  }

  dealing(scene, node) {
    const { round } = node.position;
    if (this.game.realDeals) {
      if (this.dealEntry?.deal.node !== node) this.dealEntry = new DealEntry(this.app);
      const headline = `Enter the deal of round ${round}`;
      return { headline, position: node.position, ...this.dealEntry.view(scene) };
    }
    if (!node.move) return { headline: "Dealing…" };
    const deal = () => this.advance(node, dealFromBag(node, this.game.seed));
    return { headline: `Round ${round - 1} is scored`, next: [`Deal round ${round}`, deal] };
  }

  situation(scene, node) {
    const { app, game } = this;
    if (game.isOver) {
      const { result = "", reason } = outcomeWords(game, node) ?? {};
      const next = ["Review the game", () => app.show("review")];
      return { headline: `Game over: ${result}`, detail: reason, next };
    }
    if (this.isAutomatic && app.isFollowing) {
      return {
        headline: "This game is going on in another tab",
        next: ["Carry on here", () => app.takeOver()],
      };
    }
    if (game.isPersonToMove(node)) return this.personsTurn(scene, node);
    if (node.hasMove) return { headline: `${game.names[node.position.to_move]} is thinking…` };
    return this.dealing(scene, node);
  }

  seatsCard() {
    const { app, game } = this;
    const dealt =
      game.realDeals && !game.header.termination && game.head.path.findLast((node) => !node.move);
    return card(
      "Seats",
      game.seats.map((seat, index) => levelChoice(game.names[index], seat, app.info.levels)),
      checkbox(
        "Quick bots",
        app.settings.quickBots,
        (checked) => (app.settings.quickBots = checked),
      ),
      realDealsCheckbox(game),
      dealt &&
        h(
          "div",
          {},
          button(`Correct the deal of round ${dealt.position.round}`, () =>
            game.moveHead(dealt.parent),
          ),
        ),
    );
  }

  actions() {
    const { game } = this;
    const { head, undoTarget, redoTarget } = game;
    const ownMove = game.moves.findLast((node) => game.seats[node.mover].level === PERSON);
    const canHint = !game.isOver && game.isPersonToMove(head);
    return {
      hint: canHint && (() => (this.hint = { node: head })),
      whyNot: ownMove && (() => this.study(ownMove, { questioned: ownMove.line })),
      undo: undoTarget && (() => game.moveHead(undoTarget)),
      redo: redoTarget && (() => game.moveHead(redoTarget)),
    };
  }

  view() {
    const { game } = this;
    const { head } = game;
    const scene = Scene.of(game, head);
    const { next, keys, lead, ...situation } = this.situation(scene, head);
    const { hint, whyNot, undo, redo } = this.actions();
    const scoring = scoringCards(scene, game.names);
    return {
      scene,
      detail: lastMoveWords(head, game.names),
      ...situation,
      controls: [
        next
          ? button(next[0], next[1], { class: "primary" })
          : button("Hint", hint, { title: "Hint (H)" }),
        button("Why not?", whyNot, { title: "Compare your last move with the best (?)" }),
        button("Undo", undo, { title: "Undo (U)", "data-repeats": true }),
        button("Redo", redo, { title: "Redo (I)", "data-repeats": true }),
      ],
      keys: { h: hint, "?": whyNot, u: undo, i: redo, ...keys },
      lead: [lead, scoring.finished],
      panel: [
        scoring.unfinished,
        this.seatsCard(),
        supplyCard(head.position),
        movesCard(game, { current: head, jump: (node) => this.study(node) }),
      ],
    };
  }
}
