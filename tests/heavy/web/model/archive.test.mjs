import assert from "node:assert/strict";
import { test } from "node:test";

import {
  archiveOf,
  importArchive,
  isArchive,
} from "../../../../azul_engine/web/static/js/model/archive.js";
import { DEAL, fileText, MemoryStorage, newGame, play, tab } from "./support.mjs";

const NONE = { added: 0, updated: 0, known: 0, refused: 0 };

function exported(library) {
  return JSON.stringify(archiveOf(library));
}

async function libraryWith(line) {
  const library = tab(new MemoryStorage());
  const game = await play(await newGame([0, 3]), line);
  library.save(game);
  return { library, game };
}

test("an export brings every game to another browser, and a second import adds none", async () => {
  const { library, game } = await libraryWith(`${DEAL} 1B2`);
  library.setBinned(game.id, true);
  library.store.storage.set("azul-engine.games.newer", '{"version":4}');
  library.store.storage.set("azul-engine.games.cut", '{"version": 2, "hea');
  const other = tab(new MemoryStorage());
  assert.deepEqual(await importArchive(other, exported(library)), { ...NONE, added: 3 });
  assert.deepEqual(await importArchive(other, exported(library)), { ...NONE, known: 3 });
  assert.equal(exported(other), exported(library));
});

test("a game that went on in two browsers keeps both lines", async () => {
  const { library, game } = await libraryWith(`${DEAL} 1B2`);
  const [other, older] = [tab(new MemoryStorage()), exported(library)];
  await importArchive(other, older);
  other.save(await play(await other.open(game.id), "4K2"));
  library.save(await play(game, "3R2"));
  library.put(game.id, { ...library.read(game.id), updated: Date.now() + 1 });
  assert.deepEqual(await importArchive(other, exported(library)), { ...NONE, updated: 1 });
  assert.deepEqual(await importArchive(other, older), { ...NONE, known: 1 });
  const merged = await other.open(game.id);
  assert.ok(merged.head.line === game.head.line && merged.has(`${DEAL} 1B2 4K2`));
});

test("a bad game in an export does not spoil its namesake", async () => {
  const { library, game } = await libraryWith(`${DEAL} 1B2`);
  const before = library.text(game.id);
  for (const text of [
    exported(library).replaceAll("1B2", "1W2"),
    exported(library).replace('"level":3', '"name":3'),
  ]) {
    assert.deepEqual(await importArchive(library, text), { ...NONE, added: 1 });
  }
  assert.equal(library.text(game.id), before);
});

test("an export that is damaged or newer is refused, and full storage is counted", async () => {
  const text = fileText("tests/samples/board_export_v1.json");
  const library = tab(new MemoryStorage());
  assert.ok(isArchive(text.slice(0, 99)) && !isArchive(fileText("examples/game.json")));
  await assert.rejects(importArchive(library, text.slice(0, 99)), /cut short/);
  await assert.rejects(
    importArchive(library, text.replace('"version": 1', '"version": 2')),
    /version 2/,
  );
  library.store.storage.capacity = 99;
  assert.deepEqual(await importArchive(library, text), { ...NONE, refused: 1 });
  assert.deepEqual(library.list(), []);
});

test("the sample of an export opens whole", async () => {
  const text = fileText("tests/samples/board_export_v1.json");
  const library = tab(new MemoryStorage());
  await importArchive(library, text);
  const [[id, saved]] = Object.entries(JSON.parse(text).games);
  const { version, updated } = saved;
  const opened = (await library.open(id)).toSaved();
  assert.deepEqual(JSON.parse(JSON.stringify({ version, updated, ...opened })), saved);
});
