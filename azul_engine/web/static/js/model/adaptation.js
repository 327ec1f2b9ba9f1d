// The bot that adapts, by the rule in docs/bots.md. It is worked out afresh from the saved results.

import { peopleAt } from "./history.js";
import { eloOf, onTheScale } from "./strength.js";

const NEWCOMER = 700;
const FIRST_STEP = 600; // large at first, to find a newcomer's level
const LEAST_STEP = 40;

function mean(values) {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** For each game against rated bots: their mean `elo`, and the share of them finished above. */
export function scoresAgainstBots(history, name) {
  return history.finishedBy(name).flatMap(({ result: { seats, ranks }, seat }) => {
    const bots = [...seats.keys()].filter((other) => eloOf(seats[other]));
    if (bots.length === 0) return [];
    return {
      elo: mean(bots.map((bot) => eloOf(seats[bot]))),
      score: mean(bots.map((bot) => (1 + Math.sign(ranks[bot] - ranks[seat])) / 2)),
    };
  });
}

export function ratingByResults(scores) {
  return scores.reduce((rating, { elo, score }, earlier) => {
    const expected = 1 / (1 + 10 ** ((elo - rating) / 400));
    return rating + Math.max(FIRST_STEP / (earlier + 2), LEAST_STEP) * (score - expected);
  }, NEWCOMER);
}

/** The `elo` that gives these people, on average, an even game. */
export function evenElo(history, names) {
  const ratings = names.map((name) => ratingByResults(scoresAgainstBots(history, name)));
  return onTheScale(ratings.length > 0 ? mean(ratings) : NEWCOMER);
}

/** Copies of the seats, with each bot that adapts set for the people among them. */
export function adapted(history, seats) {
  const elo = evenElo(history, peopleAt(seats));
  return seats.map((seat) => (seat.adapts ? { ...seat, elo } : { ...seat }));
}
