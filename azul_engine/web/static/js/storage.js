// Keeps the game in the browser, so that it survives a reload.
//
// It is kept as a game record, which the server checks and replays like any other.

import { readDocument } from "./files.js";
import { Game } from "./game.js";

const KEY = "azul-engine.game";
const VERSION = 1;

export function saveGame(game, quickBots) {
  const { seats, realDeals, seed } = game;
  const saved = {
    version: VERSION,
    record: game.toRecord(),
    seats,
    real_deals: realDeals,
    seed,
    quick_bots: quickBots,
  };
  localStorage.setItem(KEY, JSON.stringify(saved));
}

/** The saved { game, quickBots }, or nothing. */
export async function restoreGame() {
  const text = localStorage.getItem(KEY);
  if (text === null) return undefined;
  const {
    version,
    record,
    seats,
    real_deals: realDeals,
    seed,
    quick_bots: quickBots,
  } = JSON.parse(text);
  if (version > VERSION) {
    throw new Error(`it is in format version ${version}, and this board reads up to ${VERSION}`);
  }
  const checked = await readDocument(new Blob([JSON.stringify(record)]));
  const game = await Game.fromRecord(checked.record);
  if (seats.length !== game.seats.length) throw new Error("its seats do not match its record");
  return { game: Object.assign(game, { seats, realDeals, seed }), quickBots };
}
