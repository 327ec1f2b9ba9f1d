// Loading and saving files. The server reads them, as tolerantly as the command line does.

import { call } from "./api.js";

function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** Reads a position or a record; `game` counts from 1 in a file of many records. */
export async function readDocument(blob, game = 1, signal = undefined) {
  return call("ReadDocument", { content: await base64(blob), game }, signal);
}

export function download(name, data) {
  const blob = new Blob([`${JSON.stringify(data, null, 2)}\n`], { type: "application/json" });
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
