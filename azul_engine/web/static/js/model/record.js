// Between a game and a game record, the format of files and of the API.

import { recordedNames } from "./seats.js";
import { PERSON } from "./strength.js";
import { dealKey, factoriesOf, keysOf, moveCount } from "./tree.js";

// A record has no field for bots, so the board notes them in `source`.
const SOURCE_PREFIX = "azul-engine board: ";
const SEAT_NOTE = /^(?:person|level ([1-9]\d?)|elo (\d{3,4}))$/;

function seatsNote(seats) {
  const noteOf = ({ level, elo }) => {
    if (level === PERSON) return "person";
    return elo ? `elo ${elo}` : `level ${level}`;
  };
  return SOURCE_PREFIX + seats.map(noteOf).join(", ");
}

/** Each seat's strength, if this board wrote the record and a bot played in it. */
export function notedStrengths({ source = "", players }) {
  if (!source.startsWith(SOURCE_PREFIX)) return undefined;
  const notes = source.slice(SOURCE_PREFIX.length).split(", ");
  const matches = notes.map((note) => SEAT_NOTE.exec(note));
  if (matches.length !== players || matches.includes(null)) return undefined;
  return matches.map(([, level = PERSON, elo]) =>
    elo ? { elo: Number(elo) } : { level: Number(level) },
  );
}

export function headerOfPosition(start) {
  const { variant, players, first_player } = start;
  return { variant, players: players.length, first_player, start };
}

export function headerOfRecord(record) {
  const { variant, players, first_player, start, id, source, termination } = record;
  const foreignSource = notedStrengths(record) ? undefined : source;
  const details = { id: id || undefined, source: foreignSource || undefined, termination };
  const resignations = record.resignations?.length ? record.resignations : undefined;
  return { variant, players, first_player, start, ...details, resignations };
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

/** The record of a game's steps from the node `from` to the node `to`. */
export function stretchRecord(game, from, to) {
  const keys = to.path.slice(from.depth).map((node) => node.key);
  const resignations = game
    .resignationsAt(to)
    .map(({ player, move }) => ({ player, move: Math.max(0, move - from.moveCount) }));
  return { ...lineRecord(from.position, keys), ...(resignations.length > 0 && { resignations }) };
}

/** The record of a game with this header that was played along `line`, without names or result. */
export function playedRecord(header, line) {
  const resignations = header.resignations?.map(({ player, move }) => ({
    player,
    move: Math.min(move, moveCount(line)),
  }));
  return { version: 1, ...header, resignations, rounds: roundsOf(keysOf(line), header.start) };
}

/** The record of the game as played, without side lines. */
export function gameRecord(game) {
  const { header, head } = game;
  const { rounds, ...about } = playedRecord(header, head.line);
  const winners = game.winnersAt(head);
  const scores = head.position.players.map((board) => board.score);
  return {
    ...about,
    source: header.source ?? (game.hasBots ? seatsNote(game.seats) : undefined),
    names: recordedNames(game.seats),
    rounds,
    ...(winners.length > 0 && { final_scores: scores, winners }),
  };
}
