import assert from "node:assert/strict";
import { test } from "node:test";

import { Retries } from "../../../../azul_engine/web/static/js/model/retries.js";
import { Review, worstOf } from "../../../../azul_engine/web/static/js/model/review.js";
import { gameFromRecord } from "../../../../azul_engine/web/static/js/model/steps.js";
import { Store } from "../../../../azul_engine/web/static/js/model/store.js";
import {
  conformanceRecord,
  DEAL,
  fileText,
  LEVELS,
  MemoryStorage,
  newGame,
  play,
  reviewRounds,
  tab,
} from "./support.mjs";

/** Two rounds, and the deal of the third. */
function shortGame() {
  const { players, first_player, rounds } = conformanceRecord(2);
  const begun = [...rounds.slice(0, 2), { factories: rounds[2].factories, moves: [] }];
  return gameFromRecord({ variant: "standard", players, first_player, rounds: begun }, LEVELS);
}

test("a review goes on after a reload, and sums up all its rounds", async () => {
  const [game, store] = [await shortGame(), new Store(new MemoryStorage())];
  const first = Object.assign(new Review(game, store), { timeMs: 1 });
  await reviewRounds(first, 1);
  const review = new Review(game, store);
  assert.ok(review.progress > 0.3 && !review.summary);
  assert.deepEqual(await reviewRounds(review), [2, 3]);
  assert.deepEqual(review.gradeOf(game.moves[0]), first.gradeOf(game.moves[0]));

  const grades = game.moves.map((node) => review.gradeOf(node));
  assert.deepEqual(
    grades.map(({ index, played }) => [index, played]),
    game.moves.map(({ key }, index) => [index, key]),
  );
  const chosen = grades.filter(({ player, grade }) => player === 1 && grade !== "forced");
  const { mean_loss, grades: counts, luck } = review.summary.players[1];
  const lost = chosen.reduce((sum, { loss }) => sum + loss, 0);
  assert.ok(lost > 0 && Math.abs(mean_loss - lost / chosen.length) < 1e-6);
  assert.equal(counts.best, chosen.filter(({ grade }) => grade === "best").length);
  const rounds = store.read(review.name).parts.map(({ summary }) => summary.deals);
  assert.deepEqual(
    rounds.flat().map(({ round }) => round),
    [1, 2, 3],
  );
  assert.equal(
    luck,
    rounds.flat().reduce((sum, deal) => sum + deal.luck[1], 0),
  );
});

test("another depth goes on from where the review was, and the first is not lost", async () => {
  const game = await shortGame();
  const review = Object.assign(new Review(game, new Store(new MemoryStorage())), { timeMs: 1 });
  await reviewRounds(review, 1);
  const graded = review.gradeOf(game.moves[0]);
  review.timeMs = 2;
  assert.equal(review.gradeOf(game.moves[0]), graded);
  assert.deepEqual(await reviewRounds(review), [2, 3, 1]);
  assert.notEqual(review.gradeOf(game.moves[0]), graded);
  review.timeMs = 1;
  assert.equal(review.gradeOf(game.moves[0]), graded);
  assert.deepEqual(await reviewRounds(review), [2, 3]);
});

test("each goal has a review of its own, and the game keeps its goal", async () => {
  const library = tab(new MemoryStorage());
  const game = await gameFromRecord(
    {
      ...conformanceRecord(3),
      final_scores: [],
      winners: [],
      rounds: conformanceRecord(3).rounds.slice(0, 1),
    },
    LEVELS,
  );
  const review = Object.assign(new Review(game, library.store), { timeMs: 1 });
  await reviewRounds(review);
  const forTheWin = review.gradeOf(game.moves[0]);
  game.goal = "place";
  assert.deepEqual([review.gradeOf(game.moves[0]), review.summary], [undefined, undefined]);
  assert.deepEqual(await reviewRounds(review), [1]);
  library.save(game);
  const reopened = await library.open(game.id);
  const kept = new Review(reopened, library.store);
  assert.deepEqual(kept.gradeOf(reopened.moves[0]), review.gradeOf(game.moves[0]));
  reopened.goal = "win";
  assert.deepEqual([kept.gradeOf(reopened.moves[0]), await reviewRounds(kept)], [forTheWin, []]);
});

for (const version of [1, 2]) {
  test(`a review of format version ${version} opens, and is not made again`, async () => {
    const text = fileText(`tests/samples/board_review_v${version}.json`);
    const library = tab(
      new MemoryStorage([
        ["azul-engine.games.a", fileText("tests/samples/board_storage_v2.json")],
        ["azul-engine.cache.review.a", text],
      ]),
    );
    const game = await library.open("a");
    const review = new Review(game, library.store);
    const { moves, summary } = JSON.parse(text).parts?.[0] ?? JSON.parse(text);
    assert.deepEqual(
      game.moves.map((node) => review.gradeOf(node)),
      moves.map((move) => ({ solved: false, ...move })),
    );
    assert.equal(review.summary.players[1].mean_loss, summary.players[1].mean_loss);
    assert.deepEqual([review.timeMs, await reviewRounds(review)], [20, []]);
  });
}

test("the worst mistake is the gravest, and then the dearest", () => {
  const move = (grade, win_probability_loss, loss) => ({ grade, win_probability_loss, loss });
  const moves = [move("mistake", 0.19, 2), move("blunder", 0, 9), move("blunder", 0, 12)];
  assert.equal(worstOf(moves, "win"), moves[2]);
  const rivals = [
    { ...moves[2], placing_loss: 0 },
    { ...move("blunder", 0.3, 1), placing_loss: 0 },
    { ...moves[1], placing_loss: 0.3 },
  ];
  assert.deepEqual(
    ["points", "win", "place"].map((goal) => worstOf(rivals, goal)),
    rivals,
  );
  assert.equal(worstOf([move("inaccuracy", 0.06, 1)], "win"), undefined);
});

test("retries keep their place and their tally with the game", async () => {
  const library = tab(new MemoryStorage());
  const game = await play(await newGame(), `${DEAL} 1B2 3R2 2Y1 4Y1 5R3`);
  const retries = new Retries(game, game.moves);
  const events = [["solved"], ["missed", "solved"], ["shown", "skipped"], ["skipped"], ["missed"]];
  events.forEach((each, at) => each.forEach((event) => retries.note(game.moves[at], event)));
  library.save(game);
  const reopened = await library.open(game.id);
  const resumed = new Retries(reopened, reopened.moves);
  assert.deepEqual([resumed.next.key, resumed.solved], ["5R3", 2]);
  assert.equal(
    resumed.tally,
    "1 solved at once, 1 solved after a miss, 1 shown, 1 skipped, 1 to go",
  );
  new Retries(reopened, reopened.moves.slice(1)).forget();
  assert.equal(resumed.tally, "1 solved at once, 4 to go");
});
