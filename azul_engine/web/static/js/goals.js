// What a player can play for, and how a move's value and loss read under each goal.

import { chanceWords, signed } from "./words.js";

export const DEFAULT_GOAL = "win";

const TITLES = { win: "The win", place: "The best place", points: "The most points" };

/** [goal, title] of each that differs from the others. Between two, the best place is the win. */
export function goalsFor(players) {
  return Object.entries(TITLES).filter(([goal]) => players > 2 || goal !== "place");
}

/** `goal` if it is offered for so many players, and otherwise the default. */
export function offeredGoal(goal, players) {
  return goalsFor(players).some(([each]) => each === goal) ? goal : DEFAULT_GOAL;
}

/** A candidate's value in a few words. */
export function valueWords({ win_probability, proven, placing, lead }, goal) {
  if (goal === "place") return `finishes above ${chanceWords(placing, false)} of the others`;
  if (goal === "points") return `${signed(lead, 1)} points in the end`;
  return `wins ${chanceWords(win_probability, proven)}`;
}

/** What a GradedMove lost of the chance that the goal is about. */
export function chanceLost({ win_probability_loss, placing_loss }, goal) {
  return { win: win_probability_loss, place: placing_loss, points: 0 }[goal];
}

export function costWords(graded, goal) {
  const chance = { win: "win probability", place: "placing" }[goal];
  const share = chanceWords(chanceLost(graded, goal), graded.proven && goal === "win");
  const also = chance ? ` and ${share} of ${chance}` : "";
  return `It cost ${graded.loss.toFixed(1)} points${also}.`;
}
