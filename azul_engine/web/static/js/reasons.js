// The server's reasons give moves as notation and players by number. People get words and names.

import { moveWords } from "./words.js";

const MENTION = /\b(?:[1-9C][BYRKW][1-5F]|\d@\d|[Tt]he opponent|[Pp]layer \d)\b/g;
const THIRD_PERSON = /\b(?:(do)es|(score|lose|fill|complete|start)s)\b/g;

function toYou(text) {
  const at = text.search(/[Tt]he opponent|[Pp]layer \d/);
  return at < 0 ? text : text.slice(0, at) + text.slice(at).replace(THIRD_PERSON, "$1$2");
}

/** The sentences of the reasons for a move from `node`. The other move is spelt out once. */
export function reasonWords(reasons, node, names) {
  const told = new Set();
  const moveNamed = (text) => {
    const move = node.legalMoves?.find((each) => each.text === text);
    if (!move) return text;
    if (told.has(text)) return "the other move";
    told.add(text);
    return `“${moveWords(move)}”`;
  };
  return reasons.map(({ text, versus, numbers }) => {
    const name = names[numbers.player];
    const worded = (mention, at) => {
      if (!mention.includes(" ")) return mention === versus ? moveNamed(mention) : mention;
      return name === "You" && at > 0 ? "you" : (name ?? mention);
    };
    return (name === "You" ? toYou(text) : text).replace(MENTION, worded);
  });
}
