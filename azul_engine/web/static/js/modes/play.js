// Playing: people click, bots ask the server, and the game waits after each round's scoring.

import { call } from "../api.js";
import { ProgressDialog } from "../dialogs/progress.js";
import { button, card, checkbox, h, row } from "../dom.js";
import { valueWords } from "../goals.js";
import { evenElo } from "../model/adaptation.js";
import { History, peopleAt } from "../model/history.js";
import { dealFromBag, playBot, playMove } from "../model/steps.js";
import { DEFAULT_BOT, FULL_STRENGTH, PERSON, setStrength } from "../model/strength.js";
import { CorrectedDeal, TypedDeal } from "../model/typed_deal.js";
import { outcomeWords, resignationWords } from "../outcome.js";
import { legalMovesJob, Picker } from "../picker.js";
import { Scene } from "../scene.js";
import { reasonsList } from "../views/candidates.js";
import { movesCard } from "../views/moves.js";
import { earlierScoringCard, scoringCards } from "../views/scoring.js";
import { goalChoice, realDealsCheckbox, seatChoice, strengthView } from "../views/seats.js";
import { supplyCard } from "../views/table.js";
import { lastMoveWords, moveWords } from "../words.js";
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
  hint = undefined; // { node, goal, candidate }; the candidate comes later
  correction = undefined; // the DealEntry of a deal that is being corrected
  scoringShown = undefined; // the last node of the earlier round whose scoring is open
  picker = new Picker((node, text) => this.play(node, text));

  constructor(app, { paused }) {
    Object.assign(this, { app, game: app.game });
    if (paused) this.game.isPaused = true;
  }

  get options() {
    return { paused: this.isPaused };
  }

  get canPause() {
    return !this.game.hasPeople && !this.game.isOver;
  }

  get isPaused() {
    return this.canPause && this.game.isPaused;
  }

  get isCorrecting() {
    return Boolean(this.correction?.deal.isOpen);
  }

  /** The seats of those who have just resigned, until bots are put in them. */
  get emptySeats() {
    const { head, seats, isOver } = this.game;
    return (isOver ? [] : this.game.resignationsAt(head))
      .filter(({ player, move }) => move === head.moveCount && seats[player].level === PERSON)
      .map(({ player }) => seats[player]);
  }

  /** Makes a step from `node` the game's next, unless the game has meanwhile moved on or back. */
  async advance(node, step) {
    const child = await step;
    if (this.game.head === node) this.game.moveHead(child);
  }

  /** An undo is a help only once another move is made in its place. */
  play(node, text) {
    const [undone] = this.game.undone;
    if (undone && undone.key !== text) this.game.helps += 1;
    return this.advance(node, playMove(node, text));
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
    const { app, game } = this;
    const { head } = game;
    const hint = this.hintAt(head);
    if (!this.isAutomatic) {
      const run = (signal) => this.fetchHint(hint, signal);
      return [legalMovesJob(head), hint && { key: [hint], run }];
    }
    const { level, elo } = game.seats[head.position.to_move];
    const key = ["step", head, level, elo, game.botGoal, app.settings.quickBots];
    const step = (signal) =>
      head.hasMove ? this.botStep(head, signal) : this.dealStep(head, signal);
    const waits = app.isFollowing || app.fate || this.isPaused || this.isCorrecting;
    return waits || this.emptySeats.length > 0
      ? []
      : [{ key, run: (signal) => this.advance(head, step(signal)) }];
  }

  async botStep(node, signal) {
    const { settings } = this.app;
    const { level, elo } = this.game.seats[node.position.to_move];
    const thinking = settings.quickBots ? QUICK_THINKING_MS : THINKING_MS;
    const time_ms = level === FULL_STRENGTH ? thinking : 0;
    if (!settings.quickBots) await pause(BOT_PAUSE_MS - time_ms);
    return playBot(
      node,
      { level, elo, goal: this.game.botGoal, time_ms, top: 1 },
      this.game.seed,
      signal,
    );
  }

  async dealStep(node, signal) {
    if (node.move && !this.app.settings.quickBots) await pause(SCORING_PAUSE_MS);
    return dealFromBag(node, this.game.seed, signal);
  }

  hintAt(node) {
    return this.hint?.node === node && this.hint.goal === this.game.goal ? this.hint : undefined;
  }

  /** The reasons set the best move against the second, so two are asked for. */
  async fetchHint(hint, signal) {
    const request = {
      position: hint.node.position,
      goal: hint.goal,
      time_ms: HINT_MS,
      top: 2,
      explain: true,
    };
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
    const hint = this.hintAt(node);
    if (!hint) return view;
    if (!hint.candidate) return { ...view, detail: "Looking for a hint…" };
    const { move, reasons } = hint.candidate;
    scene.point(move, "best");
    return {
      ...view,
      detail: `Hint: ${moveWords(move)} (${valueWords(hint.candidate, hint.goal)})`,
      lead:
        reasons.length > 0 && card("Why this move", reasonsList(reasons, node, this.game.names)),
    };
  }

  dealing(scene, node) {
    const { round } = node.position;
    if (this.game.realDeals) {
      if (this.dealEntry?.deal.node !== node) {
        this.dealEntry = new DealEntry(this.app, new TypedDeal(this.game));
      }
      const headline = `Enter the deal of round ${round}`;
      return { headline, position: node.position, ...this.dealEntry.view(scene) };
    }
    if (!node.move) return { headline: "Dealing…" };
    const deal = () => this.advance(node, dealFromBag(node, this.game.seed));
    return { headline: `Round ${round - 1} is scored`, next: [`Deal round ${round}`, deal] };
  }

  situation(scene, node) {
    const { app, game } = this;
    if (app.fate)
      return { headline: "This game was thrown away", detail: "Restore it to play on." };
    if (game.isOver) {
      const { result = "", reason } = outcomeWords(game, node) ?? {};
      const next = ["Review the game", () => app.show("review")];
      return { headline: `Game over: ${result}`, detail: reason, next, lead: this.nextGameCard() };
    }
    const { emptySeats } = this;
    if (emptySeats.length > 0) {
      const seatBots = () => emptySeats.forEach((seat) => setStrength(seat, DEFAULT_BOT));
      return {
        headline: resignationWords(game, node),
        detail: "The others can finish their game, with a bot in the empty seat.",
        next: ["Seat a bot", seatBots],
      };
    }
    if (this.isPaused) return { headline: "Paused", next: ["Resume", this.togglePause] };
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

  evenElo = () => evenElo(new History(this.app.library), peopleAt(this.game.seats));

  /** The same table again, started by the next seat. */
  nextGameCard() {
    const { app, game } = this;
    const { seats, realDeals, goal, botGoal, header } = game;
    if (!game.hasPeople || !game.hasBots) return undefined;
    const first_player = ((header.first_player ?? 0) + 1) % seats.length;
    const { variant } = header;
    const again = () =>
      app.opener.newGame({ variant, seats, first_player, realDeals, goal, botGoal });
    const before = seats.find((seat) => seat.adapts)?.elo;
    const next = before && this.evenElo();
    const change =
      next === before ? "as in this one" : `${next > before ? "up" : "down"} from ${before}`;
    return card(
      "Next game",
      before && h("p", { class: "plain" }, `The bot will play at ${next}, ${change}.`),
      row(
        button("Play again", again),
        button("See your progress", () => (app.dialog = new ProgressDialog(app))),
      ),
    );
  }

  togglePause = () => (this.game.isPaused = !this.game.isPaused);

  correct(dealt) {
    const deal = new CorrectedDeal(this.game, dealt);
    this.correction = new DealEntry(this.app, deal, () => (deal.isCancelled = true));
  }

  correctionView() {
    const { correction } = this;
    const { position } = correction.deal.node;
    const scene = new Scene(position);
    return {
      scene,
      position,
      headline: `Correct the deal of round ${position.round}`,
      detail:
        "Type it again, or click a wrong tile. The moves since are kept while they are legal.",
      controls: button("Cancel", correction.close, { title: "Cancel (Esc)" }),
      ...correction.view(scene),
    };
  }

  seatsCard() {
    const { app, game } = this;
    const dealt =
      game.realDeals && !game.isCutShort && game.head.path.findLast((node) => !node.move);
    return card(
      "Seats",
      game.seats.map((seat, index) =>
        h(
          "div",
          {},
          seatChoice(game.names[index], seat, this.evenElo),
          strengthView(game.names[index], seat),
        ),
      ),
      game.hasPeople && goalChoice("Hints for", game.seats.length, game),
      game.hasBots && goalChoice("Bots for", game.seats.length, game, "botGoal"),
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
          button(`Correct the deal of round ${dealt.position.round}`, () => this.correct(dealt)),
        ),
    );
  }

  actions() {
    const { game } = this;
    const { head, undoTarget, redoTarget } = game;
    const ownMove = game.moves.findLast((node) => game.seats[node.mover].level === PERSON);
    const waits = game.isOver || this.app.fate || this.emptySeats.length > 0;
    const canHint = !waits && game.isPersonToMove(head);
    const hint = () => {
      if (!this.hintAt(head)) game.helps += 1;
      this.hint = { node: head, goal: game.goal };
    };
    return {
      hint: canHint && hint,
      whyNot: ownMove && (() => this.study(ownMove, { questioned: ownMove.line })),
      undo: undoTarget && (() => game.moveHead(undoTarget)),
      redo: redoTarget && (() => game.moveHead(redoTarget)),
    };
  }

  view() {
    if (this.isCorrecting) return this.correctionView();
    const { game } = this;
    const { head } = game;
    const scene = Scene.of(game, head);
    const { next, keys, lead, ...situation } = this.situation(scene, head);
    const { hint, whyNot, undo, redo } = this.actions();
    const pause = this.canPause && this.togglePause;
    const usual = pause
      ? button("Pause", pause, { title: "Pause (P)" })
      : button("Hint", hint, { title: "Hint (H)" });
    const scoring = scoringCards(scene, game.names);
    return {
      scene,
      detail: lastMoveWords(head, game.names),
      ...situation,
      controls: [
        next ? button(next[0], next[1], { class: "primary" }) : usual,
        button("Why not?", whyNot, { title: "Compare your last move with the best (?)" }),
        button("Undo", undo, { title: "Undo (U)", "data-repeats": true }),
        button("Redo", redo, { title: "Redo (I)", "data-repeats": true }),
      ],
      keys: { h: hint, "?": whyNot, u: undo, i: redo, p: pause, ...keys },
      lead: [lead, scoring.finished],
      panel: [
        scoring.unfinished,
        earlierScoringCard(game, this.scoringShown, (end) => (this.scoringShown = end)),
        this.seatsCard(),
        supplyCard(head.position),
        movesCard(game, { current: head, jump: (node) => this.study(node) }),
      ],
    };
  }
}
