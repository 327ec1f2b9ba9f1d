// A game in the form in which it is stored.

import { headerOfRecord, keysOfRecord } from "./record.js";
import { isSeat, recordedNames } from "./seats.js";
import { moveCount } from "./tree.js";

export const VERSION = 3;

export function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

function isText(value) {
  return typeof value === "string";
}

function isListOf(value, isItem) {
  return Array.isArray(value) && value.every(isItem);
}

/** Why a stored value is no saved game, if it is not. */
export function problemOf(saved) {
  if (saved?.version > VERSION) {
    return `it is in format version ${saved.version}, and this board reads up to ${VERSION}`;
  }
  const { version, header, lines, played, seats, typed_deals } = saved ?? {};
  const isWhole =
    version === VERSION &&
    isListOf(lines, isText) &&
    [played?.head, played?.reached].every(isText) &&
    isListOf(seats, isSeat) &&
    seats.length === header?.players &&
    isListOf(header.resignations ?? [], Boolean) &&
    typed_deals &&
    Object.values(typed_deals).every((factories) => isListOf(factories, isText));
  return isWhole ? undefined : "it is damaged";
}

export function fromVersion1({ record, seats, real_deals, seed }) {
  const line = keysOfRecord(record).join(" ");
  const played = { head: line, reached: line, over: Boolean(record.winners || record.termination) };
  const header = headerOfRecord(record);
  return { header, lines: [line], played, seats, real_deals, typed_deals: {}, seed };
}

/** Version 2 lacks only fields that may be absent. */
export function upgraded(stored) {
  const saved = stored?.version === 2 ? { ...stored, version: VERSION } : stored;
  return problemOf(saved) ? stored : withResignations(saved);
}

/** A resignation among three or four was once stored as the end of everybody's game. */
function withResignations(saved) {
  const { termination, ...header } = saved.header;
  if (termination?.cause !== "resignation" || header.players === 2) return saved;
  const resignations = [{ player: termination.player ?? 0, move: moveCount(saved.played.head) }];
  return {
    ...saved,
    header: { ...header, resignations },
    played: { ...saved.played, over: false },
  };
}

/** Whether a loaded game is a stored one as far as both go. Who moves for a seat does not count. */
export function isSameGame(loaded, stored) {
  const identity = ({ header }) =>
    ["variant", "players", "first_player", "start", "id", "source"].map((field) => header[field]);
  const [shorter, longer] = [loaded, stored].map(({ played }) => played.head).sort();
  const isNamed = loaded.seats.some((seat) => seat.name);
  return (
    same(identity(loaded), identity(stored)) &&
    (shorter === ""
      ? Boolean(loaded.header.start) || !longer
      : `${longer} `.startsWith(`${shorter} `)) &&
    (!isNamed || same(recordedNames(loaded.seats), recordedNames(stored.seats)))
  );
}

export function endsAlike(one, other) {
  const end = ({ header, played }) => [played.head, header.termination, header.resignations];
  return same(end(one), end(other));
}
