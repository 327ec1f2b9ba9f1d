// A game's summary, from the ReviewSummary of each of its rounds.

import { pooled } from "./rating.js";

function sum(items, valueOf) {
  return items.reduce((total, each) => total + valueOf(each), 0);
}

function playerOver(rounds) {
  const moves = sum(rounds, (each) => each.moves);
  const counts = Object.keys(rounds[0].grades).map((grade) => [
    grade,
    sum(rounds, (each) => each.grades[grade]),
  ]);
  return {
    moves,
    mean_loss: moves && sum(rounds, (each) => each.mean_loss * each.moves) / moves,
    luck: sum(rounds, (each) => each.luck),
    luck_error: Math.hypot(...rounds.map((each) => each.luck_error)),
    grades: Object.fromEntries(counts),
    rating_evidence: pooled(rounds.map((each) => each.rating_evidence)),
  };
}

function balanceOver(rounds) {
  const [{ start }, { result }] = [rounds[0], rounds.at(-1)];
  const [luck, errors, opponent_errors] = ["luck", "errors", "opponent_errors"].map((term) =>
    sum(rounds, (each) => each[term]),
  );
  const unexplained = result - start - luck - errors - opponent_errors;
  return { start, luck, errors, opponent_errors, unexplained, result };
}

/** { players, balance }, by seat. If any round has no balance, the game's is empty. */
export function summaryOver(rounds) {
  const bySeat = (field, over) =>
    rounds.every((round) => round[field]?.length > 0)
      ? rounds[0][field].map((_, seat) => over(rounds.map((round) => round[field][seat])))
      : [];
  return { players: bySeat("players", playerOver), balance: bySeat("balance", balanceOver) };
}
