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

/** A chance. Only one that is proven is shown as certain. */
export function chanceWords(probability, proven) {
  const words = percent(probability);
  return proven ? words : ({ "0%": "<1%", "100%": ">99%" }[words] ?? words);
}

/** A rating is not known to the last digit. */
export function tens(value) {
  return 10 * Math.round(value / 10);
}

export function ratingWords({ elo, error }) {
  return `${tens(elo)} ±${tens(error)}`;
}

export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items);
}

/** Somebody's text on one line, and cut to `length` characters. */
export function clipped(text, length) {
  const line = String(text)
    .slice(0, 4 * length)
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ")
    .trim();
  const characters = [...line];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : line;
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The move that led to `node`, with who made it. */
export function lastMoveWords({ move, mover }, names) {
  if (!move) return "";
  const { line, tiles_to_floor, takes_marker } = move;
  const extras = [
    line !== undefined && tiles_to_floor > 0 && `${plural(tiles_to_floor, "tile")} to the floor`,
    takes_marker && "with the marker",
  ];
  return `${names[mover]}: ${[moveWords(move), ...extras.filter(Boolean)].join(", ")}`;
}
