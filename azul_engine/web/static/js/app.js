// The page: one open game, shown by one mode.
//
// Handlers only change the model. After each, `update` saves it, starts the server work that the
// mode now wants, and draws. A mode has `jobs()`, and `view()`, which returns
// { scene, headline, detail, controls, keys, lead, tools, panel }, and perhaps `type(character)` and
// `paste(text)` to take all typing, `reveal` (see scrolling.js), and a `game` other than the open one.

import { call, Refusal, ServerGone } from "./api.js";
import { Connection } from "./connection.js";
import { patch } from "./dom.js";
import { messageWords } from "./faults.js";
import { host } from "./host.js";
import { Jobs } from "./jobs.js";
import { Draft } from "./model/draft.js";
import { Library } from "./model/library.js";
import { takeNotes } from "./model/notes.js";
import { Places, Settings } from "./model/preferences.js";
import { Review } from "./model/review.js";
import { winnersJob } from "./model/steps.js";
import { AnalyseMode } from "./modes/analyse.js";
import { DrillMode } from "./modes/drill.js";
import { PlayMode } from "./modes/play.js";
import { RetryMode } from "./modes/retry.js";
import { ReviewMode } from "./modes/review.js";
import { SetupMode } from "./modes/setup.js";
import { Opener } from "./opener.js";
import { Persistence } from "./persistence.js";
import { drawArrows, prepareFlight } from "./views/overlay.js";
import { loadingView, pageView } from "./views/page.js";
import { reveal, revealCurrentMove, revealNewLead } from "./views/scrolling.js";

const MODES = {
  play: PlayMode,
  analyse: AnalyseMode,
  setup: SetupMode,
  review: ReviewMode,
  retry: RetryMode,
  drill: DrillMode,
};

export class App {
  connection = new Connection();
  opener = new Opener(this);
  persistence = new Persistence();
  jobs = new Jobs((error) => this.#settle(error));
  notice = undefined; // { text, isError }
  dialog = undefined; // { view() }, and perhaps job()
  onRender = () => {};
  #actionsWaiting = 0;
  #shownDialog = undefined;

  constructor(elements, store, tabStore) {
    Object.assign(this, { elements, store });
    this.library = new Library(store);
    this.draft = new Draft(store);
    this.places = new Places(tabStore, store);
    this.settings = new Settings(store);
  }

  /** Nothing while a position being set up has faults. */
  get shownPosition() {
    return "position" in this.view ? this.view.position : this.view.scene.position;
  }

  /** Whether the game was last used in another tab, which then is the one to move its bots. */
  get isFollowing() {
    return this.library.isClaimedElsewhere(this.game);
  }

  /** "binned" or "deleted", if the open game has been thrown away. */
  get fate() {
    return this.game && this.library.fateOf(this.game);
  }

  get hasActionsWaiting() {
    return this.#actionsWaiting > 0;
  }

  get isWaiting() {
    return this.hasActionsWaiting || this.jobs.areRunning;
  }

  start() {
    host.watch?.(() => this.render());
    this.connection.watch(
      () => host.isServer && this.isWaiting,
      () => (this.connection.isLost ? this.render() : this.retry()),
    );
    this.update();
  }

  open(game, modeName, options) {
    // At the start, a notice says why another game was not opened.
    if (this.game) this.notice = undefined;
    this.game = game;
    this.review = new Review(game, this.store);
    this.opener.collection = undefined;
    this.library.claim(game);
    this.show(modeName in MODES ? modeName : "play", options);
  }

  show(modeName, options = {}) {
    this.mode = new MODES[modeName](this, options);
    this.modeName = modeName;
  }

  /** Runs what a person asked for. No later click cancels it. */
  act = (action) => {
    if (this.game) this.library.claim(this.game);
    this.#run(action);
  };

  /** Makes this tab the one that moves the game's bots. */
  takeOver() {
    if (this.game && this.isFollowing) this.#run(() => this.library.claim(this.game));
  }

  /** Takes in what another tab has saved. */
  catchUp() {
    this.#run(() => this.game && this.library.catchUp(this.game));
  }

  retry() {
    this.jobs.forgetFailures();
    this.catchUp();
  }

  inform(text) {
    this.notice = { text, isError: false };
  }

  warn(text) {
    this.notice = { text, isError: true };
  }

  update() {
    if (this.game) {
      this.library.save(this.game);
      takeNotes(this.library, this.game, this.review);
      this.places.remember(this.game, this.modeName, this.mode.options);
      if (this.game.head.move) this.persistence.request();
    }
    this.jobs.keepTo(this.#wantedJobs());
    this.render();
  }

  render() {
    const { root, dialog } = this.elements;
    if (!this.mode) return patch(root, loadingView(this), this.act);
    const drawn = this.view?.scene.position;
    this.view = this.mode.view();
    const { scene } = this.view;
    const follows = scene.node?.move && scene.node.parent.position === drawn;
    const fly = follows ? prepareFlight(scene.node) : undefined;
    patch(root, pageView(this, this.view), this.act);
    drawArrows(scene);
    fly?.();
    if (scene.position !== drawn) revealCurrentMove();
    revealNewLead();
    reveal(this.view.reveal);
    patch(dialog, this.dialog ? [this.dialog.view()] : [], this.act);
    // Escape closes it before its event arrives, and a render in between must not open it again.
    if (this.dialog && this.dialog !== this.#shownDialog && !dialog.open) dialog.showModal();
    this.#shownDialog = this.dialog;
    if (!this.dialog && dialog.open) dialog.close();
    this.onRender();
  }

  #wantedJobs() {
    if (!this.mode) return [{ key: ["start"], run: () => this.#openFirstGame() }];
    const { game } = this;
    const forDialog = this.dialog?.job?.(); // it may ask for the review
    return [
      ...this.mode.jobs(),
      ...[...new Set([game.head, game.cursor])].map((node) => winnersJob(game, node)),
      !this.fate && this.review.job(() => this.render()),
      forDialog,
    ];
  }

  async #openFirstGame() {
    this.info = await call("GetEngineInfo", {});
    await this.opener.start();
  }

  #run(action) {
    const result = action();
    if (result instanceof Promise) {
      this.#actionsWaiting += 1;
      const end = (error) => {
        this.#actionsWaiting -= 1;
        if (error instanceof ServerGone)
          this.warn("The engine did not answer, so that was not done.");
        this.#settle(error);
      };
      result.then(() => end(), end);
    }
    this.update();
  }

  #settle(error) {
    if (error instanceof ServerGone) this.connection.isLost = true;
    else if (error instanceof Refusal) this.warn(messageWords(error.message, this.game?.names));
    else if (error) {
      reportError(error);
      this.warn("The board itself failed at that. Your games are saved; a reload may help.");
    }
    this.update();
  }
}
