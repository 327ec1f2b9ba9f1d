// Every way in which a game comes onto the board. The game that it replaces stays in the list.

import { Refusal } from "./api.js";
import { messageWords } from "./faults.js";
import { linkedText, readDocument, readText } from "./files.js";
import { adapted } from "./model/adaptation.js";
import { importArchive, isArchive } from "./model/archive.js";
import { noteResults } from "./model/backlog.js";
import { History } from "./model/history.js";
import { UnreadableGame } from "./model/library.js";
import { emptyGame, gameFromPosition, gameFromRecord } from "./model/steps.js";
import { PERSON } from "./model/strength.js";
import { resignationWords } from "./outcome.js";
import { isDeal, positionsIn } from "./pasted.js";
import { plural } from "./words.js";

const FIRST_GAME = { variant: "standard", seats: [{ level: PERSON }, { adapts: true }] };
const BYTES_PER_BASE64_CHARACTER = 3 / 4;

/** A position opens in Analyse, so that no bot moves in it unasked. */
function usualMode(game) {
  return game.header.start && game.head === game.root ? "analyse" : "play";
}

function seatsNotice(game) {
  if (game.isOver || game.hasBots) return undefined;
  const resigned = resignationWords(game, game.head);
  return resigned
    ? `${resigned} The others' game is unfinished, and can go on in Play.`
    : "The record names no bots, so a person has every seat. Bots can be seated in Play.";
}

function twinNotice({ endsAlike }) {
  return endsAlike
    ? "This was under Games already, so no copy was made."
    : "Games also has this game at another move. Both are kept.";
}

function importNotice({ added, updated, known, refused }) {
  const sentences = [
    `Added ${plural(added, "game")}.`,
    updated > 0 && `Brought ${plural(updated, "game")} up to date.`,
    known > 0 && `This browser had ${plural(known, "game")} already.`,
    refused > 0 && `Its storage is full, so ${plural(refused, "game")} could not be imported.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

export class Opener {
  loading = []; // the name of each thing that is being opened
  collection = undefined; // a file of many records: { blob, name, games, number }

  constructor(app) {
    this.app = app;
  }

  /** The link in the address; or else where this tab, or the last one used, left off. */
  async start() {
    const { library, places, settings } = this.app;
    const migrated = library.migrate();
    if (migrated) settings.quickBots = migrated.quickBots;
    const latest = library.list().find(({ saved }) => !saved?.binned);
    const place = (migrated ? { game: migrated.id } : places.recall()) ?? { game: latest?.id };
    if (await this.link()) return;
    const exists = place.game && library.text(place.game) !== undefined;
    if (!exists || !(await this.saved(place.game, place))) await this.newGame(FIRST_GAME);
  }

  async newGame({ variant, seats, first_player = 0, ...options }) {
    const { library } = this.app;
    if (seats.some((seat) => seat.adapts)) await noteResults(library);
    const header = { variant, players: seats.length, first_player };
    const seated = adapted(new History(library), seats);
    this.app.open(await emptyGame(header, { seats: seated, ...options }), "play");
  }

  /** Opens a game of the list, at `place` if one is given. False if it cannot be opened. */
  saved(id, place = {}) {
    return this.#whileLoading("the saved game", async () => {
      const game = await this.app.library.open(id);
      for (const line of place.lines ?? []) game.goTo(game.find(line));
      this.app.open(game, place.mode ?? usualMode(game), place.options);
    });
  }

  async link() {
    const text = linkedText();
    if (text === undefined || !(await this.#message(text, "the link"))) return false;
    // The position is now a saved game, and a reload should return to where its study has got.
    history.replaceState(null, "", location.pathname + location.search);
    return true;
  }

  /** The screen may want the text itself, as a deal that is being entered does. */
  async pasted(text) {
    if (this.app.view.paste?.(text)) return true;
    if (!isDeal(text)) return this.#message(text, "the pasted text");
    this.app.warn(
      "That looks like a deal. Paste it when Play asks for one, with “Enter each deal from a real table” ticked.",
    );
    return false;
  }

  async #message(text, name) {
    const positions = positionsIn(text);
    if (positions.length < 2) return this.document(new Blob([positions[0] ?? text]), name);
    this.app.warn(`Could not open ${name}. It holds ${positions.length} positions; give one.`);
    return false;
  }

  /** Opens a position or a record, or imports an export of games. False if it is refused. */
  document(blob, name, number = 0) {
    return this.#whileLoading(name, async () => {
      const maxBytes = this.app.info.limits.max_message_bytes * BYTES_PER_BASE64_CHARACTER;
      if (blob.size > maxBytes) {
        const message = `it is over this server's limit of ${Math.floor(maxBytes / 2 ** 20)} MiB`;
        throw new Refusal({ code: "resource_exhausted", message });
      }
      // A browser cannot read a file again once it has changed, as a running match's does.
      const copy = new Blob([await blob.arrayBuffer()]);
      const text = await readText(copy);
      await (isArchive(text) ? this.#import(text) : this.#open(copy, name, number));
    });
  }

  async #import(text) {
    const { app } = this;
    const counts = await importArchive(app.library, text);
    await app.library.catchUp(app.game);
    app.persistence.request();
    if (counts.refused > 0) app.warn(importNotice(counts));
    else app.inform(importNotice(counts));
  }

  async #open(blob, name, number) {
    const { app } = this;
    const { position, record, warnings, games, game: opened } = await readDocument(blob, number);
    const loaded = record
      ? await gameFromRecord(record, app.info.levels)
      : gameFromPosition(position);
    const twin = app.library.twinOf(loaded);
    const game = twin?.endsAlike ? await app.library.open(twin.id) : loaded;
    app.open(game, record ? "review" : "analyse");
    app.library.setBinned(game.id, false);
    if (games > 1) this.collection = { blob, name, games, number: opened };
    const notes = [
      twin && twinNotice(twin),
      ...warnings.map((each) => messageWords(each)),
      record && seatsNotice(game),
    ].filter(Boolean);
    if (notes.length > 0) app.inform(notes.join(" "));
  }

  async #whileLoading(name, work) {
    this.loading.push(name);
    this.app.render();
    try {
      await work();
      return true;
    } catch (error) {
      const isInputFault = [Refusal, UnreadableGame, DOMException].some(
        (kind) => error instanceof kind,
      );
      if (!isInputFault) throw error;
      this.app.warn(`Could not open ${name}. ${messageWords(error.message)}`);
      return false;
    } finally {
      this.loading.splice(this.loading.indexOf(name), 1);
    }
  }
}
