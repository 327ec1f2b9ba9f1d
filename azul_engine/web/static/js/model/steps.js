// Grows a game's tree. Every position in it comes from these calls.

import { call, Refusal } from "../api.js";
import { Game } from "./game.js";
import {
  headerOfPosition,
  headerOfRecord,
  lineRecord,
  notedStrengths,
  stretchRecord,
} from "./record.js";
import { isStrength, PERSON } from "./strength.js";
import { factoriesOf, keysOf } from "./tree.js";

/** One step of a turn, so that each move is on the board before the next bot starts to think. */
async function playStep(node, request, signal) {
  const turn = await call(
    "PlayTurn",
    { position: node.position, max_steps: 1, ...request },
    signal,
  );
  const child = node.add(turn.steps[0]);
  child.legalMoves = turn.moves;
  return child;
}

export async function playMove(node, text) {
  return node.child(text) ?? playStep(node, { move: text });
}

/** `options` are the search options of the bot that is to move. */
export function playBot(node, options, seed, signal) {
  return playStep(node, { bots: [{ seat: node.position.to_move, ...options }], seed }, signal);
}

/** Without a seed, the deal is random. */
export function dealFromBag(node, seed, signal) {
  return playStep(node, { seed }, signal);
}

export async function dealGiven(node, factories) {
  return node.add(await call("Deal", { position: node.position, factories }));
}

export async function listMoves(node, signal) {
  if (node.legalMoves) return;
  const { moves, winners } = await call("ListMoves", { position: node.position }, signal);
  Object.assign(node, { legalMoves: moves, winners });
}

/** A position does not say who has left, so then the winners come from the record. */
export function winnersJob(game, node) {
  const isDue = node.position.phase === "over" && game.resignationsAt(node).length > 0;
  const run = async (signal) => {
    const record = stretchRecord(game, game.root, node);
    node.stayingWinners = (await call("ReplayGame", { record }, signal)).winners;
  };
  return isDue && !node.stayingWinners && { key: ["winners", node], run };
}

function addSteps(node, steps) {
  return steps.reduce((end, step) => end.add(step), node);
}

/** The end of the steps with these keys, from `node`. At most one call fetches those it lacks. */
export async function playLine(node, keys) {
  const known = node.follow(keys);
  const rest = keys.slice(known.depth - node.depth);
  if (rest.length === 0) return known;
  const { steps } = await call("ReplayGame", { record: lineRecord(known.position, rest) });
  return addSteps(known, steps);
}

/** Adds a line from `node`, and puts the cursor after `count` of its steps unless it has moved. */
export async function visitLine(game, node, keys, count) {
  const { cursor } = game;
  const end = await playLine(node, keys);
  if (game.cursor !== cursor) return;
  game.visited = end;
  game.goTo(node.follow(keys.slice(0, count)));
}

export async function playLines(game, lines) {
  for (const line of lines) await playLine(game.root, keysOf(line));
}

/** Plays `keys` from `node` for as long as they are legal, and gives the node reached. */
export async function playWhileLegal(node, keys) {
  let end = node;
  try {
    for (const key of keys) {
      const factories = factoriesOf(key);
      end = await (factories ? dealGiven(end, factories) : playMove(end, key));
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return end;
}

/** A game with no step yet. `options` are those of Game. */
export async function emptyGame(header, options) {
  const { variant, players, first_player, start } = header;
  const record = { variant, players, first_player, start, rounds: [] };
  return new Game(header, (await call("ReplayGame", { record })).start, options);
}

export function gameFromPosition(position, options) {
  return new Game(headerOfPosition(position), position, options);
}

/** `levels` are the bots' levels that the server offers. */
export async function gameFromRecord(record, levels) {
  const { start, steps } = await call("ReplayGame", { record });
  const noted = notedStrengths(record) ?? [];
  const isOffered = (bot) => bot && isStrength(bot) && (bot.elo || levels.includes(bot.level));
  const seats = start.players.map((_, seat) => ({
    ...(isOffered(noted[seat]) ? noted[seat] : { level: PERSON }),
    name: record.names?.[seat],
  }));
  const game = new Game(headerOfRecord(record), start, { seats });
  game.moveHead(addSteps(game.root, steps));
  return game;
}
