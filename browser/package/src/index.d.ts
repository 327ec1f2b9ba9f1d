import type { Calls } from "./messages.js";

export type * from "./messages.js";

/** How much of a download has come, in bytes once decompressed. */
export interface Progress {
  what: "engine" | "network";
  /** The file that the latest bytes belong to. */
  url: string;
  loaded: number;
  total: number;
}

export interface EngineOptions {
  /** The HTTP address of a server to call, in place of an engine on this machine. */
  server?: string | URL;
  /** That server's bearer token. */
  token?: string;
  /** Where the package's `assets` folder is, if a bundler has parted it from the scripts. */
  assets?: string | URL;
  /** MiB for the search's tables, all taken at the start. Default: 64. */
  memory_mb?: number;
  onProgress?: (progress: Progress) => void;
}

export interface Engine extends Calls {
  /** Ends a local engine's workers and their open calls, and frees the memory. */
  close(): void;
}

/** Resolves once the engine has loaded, or the server has answered. */
export function createEngine(options?: EngineOptions): Promise<Engine>;

export class EngineError extends Error {
  private constructor();
  /** A Connect code, such as "invalid_argument". */
  code: string;
  /** A stable name for the cause, such as "ILLEGAL_MOVE"; "" if the engine was not reached. */
  reason: string;
  /** For an illegal move, a stable code for the rule broken. */
  rule?: string;
  /** The fields at fault, by their paths in the request. `words` are for a player, with no path. */
  faults: { field: string; message: string; words: string }[];
  /** The status's details as a server sends them, in base64. */
  details: { type: string; value: string }[];
}
