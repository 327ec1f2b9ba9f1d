// A frontend that plays a whole game against two bots, from engine.proto alone.
//
// Start `azul-engine serve`, then in this folder: npm install && node frontend.mjs [HOST:PORT [RECORD]]
// Given a record, it shows that game instead.

import { randomInt } from "node:crypto";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const PROTO = new URL("../../proto/azul_engine/v1/engine.proto", import.meta.url);
const BOTS = [
  { seat: 1, level: 5 },
  { seat: 2, level: 3 },
];

// With `defaults`, zeros and empty lists are present; an unset `optional` field stays undefined.
const definition = protoLoader.loadSync(fileURLToPath(PROTO), { keepCase: true, defaults: true });
const { EngineService } = grpc.loadPackageDefinition(definition).azul_engine.v1;
const address = process.argv[2] ?? "127.0.0.1:50051";
const client = new EngineService(address, grpc.credentials.createInsecure());

function call(name, request) {
  return promisify(client[name]).call(client, request, { deadline: Date.now() + 10_000 });
}

/** A real frontend would show the position here, and wait for a click. */
function askPerson(moves) {
  return moves[randomInt(moves.length)].text;
}

function show({ position, move, player, factories }) {
  if (move) console.log(`Player ${player + 1}: ${move.text} (${move.tiles} ${move.color})`);
  else console.log(`Round ${position.round}: ${factories.join(" ")}`);
}

async function playGame() {
  const seed = randomInt(2 ** 32); // one for the whole game, so that any call can be repeated
  let turn = await call("NewGame", { players: BOTS.length + 1, seed });
  do {
    const move = turn.moves && askPerson(turn.moves);
    turn = await call("PlayTurn", { position: turn.position, move, bots: BOTS, seed });
    turn.steps.forEach(show);
  } while (turn.winners.length === 0);
  const scores = turn.position.players.map((board) => board.score).join(", ");
  const names = turn.winners.map((seat) => `player ${seat + 1}`).join(" and ");
  console.log(`Final scores: [${scores}], won by ${names}`);
}

async function showRecord(path) {
  const { record } = await call("ReadDocument", { content: await readFile(path) });
  const { steps } = await call("ReplayGame", { record });
  steps.forEach(show);
}

try {
  await (process.argv[3] ? showRecord(process.argv[3]) : playGame());
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  client.close();
}
