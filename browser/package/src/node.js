// The package's entry in Node.

import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { engineOn } from "./engine.js";
import { WORKER_FOLDER } from "./generated.js";

export { EngineError } from "./engine_error.js";

function spawn(assets = new URL("../assets/", import.meta.url), { onMessage, onError }) {
  const folder = assets instanceof URL ? fileURLToPath(assets) : assets;
  // The program's own flags, such as --input-type, may not suit a worker.
  return new Worker(resolve(folder, WORKER_FOLDER, "node.js"), { execArgv: [] })
    .on("message", onMessage)
    .on("error", (error) => onError(error.message));
}

export const createEngine = (options) => engineOn(spawn, options);
