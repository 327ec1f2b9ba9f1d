import assert from "node:assert/strict";
import { test } from "node:test";

import {
  CorrectedDeal,
  TypedDeal,
} from "../../../../azul_engine/web/static/js/model/typed_deal.js";
import { DealEntry } from "../../../../azul_engine/web/static/js/modes/deal_entry.js";
import { DEAL, newGame, play } from "./support.mjs";

const OTHER = "BBYR/YRWW/BYRR/YKKW/YRRW";

async function typed(text, game = undefined) {
  const entry = new DealEntry({}, new TypedDeal(game ?? (await newGame())));
  [...text].forEach(entry.type);
  return entry;
}

function tiles({ deal }) {
  return deal.factories.join("/");
}

function blamed({ faults }) {
  return faults.map(({ field }) => field);
}

test("a deal is typed with or without anything between the factories", async () => {
  for (const text of [
    "bbyryrkwbyrrykkwyrrw",
    " bbyr  yrkw byrr ykkw yrrw ",
    "bbyryrkw byrrykkwyrrw",
    "1: BBYR, 2: YRKW, 3: BYRR, 4: YKKW, 5: YRRW",
    DEAL,
  ]) {
    const entry = await typed(text);
    assert.deepEqual([tiles(entry), entry.faults], [DEAL, []], text);
  }
});

test("a factory that is short or over is the one blamed, and the deal is refused", async () => {
  for (const [text, wrong, count] of [
    ["bbyr yrk byrr ykkw yrrw", 1, 3],
    ["bbyr yrkww byrr ykkw yrrw", 1, 5],
    ["bbyrbb yrkw byrr ykkw yrrw", 0, 6],
    ["bbyr yrkw byrr ykkw yrrwb", 4, 5],
  ]) {
    const entry = await typed(text);
    const message = `Factory ${wrong + 1} is dealt 4 tiles, not ${count}.`;
    const faults = [{ field: `factories[${wrong}]`, message }];
    assert.equal(tiles(entry), text.toUpperCase().replaceAll(" ", "/"));
    assert.deepEqual(entry.faults, faults);
    await entry.submit();
    assert.deepEqual([entry.faults, entry.deal.game.head.line], [faults, ""]);
  }
});

test("the next tile fills a factory that was left short, and Backspace takes that one", async () => {
  const entry = await typed("bbyr yrk byrr ykkw yrrw b");
  entry.deal.removeLast();
  entry.type("w");
  assert.deepEqual([tiles(entry), entry.faults], [DEAL, []]);
});

test("short factories are no fault when the tiles run out", async () => {
  const game = await newGame();
  game.root.position.bag = { blue: 2, yellow: 2, red: 2, black: 1, white: 0 };
  const entry = await typed("bb yyrr k", game);
  assert.deepEqual([tiles(entry), entry.faults], ["BB/YYRR/K//", []]);
});

test("a letter that is no tile, and a tile with no room, are named", async () => {
  const entry = await typed("bbu");
  assert.match(entry.faults[0].message, /“u” is no tile/);
  [..."yr yrkw byrr ykkw yrrwbbb"].forEach(entry.type);
  assert.match(entry.faults.at(-1).message, /no room/);
  entry.deal.clear();
  assert.deepEqual([tiles(entry), entry.faults], ["////", []]);
});

test("a pasted deal replaces what is typed, and a pasted factory adds to it", async () => {
  for (const text of [JSON.stringify(DEAL.split("/")), DEAL.replaceAll("/", "\r\n")]) {
    const entry = await typed("kk");
    assert.ok(entry.paste(text));
    assert.equal(tiles(entry), DEAL);
  }
  const entry = await typed("bbyr");
  entry.paste("yrkw");
  for (const text of ["blue and red", "b".repeat(99)]) {
    entry.paste(text);
    assert.deepEqual([tiles(entry), blamed(entry)], ["BBYR/YRKW///", ["factories"]]);
  }
  assert.equal(entry.paste('{"players": 2}'), false);
});

test("a corrected deal is typed afresh, and keeps the moves that are still legal", async () => {
  const line = `${DEAL} 1B2 3R2 2K1 4Y1`;
  const game = await play(await newGame([0, 0], { realDeals: true }), line);
  const before = structuredClone(game.toSaved());
  const deal = new CorrectedDeal(game, game.find(DEAL));
  assert.equal(deal.factories.join("/"), DEAL);
  [...OTHER].forEach(new DealEntry({}, deal).type);
  assert.deepEqual(game.toSaved(), before);
  const left = await deal.submit();
  assert.equal(game.head.line, `${OTHER} 1B2 3R2`);
  assert.deepEqual(
    left.map((node) => node.key),
    ["2K1", "4Y1"],
  );
  assert.ok(game.has(line));
});

test("the edit of a deal that was undone does not outlast a redo", async () => {
  const game = await play(await newGame([0, 0], { realDeals: true }), DEAL);
  game.moveHead(game.undoTarget);
  await typed("kk", game);
  game.moveHead(game.redoTarget);
  game.moveHead(game.undoTarget);
  assert.equal(new TypedDeal(game).factories.join("/"), DEAL);
});
