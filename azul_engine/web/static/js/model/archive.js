// All saved games as one file, to keep them safe or take them to another browser.

import { isInvalid } from "../api.js";
import { UnreadableGame } from "./library.js";
import { mergedNotes } from "./notes.js";
import { problemOf, same, upgraded } from "./saved.js";
import { emptyGame, playLines } from "./steps.js";
import { longestLines } from "./tree.js";

const FORMAT = "azul-engine games";
const VERSION = 1;

/** A game that is no JSON is there as its text. */
export function archiveOf(library) {
  const games = library.list().map(({ id, saved }) => [id, saved ?? library.text(id)]);
  return { format: FORMAT, version: VERSION, games: Object.fromEntries(games) };
}

/** Whether the text is meant as an archive, even a damaged one. */
export function isArchive(text) {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

function gamesIn(text) {
  let archive;
  try {
    archive = JSON.parse(text);
  } catch ({ message }) {
    throw new UnreadableGame(`it is an export of games, but is cut short or damaged (${message})`);
  }
  if (archive.version > VERSION) {
    throw new UnreadableGame(
      `it is in format version ${archive.version}, and this board reads up to ${VERSION}`,
    );
  }
  if (archive.version !== VERSION || archive.games?.constructor !== Object) {
    throw new UnreadableGame("it is an export of games, but its version or its games are damaged");
  }
  return Object.entries(archive.games);
}

async function isLegal({ header, lines }) {
  try {
    await playLines(await emptyGame(header), lines);
    return true;
  } catch (error) {
    if (isInvalid(error)) return false;
    throw error;
  }
}

/** The lines and notes of both, and the rest from the one that was changed last. */
function merged(stored, imported) {
  const [latest, other] =
    imported.updated > stored.updated ? [imported, stored] : [stored, imported];
  const lines = longestLines([...stored.lines, ...imported.lines]);
  return { ...latest, lines, ...mergedNotes(latest, other) };
}

/** Where `game` goes: { id, saved, outcome }. One that cannot join its namesake gets a new id. */
async function placeOf(library, id, game) {
  const [stored, text] = [library.read(id), library.text(id)];
  if (text === undefined) return { id, saved: game, outcome: "added" };
  if (same(stored, game) || text === game) return { outcome: "known" };
  const areOne = ![stored, game].some(problemOf) && same(stored.header, game.header);
  if (areOne && same(merged(stored, game), stored)) return { outcome: "known" };
  if (areOne && (await isLegal(game))) {
    return { id, saved: merged(library.read(id) ?? stored, game), outcome: "updated" };
  }
  return placeOf(library, `${id}-imported`, game);
}

/** Takes nothing away. Counts the games as { added, updated, known, refused }, for want of room. */
export async function importArchive(library, text) {
  const games = gamesIn(text);
  const counts = { added: 0, updated: 0, known: 0, refused: 0 };
  for (const [done, [name, game]] of games.entries()) {
    const { id, saved, outcome } = await placeOf(library, name, upgraded(game));
    if (id !== undefined && !library.put(id, saved)) {
      return { ...counts, refused: games.length - done };
    }
    counts[outcome] += 1;
  }
  return counts;
}
