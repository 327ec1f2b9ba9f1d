// A frontend that plays a whole game between bots, from engine.proto alone.
//
// Start `azul-engine serve`, then in this folder: npm install && node frontend.mjs [HOST:PORT]

import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import grpc from "@grpc/grpc-js";
import protoLoader from "@grpc/proto-loader";

const PROTO = new URL("../../proto/azul_engine/v1/engine.proto", import.meta.url);
const LEVELS = [5, 3, 1]; // one for each seat

// With `defaults`, zeros and empty lists are present; an unset `optional` field stays undefined.
const definition = protoLoader.loadSync(fileURLToPath(PROTO), { keepCase: true, defaults: true });
const { EngineService } = grpc.loadPackageDefinition(definition).azul_engine.v1;
const address = process.argv[2] ?? "127.0.0.1:50051";
const client = new EngineService(address, grpc.credentials.createInsecure());

function call(name, request) {
  return promisify(client[name]).call(client, request, { deadline: Date.now() + 10_000 });
}

async function playGame() {
  let { position } = await call("NewGame", { players: LEVELS.length });
  let winners = [];
  const scores = () => position.players.map((board) => board.score).join(", ");
  while (winners.length === 0) {
    if (position.phase === "deal") {
      console.log(`Scores after round ${position.round - 1}: [${scores()}]`);
      ({ position } = await call("Deal", { position }));
    }
    // For a person, offer the moves from ListMoves instead.
    const { move } = await call("BestMove", { position, level: LEVELS[position.to_move] });
    console.log(`Player ${position.to_move + 1}: ${move.text} (${move.tiles} ${move.color})`);
    ({ position, winners } = await call("PlayMove", { position, move: move.text }));
  }
  const names = winners.map((seat) => `player ${seat + 1}`).join(" and ");
  console.log(`Final scores: [${scores()}], won by ${names}`);
}

try {
  await playGame();
} catch (error) {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
} finally {
  client.close();
}
