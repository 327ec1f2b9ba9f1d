// The engine's public API. Nothing else in the page talks to the engine.

import { host } from "./host.js";

const MAX_TRIES = 3;
const RETRY_MS = 500;
const PATIENCE_MS = 3000;

/** The engine answered, and said no. `code` is a Connect code such as "invalid_argument". */
export class Refusal extends Error {
  constructor({ code, message }) {
    super(message || code);
    this.code = code;
  }
}

/** Whether the engine refused a request for what is in it, such as an illegal game. */
export function isInvalid(error) {
  return error instanceof Refusal && error.code === "invalid_argument";
}

/** The server did not answer. */
export class ServerGone extends Error {}

function fail(error) {
  if (error.name !== "EngineError") throw error;
  throw host.isServer && error.code === "unavailable" ? new ServerGone() : new Refusal(error);
}

function callOnce(method, request, signal) {
  return host.transport.call(method, request, signal).catch(fail);
}

export function isAnswering() {
  return callOnce("GetEngineInfo", {}, AbortSignal.timeout(PATIENCE_MS)).then(
    () => true,
    () => false,
  );
}

/**
 * A call without a signal is one that a person asked for, and that nothing would make again. So it
 * waits for a lost server to come back. Every call is safe to repeat.
 */
export async function call(method, request, signal) {
  for (let tries = 1; ; tries += 1) {
    try {
      return await callOnce(method, request, signal);
    } catch (error) {
      if (signal || !(error instanceof ServerGone) || tries === MAX_TRIES) throw error;
    }
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await isAnswering()));
  }
}

/** Yields the replies of a streaming call. Aborting `signal` stops the engine's work. */
export async function* stream(method, request, signal) {
  try {
    yield* host.transport.stream(method, request, signal);
  } catch (error) {
    fail(error);
  }
}
