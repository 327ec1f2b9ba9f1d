// How tiles, moves and values are put to people.

export const COLORS = { B: "blue", Y: "yellow", R: "red", K: "black", W: "white" };

export function sourceName(factory) {
  return factory === undefined ? "the centre" : `factory ${factory + 1}`;
}

export function moveWords(move) {
  if (move.column !== undefined) {
    return `${move.color} from line ${move.line + 1} to column ${move.column + 1}`;
  }
  const target = move.line === undefined ? "the floor" : `line ${move.line + 1}`;
  return `${move.tiles} ${move.color} from ${sourceName(move.factory)} to ${target}`;
}

export function tileWords(letters) {
  return [...letters].map((letter) => COLORS[letter]).join(", ") || "empty";
}

export function signed(value, digits = 0) {
  const size = Math.abs(value).toFixed(digits);
  return (Number(size) === 0 ? "" : value < 0 ? "−" : "+") + size;
}

export function percent(probability) {
  return `${Math.round(100 * probability)}%`;
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function resultWords(winners, names) {
  const who = winners.map((winner) => names[winner]).join(" and ");
  return winners.length === 1 ? `${who} won` : `${who} shared the win`;
}
