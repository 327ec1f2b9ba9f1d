// node every_call.mjs [SERVER]: makes each call, and some bad ones, and prints what came back.

import { readFileSync } from "node:fs";
import { createEngine, EngineError } from "azul-engine";

const engine = await createEngine({ server: process.argv[2], memory_mb: 128 });
const [responses, errors] = [[], []];

async function call(name, request) {
  const answer = engine[name[0].toLowerCase() + name.slice(1)](request);
  for await (const response of answer instanceof Promise ? [answer] : answer) {
    if (response.final !== false) responses.push([name, response]);
  }
  return responses.at(-1)[1];
}

async function fail(name, request) {
  const error = await call(name, request).catch((thrown) => thrown);
  if (!(error instanceof EngineError)) throw new Error(`${name} gave ${error}`);
  errors.push({ ...error, message: error.message });
}

const file = readFileSync("game.json", "utf8");
const search = { nodes: 5000, seed: 1, explain: true };
const { position } = await call("NewGame", { seed: 1 });
const { moves } = await call("ListMoves", { position });
await call("GetEngineInfo");
await call("CheckPosition", { position });
await call("CheckPosition", { position: { ...position, center: "Q" } });
await call("PlayMove", { position, move: moves[0].text, explain: true });
await call("BestMove", { position, ...search, memory_mb: 2 });
await call("Analyse", { position, ...search });
const content = Buffer.from(`\ufeff${file}`, "utf16le").toString("base64");
const { record } = await call("ReadDocument", { content });
const { start } = await call("ReplayGame", { record });
await call("Deal", { position: start, seed: 2 });
const firstRound = { ...record, rounds: record.rounds.slice(0, 1), final_scores: [], winners: [] };
await call("ReviewGame", { record: firstRound, nodes: 300, seed: 1 });
const four = await call("NewGame", { players: 4, variant: "gray", seed: 3 });
const bots = [0, 1, 2].map((seat) => ({ seat, level: 4 }));
await call("PlayTurn", { position: four.position, bots, seed: 3 });

const players = [position.players[0], { ...position.players[1], score: -1 }];
await fail("PlayMove", { position, move: "9B1" });
await fail("ListMoves", { position: { ...position, players } });
await fail("Analyse", { position, node: 1 });
await fail("BestMove", { position, level: 11 });
await fail("BestMove", { position: start });
await fail("ReadDocument", { content: Buffer.from("{ é", "latin1").toString("base64") });
console.log(JSON.stringify({ responses, errors }));
