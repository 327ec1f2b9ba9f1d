// What a saved game keeps for its players' progress. Unlike its review, these are never dropped.
//
//   result    { at, seats, ranks }: how it first ended, so that an undo takes no loss back
//   findings  { line, goal, time_ms, ratings, mistakes }: from the review of that line
//   drills    by mistake, { at, step }: when it was last tried, and how far it is learnt

import { isMistake, severityOrder, thoroughness } from "./review.js";
import { isSeat } from "./seats.js";
import { PERSON } from "./strength.js";
import { moveCount } from "./tree.js";

const MISTAKES_KEPT = 5; // a player's worst in each game

function isResult({ at, seats, ranks }, players) {
  return (
    Number.isFinite(at) &&
    [seats, ranks].every((list) => list.length === players) &&
    seats.every(isSeat) &&
    ranks.every(Number.isFinite)
  );
}

function areFindings({ line, ratings, mistakes }, players) {
  const isEvidence = ({ mean, weight, style_error }) =>
    [mean, weight, style_error].every(Number.isFinite) && weight > 0;
  const isGraded = ({ index, player, loss, continuation, refutation, reasons }) =>
    [index, player, loss].every(Number.isFinite) &&
    index < moveCount(line) &&
    [continuation, refutation].every(Array.isArray) &&
    reasons.every(({ text, numbers }) => text.length > 0 && numbers);
  return (
    ratings.length === players &&
    ratings.filter(Boolean).every(isEvidence) &&
    mistakes.every(isGraded)
  );
}

function areDrills(drills) {
  return Object.values(drills).every(({ at, step }) => [at, step].every(Number.isInteger));
}

/** A note that is damaged counts as absent, and so is made again. */
export function notesOf(saved) {
  const ifSound = (note, isSound) => {
    try {
      return note && isSound(note, saved.seats.length) ? note : undefined;
    } catch {
      return undefined;
    }
  };
  return {
    result: ifSound(saved.result, isResult),
    findings: ifSound(saved.findings, areFindings),
    drills: ifSound(saved.drills, areDrills),
  };
}

/** The notes of one game from two browsers: its first result, and each drill's latest try. */
export function mergedNotes(latest, other) {
  const both = [latest, other].map(notesOf);
  const [result] = both.flatMap((notes) => notes.result ?? []).sort((a, b) => a.at - b.at);
  const findings = both.flatMap((notes) => notes.findings ?? []);
  const tries = both.flatMap(({ drills = {} }) => Object.entries(drills));
  const lastTry = (key) =>
    tries.filter(([each]) => each === key).sort(([, a], [, b]) => b.at - a.at)[0];
  return {
    result,
    findings: findings.find(({ line }) => line === latest.played.head) ?? findings[0],
    drills: tries.length > 0 ? Object.fromEntries(tries.map(([key]) => lastTry(key))) : undefined,
  };
}

/** By seat, how many finished above it. A winner is above all others, and who left is below. */
function ranksOf(game, winners) {
  const left = game.resignationsAt(game.head).map(({ player }) => player);
  const merits = game.head.position.players.map(({ score }, seat) => {
    if (winners.includes(seat)) return Infinity;
    return left.includes(seat) ? -Infinity : score;
  });
  return merits.map((own) => merits.filter((merit) => merit > own).length);
}

function resultOf(game, saved) {
  const winners = game.winnersAt(game.head);
  if (notesOf(saved).result || winners.length === 0) return undefined;
  return { at: saved.updated, seats: game.seats, ranks: ranksOf(game, winners) };
}

function findingsOf(game, saved, review) {
  const [{ goal, head, seats }, kept] = [game, notesOf(saved).findings];
  const isKept =
    kept?.line === head.line &&
    kept.goal === goal &&
    thoroughness(kept.time_ms) >= thoroughness(review.timeMs);
  const summary = !isKept && !review.isOutdated && review.summary;
  if (!summary) return undefined;
  const errors = game.moves.map((node) => review.gradeOf(node)).filter((each) => each?.sure);
  const worstOfSeat = ({ level }, seat) =>
    errors
      .filter((graded) => level === PERSON && graded.player === seat && isMistake(graded))
      .sort(severityOrder(goal))
      .slice(0, MISTAKES_KEPT);
  return {
    line: head.line,
    goal,
    time_ms: review.timeMs,
    ratings: summary.players.map((player) => player.rating_evidence ?? null),
    mistakes: seats.flatMap(worstOfSeat),
  };
}

/** Notes what is newly known of an open game. A tab that is behind notes nothing. */
export function takeNotes(library, game, review) {
  const { id, saved } = library.homeOf(game.id);
  const isCurrent =
    saved?.played.head === game.head.line && (saved.goal ?? game.goal) === game.goal;
  if (!isCurrent || !game.hasPeople) return;
  const result = resultOf(game, saved);
  if (result) library.annotate(id, { result });
  const findings = review && findingsOf(game, saved, review);
  if (findings) library.annotate(id, { findings });
}
