// The page's state: one game, one mode, and the one task that talks to the server for it.
//
// A mode has `run(signal)`, its work on the server, which starts again after every change, and
// `view()`, which returns { scene, headline, detail, controls, keys, tools, panel }.

import { call, ServerGone } from "./api.js";
import { patch } from "./dom.js";
import { readDocument } from "./files.js";
import { Game } from "./game.js";
import { AnalyseMode } from "./modes/analyse.js";
import { PlayMode } from "./modes/play.js";
import { ReviewMode } from "./modes/review.js";
import { SetupMode } from "./modes/setup.js";
import { FIRST_GAME, newGame } from "./new_game.js";
import { restoreGame, saveGame } from "./storage.js";
import { drawArrows, prepareFlight } from "./views/overlay.js";
import { alertView, pageView } from "./views/page.js";

const MODES = { play: PlayMode, analyse: AnalyseMode, setup: SetupMode, review: ReviewMode };
const RECONNECT_MS = 1500;

export class App {
  task = new AbortController();
  quickBots = false;
  serverGone = false;
  notice = undefined; // { text, retry }
  previousGame = undefined;
  collection = undefined; // a loaded file of many records: { file, games, game }
  onRender = () => {};

  constructor(root) {
    this.root = root;
  }

  /** Nothing while a position being set up has faults. */
  get shownPosition() {
    return "position" in this.view ? this.view.position : this.view.scene.position;
  }

  start() {
    return this.alongside(async () => {
      this.info = await call("GetEngineInfo", {});
      const saved = await restoreGame().catch((error) => {
        if (error instanceof ServerGone) throw error;
        this.notice = {
          text: `The saved game could not be opened: ${error.message}. It is kept until you dismiss this.`,
        };
        this.keepOldSave = true; // until the person has read this
      });
      this.quickBots = Boolean(saved?.quickBots);
      this.open(saved?.game ?? (await newGame(FIRST_GAME)), "play");
    });
  }

  open(game, modeName) {
    this.game = game;
    this.collection = undefined;
    this.show(modeName);
  }

  /** Opens another game, and keeps a way back to this one. */
  replace(game, modeName) {
    if (this.game.moveSteps.length > 0 || this.game.setUp) this.previousGame = this.game;
    this.open(game, modeName);
  }

  show(modeName, ...options) {
    this.mode = new MODES[modeName](this, ...options);
    this.modeName = modeName;
    this.refresh();
  }

  load(file, number = 1) {
    this.act(async (signal) => {
      const { position, record, warnings, games } = await readDocument(file, number, signal).catch(
        (error) => {
          if (error.code) error.message = `${file.name} was not loaded: ${error.message}`;
          throw error;
        },
      );
      this.notice = warnings.length ? { text: `${file.name}: ${warnings.join(" ")}` } : undefined;
      if (record) this.replace(await Game.fromRecord(record, signal), "review");
      else this.replace(new Game({ steps: [{ position }], setUp: true }), "analyse");
      this.collection = games > 1 ? { file, games, game: number || 1 } : undefined;
    });
  }

  /** Draws and saves the state, and starts the mode's work afresh. */
  refresh() {
    const signal = this.newTask();
    if (this.notice?.retry) this.notice = undefined;
    this.render();
    this.save();
    this.mode.run(signal).then(
      () => signal.aborted || this.render(),
      (error) => signal.aborted || this.fail(error, { retry: true }),
    );
  }

  /** Does something for the person in place of the mode's work, which then starts afresh. */
  async act(work) {
    const signal = this.newTask();
    try {
      await work(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.fail(error);
    }
    if (signal.aborted || this.serverGone) this.render();
    else this.refresh();
  }

  /** Does something for the person while the mode's work goes on. */
  async alongside(work) {
    const { signal } = this.task;
    try {
      await work(signal);
      this.render();
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  newTask() {
    this.task.abort();
    this.task = new AbortController();
    return this.task.signal;
  }

  notify(notice) {
    this.notice = notice;
    this.keepOldSave = false;
    this.render();
  }

  fail(error, { retry = false } = {}) {
    if (error instanceof ServerGone) return this.awaitServer();
    if (!error.code) console.error(error); // not a refusal, so a fault of this page
    this.notify({ text: error.message, retry });
  }

  async awaitServer() {
    if (this.serverGone) return;
    this.serverGone = true;
    this.render();
    while (this.serverGone) {
      await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
      this.serverGone = await call("GetEngineInfo", {}).then(
        () => false,
        () => true,
      );
    }
    if (this.mode) this.refresh();
    else this.start();
  }

  save() {
    if (this.keepOldSave || this.cannotSave) return;
    try {
      saveGame(this.game, this.quickBots);
    } catch {
      this.cannotSave = true;
      this.notify({ text: "This browser will not keep the game over a reload. Use “Save game”." });
    }
  }

  render() {
    if (!this.mode) return patch(this.root, [alertView(this)]);
    const drawn = this.view?.scene.position;
    this.view = this.mode.view();
    const { scene } = this.view;
    const follows = drawn && drawn === scene.last?.before.position;
    const fly = follows ? prepareFlight(scene.last) : undefined;
    patch(this.root, pageView(this, this.view));
    drawArrows(scene);
    fly?.();
    this.onRender();
  }
}
