// Between a game and a game record, the format of files and of the API.

import { PERSON } from "./game.js";
import { dealKey, factoriesOf } from "./tree.js";

// A record has no field for bots, so the board notes them in `source`.
const SOURCE_PREFIX = "azul-engine board: ";
const SEAT_NOTE = /^(?:person|level ([1-9]\d?))$/;

function seatsNote(seats) {
  const notes = seats.map(({ level }) => (level === PERSON ? "person" : `level ${level}`));
  return SOURCE_PREFIX + notes.join(", ");
}

/** Each seat's level, if this board wrote the record and a bot played in it. */
export function notedLevels({ source = "", players }) {
  if (!source.startsWith(SOURCE_PREFIX)) return undefined;
  const notes = source.slice(SOURCE_PREFIX.length).split(", ");
  const matches = notes.map((note) => SEAT_NOTE.exec(note));
  if (matches.length !== players || matches.includes(null)) return undefined;
  return matches.map(([, level]) => Number(level ?? PERSON));
}

export function headerOfPosition(start) {
  const { variant, players, first_player } = start;
  return { variant, players: players.length, first_player, start };
}

export function headerOfRecord(record) {
  const { variant, players, first_player, start, id, source, termination } = record;
  const foreignSource = notedLevels(record) ? undefined : source;
  const details = { id: id || undefined, source: foreignSource || undefined, termination };
  return { variant, players, first_player, start, ...details };
}

export function keysOfRecord({ rounds }) {
  return rounds.flatMap(({ factories, moves }) =>
    factories?.length ? [dealKey(factories), ...moves] : moves,
  );
}

function roundsOf(keys, start) {
  const isDealt = start && start.phase !== "deal" && start.phase !== "over";
  const rounds = isDealt ? [{ moves: [] }] : [];
  for (const key of keys) {
    const factories = factoriesOf(key);
    if (factories) rounds.push({ factories, moves: [] });
    else if (rounds.length === 0)
      rounds.push({ moves: [key] }); // for the server to refuse
    else rounds.at(-1).moves.push(key);
  }
  return rounds;
}

/** The record of the steps with these keys, played from the position `start`. */
export function lineRecord(start, keys) {
  return { start, rounds: roundsOf(keys, start) };
}

/** The record of the game as played, without side lines. */
export function gameRecord(game) {
  const { header, head } = game;
  const keys = head.path.map((node) => node.key);
  const winners = game.winnersAt(head);
  const scores = head.position.players.map((board) => board.score);
  return {
    version: 1,
    ...header,
    source: header.source ?? (game.hasBots ? seatsNote(game.seats) : undefined),
    names: game.names,
    rounds: roundsOf(keys, header.start),
    ...(winners.length > 0 && { final_scores: scores, winners }),
  };
}
