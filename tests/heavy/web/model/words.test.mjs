import assert from "node:assert/strict";
import { test } from "node:test";

import { call } from "../../../../azul_engine/web/static/js/api.js";
import { faultWords, messageWords } from "../../../../azul_engine/web/static/js/faults.js";
import { playerEvents, roundScoring } from "../../../../azul_engine/web/static/js/model/scoring.js";
import {
  gameFromPosition,
  gameFromRecord,
  playMove,
} from "../../../../azul_engine/web/static/js/model/steps.js";
import { outcomeWords } from "../../../../azul_engine/web/static/js/outcome.js";
import { fileText, LEVELS } from "./support.mjs";

test("a fault names its place in words", () => {
  const words = (field, message) => faultWords({ field, message }, ["Ada"]);
  assert.equal(
    words("players[0].score", "must be from 0 to 345"),
    "Ada, score must be from 0 to 345.",
  );
  assert.equal(
    words("players[1].lines[2]", "wall row 3 already has red"),
    "Player 2, line 3: wall row 3 already has red.",
  );
  assert.equal(
    words("record.rounds[1].moves[0]", "round 2, move 1: no red"),
    "Round 2, move 1: no red.",
  );
  assert.equal(
    messageWords("factories[4]: factory 5 has 3 tiles; a factory has 4; center: holds 9 tiles"),
    "Factory 5 has 3 tiles; a factory has 4. The centre holds 9 tiles.",
  );
});

test("the runs given for each tile add up to the server's points, on both walls", async () => {
  const records = fileText("tests/conformance/games.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const variant of ["standard", "gray"]) {
    const record = records.find((each) => each.variant === variant && each.players === 3);
    const game = await gameFromRecord(record, LEVELS);
    const ends = game.moves.filter((node) => ["deal", "over"].includes(node.position.phase));
    assert.ok(ends.length >= 5);
    for (const [node, player] of ends.flatMap((end) => [0, 1, 2].map((seat) => [end, seat]))) {
      const scoring = roundScoring(node);
      const events = playerEvents(scoring, player);
      for (const { across, down, points } of events.filter(({ kind }) => kind === "tile")) {
        assert.equal((across > 1 ? across : 0) + (down > 1 ? down : 0) || 1, points);
      }
      const total = events.reduce(
        (sum, each) => sum + each.points,
        scoring.before.players[player].score,
      );
      assert.equal(total, node.position.players[player].score);
    }
  }
});

test("a tie-break is explained", async () => {
  const wall = ["BY.KW", ".....", ".....", ".....", "....."];
  const players = [{ score: 20, wall }, { score: 28 }];
  const typed = {
    round: 5,
    to_move: 0,
    marker: 1,
    factories: ["", "", "", "", ""],
    center: "R",
    players,
  };
  const game = gameFromPosition((await call("CheckPosition", { position: typed })).position);
  assert.deepEqual(outcomeWords(game, await playMove(game.root, "CR1")), {
    result: "Player 1 won, 27–27",
    reason:
      "Player 1 completed a wall row, which ends the game. The tie was broken by complete rows, 1 to 0.",
  });
});
