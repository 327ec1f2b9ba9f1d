// Who moves for a seat: a person is { level: PERSON }, and a bot { level } or { elo, adapts }.

export const PERSON = 0;
export const FULL_STRENGTH = 10; // the one level that is off the rating scale
export const MIN_ELO = 300;
export const MAX_ELO = 2200;
export const DEFAULT_BOT = { elo: 1300 };

const LEVEL_ELOS = [750, 920, 1140, 1310, 1470, 1660, 1840, 2030, 2200]; // from level 1

export function isStrength({ level, elo }) {
  if (elo === undefined) return Number.isInteger(level);
  return level === undefined && Number.isInteger(elo) && MIN_ELO <= elo && elo <= MAX_ELO;
}

export function setStrength(seat, { level, elo, adapts }) {
  Object.assign(seat, { level, elo, adapts });
}

/** Nothing for a person, or at full strength. */
export function eloOf({ level, elo }) {
  return elo ?? LEVEL_ELOS[level - 1];
}

export function onTheScale(rating) {
  return Math.min(Math.max(Math.round(rating), MIN_ELO), MAX_ELO);
}

/** Empty for a person. */
export function strengthWords({ level, elo }) {
  if (elo) return `rated ${elo}`;
  return { [PERSON]: "", [FULL_STRENGTH]: "full strength" }[level] ?? `level ${level}`;
}
