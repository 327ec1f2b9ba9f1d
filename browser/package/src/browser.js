// The package's entry in a browser.

import { engineOn } from "./engine.js";
import { WORKER_FOLDER } from "./generated.js";

export { EngineError } from "./engine_error.js";

const BESIDE_THIS_FILE = "../assets/"; // not a literal in `new URL`, which bundlers would follow

export function spawn(assets, { onMessage, onError }) {
  const folder = assets
    ? new URL(String(assets).replace(/\/?$/, "/"), globalThis.document?.baseURI ?? location.href)
    : new URL(BESIDE_THIS_FILE, import.meta.url);
  const url = new URL(`${WORKER_FOLDER}/browser.js`, folder);
  const worker = new Worker(url, { type: "module" });
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onError(event.message ?? `could not load ${url}`);
  };
  return worker;
}

export const createEngine = (options) => engineOn(spawn, options);
