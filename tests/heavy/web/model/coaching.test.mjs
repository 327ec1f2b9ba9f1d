import assert from "node:assert/strict";
import { test } from "node:test";

import { costWords } from "../../../../azul_engine/web/static/js/goals.js";
import { Settings } from "../../../../azul_engine/web/static/js/model/preferences.js";
import { Store } from "../../../../azul_engine/web/static/js/model/store.js";
import { summaryOver } from "../../../../azul_engine/web/static/js/model/summary.js";
import { Scene, spot } from "../../../../azul_engine/web/static/js/scene.js";
import { gradedWalls, WallShading } from "../../../../azul_engine/web/static/js/shading.js";
import { balanceTable, gradeTag } from "../../../../azul_engine/web/static/js/views/verdict.js";
import { MemoryStorage } from "./support.mjs";

function textOf(part) {
  return [part]
    .flat()
    .map((each) => (each.children ? textOf(each.children) : each))
    .join(" ");
}

test("the mover's empty cells are shaded by either move or the difference, and never as certain", () => {
  const wall = ["B....", ".....", ".....", ".....", "....."];
  const position = { to_move: 1, players: [{}, { wall }] };
  const chances = (...first) => [...first, ...Array(20).fill(0)];
  const walls = gradedWalls({
    best_wall_chances: chances(1, 1, 0.68, 0.5, 0),
    played_wall_chances: chances(1, 0, 0.31, 0.52, 0.2),
  });
  const store = new Store(new MemoryStorage());
  const shading = new WallShading(new Settings(store));
  const firstRow = (by) => {
    const scene = new Scene(position);
    by.apply(scene, walls, { compares: true });
    return [0, 1, 2, 3, 4].map((column) => scene.at(spot.cell(1, 0, column)).shade?.text ?? "");
  };
  assert.deepEqual(firstRow(shading), ["", "−99", "−37", "", "+20"]);
  shading.choose("after 0");
  assert.deepEqual(firstRow(shading), ["", ">99", "68", "50", "<1"]);
  shading.choose("off");
  assert.equal(firstRow(new WallShading(new Settings(store))).join(""), "");
});

test("the rounds' balances make the game's, which adds up as it is shown", () => {
  const round = (start, luck, errors, opponent_errors, result) => ({
    balance: [{ start, luck, errors, opponent_errors, result }],
  });
  const rounds = [round(0.524, 0.104, -0.2, 0.054, 0.48), round(0.5, 0.1, 0, 0.39, 0.999)];
  const shown = (phase) =>
    textOf(balanceTable(summaryOver(rounds), { names: ["Ada"], head: { position: { phase } } }));
  assert.match(
    shown("offer"),
    /Start 52% Luck \+20 Own errors −20 Opponent's errors \+44 Unexplained \+4 Now >99%/,
  );
  assert.match(shown("over"), /Result 100%/);
  assert.deepEqual(summaryOver([...rounds, { balance: [] }]).balance, []);
});

test("a doubtful grade says so, and only a proven loss is the whole chance", () => {
  const grades = [false, true, undefined].map((sure) =>
    textOf(gradeTag({ grade: "mistake", sure })),
  );
  assert.deepEqual(grades, ["mistake (doubtful)", "mistake", "mistake"]);
  const cost = (proven) => costWords({ loss: 3, win_probability_loss: 0.998, proven }, "win");
  assert.match(cost(false), / >99% /);
  assert.match(cost(true), / 100% /);
});
