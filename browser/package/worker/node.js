// The script of a worker thread in Node.

import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { parentPort } from "node:worker_threads";
import { serve } from "./serve.js";

globalThis.require = createRequire(import.meta.url); // or Pyodide imports the package `ws`

export const host = {
  post: (message) => parentPort.postMessage(message),
  isRaised: (flag) => Atomics.load(flag, 0) === 1,
  async read(url, onBytes) {
    const bytes = new Uint8Array(await readFile(url));
    onBytes(bytes.length);
    return bytes;
  },
  startPyodide: (load) => load(fileURLToPath),
};

parentPort?.on("message", serve(host));
