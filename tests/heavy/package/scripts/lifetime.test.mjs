import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { test } from "node:test";
import { createEngine } from "azul-engine";

const NETWORKS = "node_modules/azul-engine/assets/networks";
const downloads = new Set();
const engine = await createEngine({ onProgress: ({ what }) => downloads.add(what) });
const { position } = await engine.newGame({ seed: 1 });
// A search that is not stopped holds the engine for a minute, and then has its last word.
const endless = { position, time_ms: 60_000 };

async function assertIsFree() {
  const answer = engine.bestMove({ position, nodes: 10 }, { signal: AbortSignal.timeout(30_000) });
  assert.ok((await answer).move.text);
}

test("a network is fetched only for a search, and again after a failure", async () => {
  assert.deepEqual([...downloads], ["engine"]);
  renameSync(NETWORKS, `${NETWORKS}-away`);
  const failure = { code: "unavailable", reason: "DOWNLOAD_FAILED", message: /standard-2/ };
  await assert
    .rejects(engine.bestMove({ position }), failure)
    .finally(() => renameSync(`${NETWORKS}-away`, NETWORKS));
  await assertIsFree();
});

test("an analysis streams, lets the rules answer, and stops when it is left", async () => {
  const analysis = engine.analyse(endless);
  const { value: first } = await analysis.next();
  assert.ok((await engine.listMoves({ position })).moves.length > 0);
  const { value: later } = await analysis.next();
  assert.ok(!later.final && Number(later.statistics.nodes) > Number(first.statistics.nodes));
  await analysis.return();
  await assertIsFree();
});

test("a signal stops a search, running or queued", async () => {
  const signal = AbortSignal.timeout(500);
  const calls = [
    engine.playTurn({ position, bots: [{ seat: 0, time_ms: 60_000 }] }, { signal }),
    engine.bestMove(endless, { signal }),
  ];
  await Promise.all(calls.map((call) => assert.rejects(call, { name: "TimeoutError" })));
  await assertIsFree();
});

test("what one thread cannot do is refused", async () => {
  await assert.rejects(engine.bestMove({ position, threads: 2 }), { reason: "OVER_LIMIT" });
});

test("closing ends open calls and later ones", async () => {
  const open = engine.bestMove(endless);
  engine.close();
  await assert.rejects(open, { code: "canceled" });
  await assert.rejects(engine.newGame(), { code: "canceled" });
});

test("a start that fails says why", async () => {
  await assert.rejects(createEngine({ assets: "nowhere" }), { message: /nowhere/ });
  await assert.rejects(createEngine({ memory_mb: 0 }), { message: /memory_mb/ });
});
