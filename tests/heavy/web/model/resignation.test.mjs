import assert from "node:assert/strict";
import { test } from "node:test";

import { call } from "../../../../azul_engine/web/static/js/api.js";
import { gameRecord } from "../../../../azul_engine/web/static/js/model/record.js";
import { Review } from "../../../../azul_engine/web/static/js/model/review.js";
import { gameFromRecord, winnersJob } from "../../../../azul_engine/web/static/js/model/steps.js";
import { Store } from "../../../../azul_engine/web/static/js/model/store.js";
import { outcomeWords } from "../../../../azul_engine/web/static/js/outcome.js";
import {
  conformanceRecord,
  finish,
  LEVELS,
  MemoryStorage,
  play,
  reviewRounds,
  tab,
} from "./support.mjs";

const { variant, players, first_player, rounds, winners } = conformanceRecord(3);
const HEADER = { variant, players, first_player };

function gameWith(resignations, count = rounds.length) {
  return gameFromRecord({ ...HEADER, rounds: rounds.slice(0, count), resignations }, LEVELS);
}

test("a stored game that a resignation ended for all goes on, and keeps when that was", async () => {
  const { factories, moves } = rounds[0];
  const line = [factories.join("/"), ...moves.slice(0, 4)].join(" ");
  const stored = {
    version: 2,
    header: { ...HEADER, termination: { cause: "resignation", player: 1 } },
    lines: [line],
    played: { head: line, reached: line, over: true },
    seats: [{ level: 0 }, { level: 0 }, { level: 0 }],
    real_deals: false,
    typed_deals: {},
    seed: 7,
  };
  const library = tab(new MemoryStorage([["azul-engine.games.a", JSON.stringify(stored)]]));
  const game = await library.open("a");
  assert.deepEqual([game.isOver, game.undoTarget], [false, undefined]);
  library.save(await play(game, moves[4]));
  assert.equal(game.undoTarget.line, line);
  const record = gameRecord(await library.open("a"));
  assert.deepEqual(
    [record.resignations, record.termination, record.winners],
    [[{ player: 1, move: 4 }], undefined, undefined],
  );
  assert.deepEqual((await call("ReplayGame", { record })).winners, []);
  assert.equal(game.forkAt(game.moves[2]).header.resignations, undefined);
});

test("a seat whose player left does not win, whatever it scores", async () => {
  const game = await gameWith([{ player: winners[0], move: 9 }]);
  await finish(winnersJob(game, game.head));
  const record = gameRecord(game);
  assert.ok(record.winners.length > 0 && !record.winners.includes(winners[0]));
  assert.deepEqual((await call("ReplayGame", { record })).winners, record.winners);
  assert.match(
    outcomeWords(game, game.head).reason,
    new RegExp(`Player ${winners[0] + 1} resigned`),
  );
});

test("the last player to stay has won", async () => {
  const game = await gameWith(
    [0, 2].map((player) => ({ player, move: 3 })),
    1,
  );
  assert.deepEqual(outcomeWords(game, game.head), {
    result: "Player 2 won",
    reason: "Player 1 and Player 3 resigned.",
  });
  assert.deepEqual((await call("ReplayGame", { record: gameRecord(game) })).winners, [1]);
});

test("a review grades every move but a stand-in's", async () => {
  const game = await gameWith([{ player: 1, move: 4 }], 2);
  const review = Object.assign(new Review(game, new Store(new MemoryStorage())), { timeMs: 1 });
  await reviewRounds(review);
  assert.deepEqual(
    game.moves.map((node) => review.gradeOf(node)?.played),
    game.moves.map((node, index) => (node.mover === 1 && index >= 4 ? undefined : node.key)),
  );
  const own = game.moves.slice(0, 4).filter((node) => node.mover === 1);
  assert.equal(review.summary.players[1].moves, own.length);
});
