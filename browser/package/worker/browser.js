// The script of a Web Worker.

import { serve } from "./serve.js";

const { fetch: fetchFromNetwork } = self;

async function read(url, onBytes) {
  const response = await fetchFromNetwork(url);
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, stream) {
      onBytes(chunk.length);
      stream.enqueue(chunk);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

/** Pyodide takes no bytes, only addresses; and it hangs if a download fails or has the wrong type. */
async function startPyodide(load, files) {
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(files.get(String(url)), { headers });
  try {
    return await load(String);
  } finally {
    self.fetch = fetchFromNetwork;
  }
}

function isRaised(flag) {
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  const request = new XMLHttpRequest();
  try {
    request.open("GET", flag, false);
    request.send();
  } catch {
    return true;
  }
  return request.status !== 200;
}

const receive = serve({ post: (message) => postMessage(message), isRaised, read, startPyodide });
self.onmessage = ({ data }) => receive(data);
