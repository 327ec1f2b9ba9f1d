import assert from "node:assert/strict";
import { test } from "node:test";

import { Refusal } from "../../../../azul_engine/web/static/js/api.js";
import { Draft } from "../../../../azul_engine/web/static/js/model/draft.js";
import { gameRecord } from "../../../../azul_engine/web/static/js/model/record.js";
import { Standings } from "../../../../azul_engine/web/static/js/model/standings.js";
import { gameFromRecord } from "../../../../azul_engine/web/static/js/model/steps.js";
import { Store } from "../../../../azul_engine/web/static/js/model/store.js";
import {
  conformanceRecord,
  DEAL,
  fileText,
  finish,
  LEVELS,
  MemoryStorage,
  newGame,
  play,
  tab,
} from "./support.mjs";

/** One saved game, open in two tabs. */
async function twoTabs() {
  const storage = new MemoryStorage();
  const [first, second] = [tab(storage), tab(storage)];
  const game = await play(await newGame(), `${DEAL} 1B2`);
  first.save(game);
  return { storage, first, second, game, copy: await second.open(game.id) };
}

test("a tab that is behind takes nothing away", async () => {
  const { storage, first, second, game, copy } = await twoTabs();
  first.save(await play(game, "3R2 2Y1"));
  second.save(copy);
  copy.seats[1].level = 2;
  second.save(copy);
  const reopened = await tab(storage).open(game.id);
  assert.deepEqual([reopened.head.line, reopened.seats[1].level], [game.head.line, 2]);
});

test("two tabs that play different moves both end with both lines", async () => {
  const { first, second, game, copy } = await twoTabs();
  first.save(await play(game, "3R2 2Y1"));
  second.save(await play(copy, "4K2"));
  await first.catchUp(game);
  await second.catchUp(copy);
  for (const each of [game, copy]) {
    assert.ok(each.has(`${DEAL} 1B2 3R2 2Y1`));
    assert.equal(each.head.line, `${DEAL} 1B2 4K2`);
  }
});

test("only the tab that used a game last moves its bots", async () => {
  const { first, second, game, copy } = await twoTabs();
  first.claim(game);
  second.claim(copy);
  assert.deepEqual(
    [first.isClaimedElsewhere(game), second.isClaimedElsewhere(copy)],
    [true, false],
  );
});

test("a write that another tab overwrote at the same moment is made again", async () => {
  const { storage, first, second, game, copy } = await twoTabs();
  const before = [...storage];
  first.save(await play(game, "3R2"));
  for (const [key, text] of before) storage.set(key, text); // as the second tab still sees it
  second.save(await play(copy, "4K2"));
  await first.catchUp(game);
  assert.deepEqual(second.list()[0].saved.lines.sort(), [`${DEAL} 1B2 3R2`, `${DEAL} 1B2 4K2`]);
});

test("a tab notices that its game was binned or deleted, and can restore it", async () => {
  const { first, second, game } = await twoTabs();
  for (const [discard, fate] of [
    [() => second.setBinned(game.id, true), "binned"],
    [() => second.erase(game.id), "deleted"],
  ]) {
    discard();
    first.save(game);
    assert.equal(first.fateOf(game), fate);
    first.restore(game);
    assert.equal(first.fateOf(game), undefined);
  }
  assert.equal((await second.open(game.id)).head.line, game.head.line);
});

test("a loaded game is known again, whoever has taken its seats or played on", async () => {
  const library = tab(new MemoryStorage());
  const game = await play(await newGame([0, 3]), `${DEAL} 1B2`);
  library.save(game);
  const record = gameRecord(game);
  const twinOf = async (each) => library.twinOf(await gameFromRecord(each, LEVELS));
  assert.deepEqual(await twinOf(record), { id: game.id, endsAlike: true });
  game.seats[1].level = 2;
  library.save(await play(game, "3R2"));
  assert.deepEqual(await twinOf(record), { id: game.id, endsAlike: false });
  assert.equal(await twinOf({ ...record, names: ["Ada", "Bo"] }), undefined);
  assert.equal(await twinOf({ ...record, rounds: [] }), undefined);
});

test("the list gets each game's scores and winners, once", async () => {
  const library = tab(new MemoryStorage());
  const record = conformanceRecord(3);
  const game = await gameFromRecord(record, LEVELS);
  library.save(game);
  await finish(new Standings(library).job());
  const standings = new Standings(library);
  const { scores, winners } = standings.of(library.list()[0]);
  assert.deepEqual(
    [scores, winners, standings.job()],
    [record.final_scores, record.winners, false],
  );
  game.moveHead(game.undoTarget);
  library.save(game);
  await finish(standings.job());
  assert.deepEqual(standings.of(library.list()[0]).winners, []);
});

test("a game that another tab threw away is saved again by its next move", async () => {
  const { first, second, game } = await twoTabs();
  second.setBinned(game.id, true);
  first.save(await play(game, "3R2"));
  assert.equal(second.list()[0].saved.binned, undefined);
  second.erase(game.id);
  first.save(await play(game, "2Y1"));
  assert.equal((await second.open(game.id)).head.line, game.head.line);
});

test("the game of format version 1 moves into the list, once", async () => {
  const text = fileText("tests/samples/board_storage_v1.json");
  const storage = new MemoryStorage([["azul-engine.game", text]]);
  const library = tab(storage);
  const game = await library.open(library.migrate().id);
  const { record, seats, seed } = JSON.parse(text);
  const source = "azul-engine board: person, level 4";
  assert.deepEqual(JSON.parse(JSON.stringify(gameRecord(game))), { ...record, source });
  assert.deepEqual([game.seats, game.seed, library.migrate()], [seats, seed, undefined]);

  library.save(await play(game, "2K1"));
  storage.set("azul-engine.game", text); // a page from before the upgrade is still open
  library.migrate();
  assert.deepEqual(
    library.list().map(({ saved }) => saved.lines),
    [[game.head.line]],
  );
});

test("the sample of format version 2 opens whole", async () => {
  const text = fileText("tests/samples/board_storage_v2.json");
  const game = await tab(new MemoryStorage([["azul-engine.games.a", text]])).open("a");
  const { version, updated } = JSON.parse(text);
  assert.deepEqual(
    { version, updated, ...game.toSaved() },
    { ...JSON.parse(text), goal: "win", bot_goal: "win", retried: undefined, helps: undefined },
  );
});

test("what cannot be read is listed and left as it is", async () => {
  const sample = JSON.parse(fileText("tests/samples/board_storage_v2.json"));
  const stored = [
    ["azul-engine.games.newer", JSON.stringify({ version: 4 })],
    ["azul-engine.games.cut", '{"version": 2, "hea'],
    ["azul-engine.games.illegal", JSON.stringify({ ...sample, lines: [`${DEAL} 1W1`] })],
  ];
  const storage = new MemoryStorage(stored);
  const library = tab(storage);
  await assert.rejects(library.open("newer"), /format version 4/);
  await assert.rejects(library.open("cut"), /damaged/);
  await assert.rejects(library.open("illegal"), Refusal);
  assert.equal(library.list().filter(({ problem }) => problem).length, 3);
  assert.deepEqual([...storage], stored);
});

test("full storage gives up reviews first, and then keeps games in memory", async () => {
  const storage = new MemoryStorage([["azul-engine.cache.review.a", "0".repeat(500)]]);
  storage.capacity = 600;
  const library = tab(storage);
  const [kept, refused] = [await play(await newGame(), DEAL), await play(await newGame(), DEAL)];
  library.save(kept);
  assert.deepEqual([...storage.keys()], [`azul-engine.games.${kept.id}`]);
  library.save(refused);
  assert.ok(library.store.hasUnsaved);
  assert.equal((await library.open(refused.id)).head.line, DEAL);
  library.erase(kept.id);
  assert.deepEqual([...storage.keys()], [`azul-engine.games.${refused.id}`]);
  assert.ok(!library.store.hasUnsaved);
});

test("a set-up outlasts a change of player count, a clearing and a second tab", async () => {
  const storage = new MemoryStorage();
  const [draft, other] = [new Draft(new Store(storage)), new Draft(new Store(storage))];
  draft.copyFrom((await newGame([0, 0, 0])).root.position);
  draft.edit((table) => Object.assign(table.players[2], { score: 9 }));
  other.edit((table) => Object.assign(table, { to_move: 2, count: 2 }));
  assert.deepEqual([draft.position.factories.length, draft.position.to_move], [5, 0]);
  draft.edit((table) => (table.count = 4));
  draft.clear();
  other.undo();
  assert.deepEqual(
    draft.position.players.map(({ score }) => score),
    [0, 0, 9, 0],
  );
  assert.ok(draft.isUnfinished);
});
