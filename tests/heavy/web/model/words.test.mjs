import assert from "node:assert/strict";
import { test } from "node:test";

import { call } from "../../../../azul_engine/web/static/js/api.js";
import { faultWords, messageWords } from "../../../../azul_engine/web/static/js/faults.js";
import { playerEvents, roundScoring } from "../../../../azul_engine/web/static/js/model/scoring.js";
import { recordedNames, seatNames } from "../../../../azul_engine/web/static/js/model/seats.js";
import {
  gameFromPosition,
  gameFromRecord,
  listMoves,
  playMove,
} from "../../../../azul_engine/web/static/js/model/steps.js";
import { outcomeWords } from "../../../../azul_engine/web/static/js/outcome.js";
import { isDeal, positionsIn } from "../../../../azul_engine/web/static/js/pasted.js";
import { reasonWords } from "../../../../azul_engine/web/static/js/reasons.js";
import { candidatesCard } from "../../../../azul_engine/web/static/js/views/candidates.js";
import { chanceWords } from "../../../../azul_engine/web/static/js/words.js";
import { conformanceRecord, DEAL, LEVELS, newGame, play } from "./support.mjs";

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
  for (const variant of ["standard", "gray"]) {
    const game = await gameFromRecord(conformanceRecord(3, variant), LEVELS);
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

test("names are shown short and distinct, and recorded as they were given", () => {
  const seats = (...names) => names.map((name) => ({ level: 0, name }));
  assert.deepEqual(seatNames(seats("Ada", " ada", "Bo")), ["1·Ada", "2·ada", "3·Bo"]);
  assert.deepEqual(seatNames(seats("Player 2", " ")), ["1·Player 2", "2·Player 2"]);
  const long = seats("🦊".repeat(999), "A\n\u202eB");
  assert.deepEqual(seatNames(long), [`${"🦊".repeat(39)}…`, "A B"]);
  assert.deepEqual(recordedNames(long), [long[0].name, long[1].name]);
});

test("reasons give moves in words and players by name", async () => {
  const { head } = await play(await newGame(), DEAL);
  await listMoves(head);
  const texts = [
    "The opponent fills line 2 with red, and scores 3 points on the wall, against 1 after 1B2.",
    "Starts the next round; after 1B2, player 2 does.",
  ];
  const reasons = texts.map((text) => ({ text, versus: "1B2", numbers: { player: 1 } }));
  const move = "“2 blue from factory 1 to line 2”";
  assert.deepEqual(reasonWords(reasons, head, ["Ada", "$& 1B2"]), [
    `$& 1B2 fills line 2 with red, and scores 3 points on the wall, against 1 after ${move}.`,
    "Starts the next round; after the other move, $& 1B2 does.",
  ]);
  assert.deepEqual(reasonWords(reasons, head, ["Bot", "You"]), [
    `You fill line 2 with red, and score 3 points on the wall, against 1 after ${move}.`,
    "Starts the next round; after the other move, you do.",
  ]);
});

test("only a proven chance is shown as certain", () => {
  const shown = (proven) => [0, 0.004, 0.5, 0.996, 1].map((each) => chanceWords(each, proven));
  assert.deepEqual(shown(false), ["<1%", "<1%", "50%", ">99%", ">99%"]);
  assert.deepEqual([shown(true)[0], shown(true)[4]], ["0%", "100%"]);
});

test("a candidate that is only solved is marked so, and not as certain", () => {
  const textOf = (part) => part.children?.map(textOf).join(" ") ?? part;
  const move = { text: "CR1", tiles: 1, color: "red", line: 0 };
  const values = { win_probability: 1, lead: 2, proven: false, solved: true };
  const candidates = [{ move, ...values, continuation: [], reasons: [] }];
  const reply = { candidates, statistics: { elapsed_ms: 0 } };
  const text = textOf(candidatesCard(reply, { game: { goal: "win" } }));
  assert.match(text, />99%† \+2.0 .* if the others play as/);
});

test("a position is found among the words of a message", async () => {
  const { position } = (await play(await newGame(), `${DEAL} 1B2`)).head;
  const { text } = await call("CheckPosition", { position });
  const link = `http://127.0.0.1:8460/#p=${text}`;
  for (const message of [
    `${link} 2 moves look good {to me}`,
    `Look (${link}). What now?`,
    `[${link}](${link})`,
    `${text}%20what%20now`,
    `${link.slice(0, 60)}\r\n${link.slice(60)}\r\nSent from my phone`,
    `${text.replaceAll("_", "\\_")} hm`,
  ]) {
    const [found, ...others] = positionsIn(message);
    const read = await call("ReadDocument", { content: btoa(found) });
    assert.deepEqual([read.position, others], [position, []], message);
  }
  assert.equal(positionsIn(`${link} or ${link.replace("BYRR", "BRRY")}?`).length, 2);
  assert.deepEqual(positionsIn(JSON.stringify({ source: link })), []);
  assert.ok(isDeal(DEAL) && !isDeal(text));
});
