// Files, pasted text and links. The server reads them, as tolerantly as the command line does.

import { call } from "./api.js";

const LINK_MARK = "#p=";

/** `method` is one of FileReader's. */
function read(blob, method) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(reader.error);
    reader[method](blob);
  });
}

export function readText(blob) {
  return read(blob, "readAsText");
}

/** Reads a position or a record. `game` counts from 1 in a file of many; 0 is its first sound one. */
export async function readDocument(blob, game) {
  const [, content = ""] = (await read(blob, "readAsDataURL")).split(",");
  return call("ReadDocument", { content, game });
}

export function fileText(data) {
  return `${JSON.stringify(data, null, 2)}\n`;
}

export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function linkTo(positionText) {
  return location.origin + location.pathname + LINK_MARK + positionText;
}

/** The position text in the page's address, if there is one. */
export function linkedText() {
  return location.hash.startsWith(LINK_MARK) ? location.hash.slice(LINK_MARK.length) : undefined;
}
