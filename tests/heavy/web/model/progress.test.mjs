import assert from "node:assert/strict";
import { test } from "node:test";

import {
  adapted,
  evenElo,
  scoresAgainstBots,
} from "../../../../azul_engine/web/static/js/model/adaptation.js";
import { archiveOf, importArchive } from "../../../../azul_engine/web/static/js/model/archive.js";
import {
  noteResults,
  reviewSaved,
  unreviewed,
} from "../../../../azul_engine/web/static/js/model/backlog.js";
import { Drills, noteTry } from "../../../../azul_engine/web/static/js/model/drills.js";
import { History } from "../../../../azul_engine/web/static/js/model/history.js";
import { takeNotes } from "../../../../azul_engine/web/static/js/model/notes.js";
import { changeOf, ratingOf, trendOf } from "../../../../azul_engine/web/static/js/model/rating.js";
import { Review } from "../../../../azul_engine/web/static/js/model/review.js";
import { gameFromRecord } from "../../../../azul_engine/web/static/js/model/steps.js";
import { conformanceRecord, fileText, LEVELS, MemoryStorage, tab } from "./support.mjs";

const DAY_MS = 86_400_000;
const SAMPLE = fileText("tests/samples/board_storage_v3.json");
const RECORD = conformanceRecord(2);
const [WINNER] = RECORD.winners;

async function finished(library, winner, loser) {
  const game = await gameFromRecord(RECORD, LEVELS);
  game.seats = WINNER === 0 ? [winner, loser] : [loser, winner];
  library.save(game);
  return game;
}

function withSample(text = SAMPLE) {
  return tab(new MemoryStorage([["azul-engine.games.a", text]]));
}

function drillsOf(library, now) {
  return new Drills(new History(library).of("ada"), now);
}

test("the bot follows each person's own results, in games from before they were noted", async () => {
  const library = tab(new MemoryStorage());
  await finished(library, { level: 0 }, { elo: 700, adapts: true });
  const lost = await finished(library, { level: 1 }, { level: 0, name: "Ada" });
  await finished(library, { level: 10 }, { level: 0 });
  await noteResults(library);
  const elos = () => ["You", "ADA", "Bo"].map((name) => evenElo(new History(library), [name]));
  assert.deepEqual(elos(), [850, 571, 700]);
  const seats = [{ level: 0 }, { adapts: true }, { elo: 2000 }];
  assert.deepEqual(
    adapted(new History(library), seats).map(({ elo }) => elo),
    [undefined, 850, 2000],
  );
  library.setBinned(lost.id, true);
  assert.deepEqual(elos(), [850, 700, 700]);
});

test("neither an undo, a change of seats nor a branch takes a loss back or counts it twice", async () => {
  const library = tab(new MemoryStorage());
  const game = await finished(library, { elo: 900 }, { level: 0 });
  const end = game.head;
  const keep = (each) => (library.save(each), takeNotes(library, each));
  keep(game);
  keep(game.forkAt(end));
  game.moveHead(game.undoTarget);
  game.seats = game.seats.toReversed();
  keep(game);
  game.moveHead(end);
  keep(game);
  assert.deepEqual(scoresAgainstBots(new History(library), "You"), [{ elo: 900, score: 0 }]);
});

test("among four, the score is the share of the bots finished above", async () => {
  const [library, record] = [tab(new MemoryStorage()), conformanceRecord(4)];
  const game = await gameFromRecord(record, LEVELS);
  const scores = record.final_scores;
  const second = scores.indexOf(scores.toSorted((a, b) => b - a)[1]);
  assert.equal(new Set(scores).size, 4);
  game.seats = scores.map((_, seat) => (seat === second ? { level: 0 } : { elo: 600 }));
  library.save(game);
  takeNotes(library, game);
  assert.deepEqual(scoresAgainstBots(new History(library), "You"), [{ elo: 600, score: 2 / 3 }]);
});

test("a game is reviewed unopened, and its rating and drills outlast the review", async () => {
  const library = tab(new MemoryStorage());
  const game = await finished(library, { elo: 900 }, { level: 0, name: "Ada" });
  new Review(game, library.store).timeMs = 8;
  const waiting = () => unreviewed(new History(library).of("Ada")).map(({ id }) => id);
  assert.deepEqual(waiting(), [game.id]);
  await reviewSaved(library, game.id, new AbortController().signal, () => {});
  const review = new Review(game, library.store);
  const { players, balance } = review.summary;
  const [mistakes, evidence] = [
    review.sureMistakes(1 - WINNER),
    players[1 - WINNER].rating_evidence,
  ];
  assert.deepEqual([balance[WINNER].result, balance[1 - WINNER].result], [1, 0]);
  library.store.remove(review.name);

  assert.deepEqual([waiting(), new History(library).evidenceOf("Ada")], [[], [evidence]]);
  const { due } = drillsOf(library);
  assert.equal(due.length, 5);
  for (const { line } of due) assert.ok(mistakes.includes(game.find(line)));
  game.helps = 3;
  library.save(game);
  assert.deepEqual(new History(library).evidenceOf("Ada"), []);
});

test("a doubtful mistake is no drill", async () => {
  const library = withSample(JSON.stringify({ ...JSON.parse(SAMPLE), findings: undefined }));
  const game = await library.open("a");
  const { mistakes } = JSON.parse(SAMPLE).findings;
  const moves = mistakes.map((graded, at) => ({ ...graded, sure: at > 0 }));
  const player = { moves: 0, grades: {} };
  const part = { from: "", to: game.head.line, goal: "win", time_ms: 0, seed: 1, moves };
  const parts = [{ ...part, summary: { players: [player, player] } }];
  library.store.write("cache.review.a", { version: 2, time_ms: 0, parts });
  const review = new Review(game, library.store);
  takeNotes(library, game, review);
  assert.deepEqual(library.read("a").findings.mistakes, moves.slice(1));
  assert.deepEqual(
    [review.mistakes().length, review.sureMistakes().length],
    [moves.length, moves.length - 1],
  );
});

test("a failed drill comes back at once, after a day and after a week", () => {
  const library = withSample(JSON.stringify({ ...JSON.parse(SAMPLE), drills: undefined }));
  const [first, second] = drillsOf(library, 0).due;
  const { updated } = library.read("a");
  const due = (day) => drillsOf(library, day * DAY_MS).due.map(({ key }) => key);
  const solve = (day) =>
    noteTry(library, drillsOf(library, day * DAY_MS).due[0], true, day * DAY_MS);
  noteTry(library, second, false, 0);
  assert.deepEqual(due(0), [second.key, first.key]);
  noteTry(library, first, true, 0);
  solve(0);
  assert.deepEqual([due(0.5), due(1)], [[], [second.key]]);
  solve(1);
  assert.deepEqual([due(7), due(8)], [[], [second.key]]);
  solve(8);
  assert.deepEqual([due(999), drillsOf(library).learnt.length], [[], 2]);
  assert.equal(library.read("a").updated, updated);
});

test("an export carries the notes, and an import keeps each drill's latest try", async () => {
  const [here, there] = [withSample(), tab(new MemoryStorage())];
  const send = (from, to) => importArchive(to, JSON.stringify(archiveOf(from)));
  await send(here, there);
  assert.deepEqual(there.read("a"), JSON.parse(SAMPLE));
  const later = JSON.parse(SAMPLE).updated + 9 * DAY_MS;
  noteTry(here, drillsOf(here, later).due[0], true, later);
  noteTry(there, drillsOf(there, later).due[1], false, later);
  assert.equal((await send(here, there)).updated, 1);
  await send(there, here);
  assert.deepEqual(here.read("a"), there.read("a"));
  assert.deepEqual(
    Object.values(here.read("a").drills).map(({ step }) => step),
    [1, 0],
  );
  assert.equal((await send(here, there)).known, 1);
});

test("the sample of format version 3 opens whole, and a damaged note is passed over", async () => {
  const library = withSample();
  const game = await library.open("a");
  library.restore(game);
  assert.deepEqual({ ...library.read("a"), updated: 0 }, { ...JSON.parse(SAMPLE), updated: 0 });
  assert.equal(new History(library).evidenceOf("Ada").length, 1);
  for (const damage of [7, "x", [], { mistakes: [null], seats: [], x: null }]) {
    const notes = { result: damage, findings: damage, drills: damage };
    const history = new History(withSample(JSON.stringify({ ...JSON.parse(SAMPLE), ...notes })));
    assert.deepEqual([evenElo(history, ["Ada"]), new Drills(history.of("Ada")).due], [700, []]);
    assert.equal(unreviewed(history.of("Ada")).length, 1);
  }
});

test("a rating rests on the last ten games, and only a clear change is called one", () => {
  const games = (count, mean) => Array(count).fill({ mean, weight: 1 / 300 ** 2, style_error: 40 });
  const rising = [...games(10, 800), ...games(10, 1100)];
  const { elo, error } = trendOf(rising).at(-1).recent;
  assert.deepEqual([elo, Math.round(error)], [1100, 103]);
  assert.deepEqual(changeOf(rising), { games: 10, gain: 300, isClear: true });
  assert.deepEqual(changeOf(rising.slice(8, 12)), { games: 2, gain: 300, isClear: false });
  assert.equal(ratingOf([{ mean: 900, weight: 1e-6, style_error: 0 }]), undefined);
});
