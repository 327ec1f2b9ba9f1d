// The server names what is wrong by its path in the request. People are told the place in words.

import { capitalised } from "./words.js";

const COUNTED = { lines: "line", wall: "wall row", factories: "factory", names: "name" };
const NAMED = {
  center: "the centre",
  factories: "the deal",
  first_player: "the first player",
  to_move: "the player to move",
  final_scores: "the final scores",
  start: "the start position",
  termination: "the forfeit",
};
const PATH = /(?:^|; |\n)([a-z_]+(?:\[\d+\]|\.\w+)*): /;

function partWords(part, names) {
  const [, field, index] = /^(\w+)(?:\[(\d+)\])?/.exec(part) ?? [part, part];
  if (index === undefined) return NAMED[field] ?? field.replaceAll("_", " ");
  const number = Number(index) + 1;
  if (field === "players") return names[index] ?? `player ${number}`;
  return `${COUNTED[field] ?? field.replace(/s$/, "")} ${number}`;
}

/** One of the server's faults as a sentence. `names` are the players', if they are known. */
export function faultWords({ field, message }, names = []) {
  const parts = field.split(".").filter((part) => part && !["position", "record"].includes(part));
  const placed = /^round \d+[,:]/.test(message); // a record's own faults say where they are
  const places = placed ? [] : parts.map((part) => partWords(part, names));
  const subject = places.filter(
    (place, index) => index < places.length - 1 || !message.startsWith(`${place} `),
  );
  const isPredicate = /^(must|is|has|holds|still) /.test(message);
  const sentence = subject.length
    ? `${subject.join(", ")}${isPredicate ? "" : ":"} ${message}`
    : message;
  return capitalised(sentence).replace(/(?<![.?!])$/, ".");
}

/** The { field, message } of each fault in a refusal's message, or a warning, as a sentence. */
export function messageFaults(text, names = []) {
  const [opening, ...rest] = text.split(PATH);
  const faults = opening ? [{ field: "", message: opening }] : [];
  for (let at = 0; at < rest.length; at += 2)
    faults.push({ field: rest[at], message: rest[at + 1] });
  return faults.map((fault) => ({ ...fault, message: faultWords(fault, names) }));
}

export function messageWords(text, names = []) {
  return messageFaults(text, names)
    .map(({ message }) => message)
    .join(" ");
}
