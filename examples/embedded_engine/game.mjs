// A whole game against a bot, with the engine in this process. After `make site`, in this folder:
//   npm install --no-save ../../dist/azul-engine-*.tgz && node game.mjs

import { createEngine } from "azul-engine";

const engine = await createEngine(); // on a server: createEngine({ server: "http://127.0.0.1:8080" })
const bots = [{ seat: 1, level: 5 }];

let { position } = await engine.newGame({ players: 2 });
let { moves, winners } = await engine.listMoves({ position });
while (winners.length === 0) {
  // A real frontend would show the position here, and wait for a click.
  const move = moves.reduce((best, each) => (each.points > best.points ? each : best));
  const turn = await engine.playTurn({ position, move: move.text, bots });
  for (const step of turn.steps) {
    if (step.move) console.log(`Player ${step.player + 1}: ${step.move.text}`);
  }
  ({ position, moves, winners } = turn);
}
console.log(`Final scores: ${position.players.map((board) => board.score).join(", ")}`);
