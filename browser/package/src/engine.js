// The object that `createEngine` gives: a method for each call, over either transport.

import { ConnectTransport } from "./connect.js";
import { METHODS } from "./generated.js";
import { LocalTransport } from "./local.js";

export async function engineOn(spawn, { server, token, ...options } = {}) {
  const local = server === undefined ? new LocalTransport(spawn, options) : undefined;
  const transport = local ?? new ConnectTransport(server, token);
  const engine = { close: () => local?.close() };
  for (const [name, { method, streams }] of Object.entries(METHODS)) {
    engine[name] = (request = {}, { signal } = {}) =>
      transport[streams ? "stream" : "call"](method, request, signal);
  }
  try {
    await engine.getEngineInfo();
  } catch (error) {
    engine.close();
    throw error;
  }
  return engine;
}
