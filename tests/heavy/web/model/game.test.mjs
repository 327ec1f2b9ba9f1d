import assert from "node:assert/strict";
import { test } from "node:test";

import { call } from "../../../../azul_engine/web/static/js/api.js";
import { gameRecord } from "../../../../azul_engine/web/static/js/model/record.js";
import * as steps from "../../../../azul_engine/web/static/js/model/steps.js";
import { longestLines } from "../../../../azul_engine/web/static/js/model/tree.js";
import { DEAL, fileText, LEVELS, newGame, play } from "./support.mjs";

function asFile(game) {
  return JSON.parse(JSON.stringify(gameRecord(game)));
}

test("only the longest of lines that begin alike are kept", () => {
  const lines = ["a b", "", "a bc", "a", "a b c", "d", "a bc"];
  assert.deepEqual(longestLines(lines), ["a bc", "a b c", "d"]);
});

test("a second side line starts at the cursor, and neither changes the game", async () => {
  const { position } = await call("CheckPosition", {
    position: JSON.parse(fileText("examples/position.json")),
  });
  const game = steps.gameFromPosition(position);
  await steps.visitLine(game, game.root, ["4B5", "CK4", "2K1", "1W1"], 3);
  assert.equal(game.cursor.line, "4B5 CK4 2K1");
  assert.equal(game.lineEnd.line, "4B5 CK4 2K1 1W1");
  game.goTo(game.root);
  assert.equal(game.after(game.root).key, "4B5");
  game.goTo(await steps.playMove(game.cursor, "1W3"));
  assert.deepEqual(game.toSaved().lines, ["4B5 CK4 2K1 1W1", "1W3"]);
  assert.deepEqual(gameRecord(game).rounds, [{ moves: [] }]);
});

test("the cursor returns from a side line to where it left the game", async () => {
  const game = await play(await newGame(), `${DEAL} 1B2 3R2 2Y1`);
  await steps.visitLine(game, game.find(`${DEAL} 1B2`), ["4K2", "2Y1"], 2);
  game.returnToGame();
  assert.equal(game.cursor.line, `${DEAL} 1B2`);
  assert.equal(game.lineEnd, game.head);
});

test("undo and redo go from one choice of a person to the next", async () => {
  const game = await play(await newGame([0, 3]), `${DEAL} 1B2 3R2 2Y1 4Y1`);
  game.moveHead(game.undoTarget);
  game.moveHead(game.undoTarget);
  assert.deepEqual([game.head.line, game.undoTarget], [DEAL, undefined]);
  game.moveHead(game.redoTarget);
  assert.equal(game.head.line, `${DEAL} 1B2 3R2`);
  await play(game, "5R3");
  assert.equal(game.redoTarget, undefined);
  assert.ok(game.has(`${DEAL} 1B2 3R2 2Y1 4Y1`));
});

test("a forfeited record keeps its end, its id and its source", async () => {
  const record = {
    version: 1,
    variant: "standard",
    players: 2,
    first_player: 0,
    id: "17",
    source: "the club",
    names: ["Ada", "Bo"],
    rounds: [{ factories: DEAL.split("/"), moves: ["1B2"] }],
    termination: { cause: "timeout", player: 1 },
    final_scores: [0, 0],
    winners: [0],
  };
  const game = await steps.gameFromRecord(record, LEVELS);
  const explored = await steps.playMove(game.head, "3R2");
  assert.ok(!game.canAdvanceTo(explored) && !game.undoTarget);
  const fork = game.forkAt(explored);
  assert.deepEqual(asFile(game), record);
  assert.deepEqual([fork.head.line, fork.isOver], [explored.line, false]);
  assert.notEqual(fork.id, game.id);
});

test("a record of a game with bots brings them back", async () => {
  const record = asFile(await play(await newGame([2, 0]), `${DEAL} 1B2`));
  const levels = async (each) =>
    (await steps.gameFromRecord(each, LEVELS)).seats.map((seat) => seat.level);
  assert.deepEqual(await levels(record), [2, 0]);
  assert.deepEqual(
    await levels({ ...record, source: "azul-engine board: level 99, person" }),
    [0, 0],
  );
  const rated = await play(await newGame(), `${DEAL} 1B2`);
  rated.seats[1] = { elo: 843, adapts: true };
  const bot = async (each) => (await steps.gameFromRecord(each, LEVELS)).seats[1];
  assert.deepEqual(await bot(asFile(rated)), { elo: 843, name: "Bot" });
  const offScale = { ...record, source: "azul-engine board: person, elo 2201" };
  assert.equal((await bot(offScale)).level, 0);
});
