import { createEngine, EngineError, type Position } from "azul-engine";

const engine = await createEngine({ onProgress: ({ loaded, total }) => loaded / total });
const position: Position = (await engine.newGame()).position;
const signal = AbortSignal.timeout(100);
try {
  for await (const { candidates } of engine.analyse({ position, nodes: 1000 }, { signal })) {
    candidates[0].win_probability.toFixed(2);
  }
} catch (error) {
  if (error instanceof EngineError) error.faults.map(({ field }) => field.length);
}
// @ts-expect-error: a misspelt option
await engine.bestMove({ position, timeMS: 1 });
// @ts-expect-error: a move from the centre has no factory
(await engine.bestMove({ position })).move.factory.toFixed();
