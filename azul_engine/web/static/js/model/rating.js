// Ratings from the moves alone. Reviews give RatingEvidence, which pools over rounds and games.

import { onTheScale } from "./strength.js";

export const RECENT_GAMES = 10; // a rating rests on this many, so that it follows a learner
const MAX_ERROR = 800; // with more, the interval is nearly the whole scale
const FEWEST_TO_COMPARE = 2; // games on each side

/** Nothing if there is no piece. */
export function pooled(pieces) {
  const found = pieces.filter(Boolean);
  if (found.length === 0) return undefined;
  const weight = found.reduce((sum, piece) => sum + piece.weight, 0);
  const mean = found.reduce((sum, piece) => sum + piece.weight * piece.mean, 0) / weight;
  return { mean, weight, style_error: Math.max(...found.map((piece) => piece.style_error)) };
}

/** { elo, error }, where the error is half a 95% interval. Nothing for too little evidence. */
export function ratingOf(pieces) {
  const evidence = pooled(pieces);
  const error = evidence && Math.sqrt(1 / evidence.weight + evidence.style_error ** 2);
  return error <= MAX_ERROR ? { elo: onTheScale(evidence.mean), error } : undefined;
}

/** After each game, oldest first: the rating of it `alone`, and of the `recent` games up to it. */
export function trendOf(pieces) {
  return pieces.map((piece, at) => ({
    alone: onTheScale(piece.mean),
    recent: ratingOf(pieces.slice(0, at + 1).slice(-RECENT_GAMES)),
  }));
}

/** The latest `games` against as many before them. A player's style is the same in both. */
export function changeOf(pieces) {
  const games = Math.min(RECENT_GAMES, Math.floor(pieces.length / 2));
  if (games < FEWEST_TO_COMPARE) return undefined;
  const [before, since] = [pieces.slice(-2 * games, -games), pieces.slice(-games)].map(pooled);
  const gain = onTheScale(since.mean) - onTheScale(before.mean);
  return { games, gain, isClear: Math.abs(gain) > Math.sqrt(1 / before.weight + 1 / since.weight) };
}
