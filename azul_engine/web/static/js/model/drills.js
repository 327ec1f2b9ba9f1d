// Drills from a person's mistakes in all their games. One that is failed comes back, by Leitner's
// rule: at once, then a day after it is solved, then a week after that.

import { notesOf } from "./notes.js";
import { mistakeKey } from "./retries.js";
import { factoriesOf, keysOf } from "./tree.js";

const HOUR_MS = 3_600_000;
// By step. A little short, so that yesterday evening's drill is due this afternoon.
const WAITS_MS = [0, 18 * HOUR_MS, (7 * 24 - 6) * HOUR_MS];
const LEARNT = WAITS_MS.length;

/** A drill is { id, key, line, goal, graded, tried }: `line` of the game `id` ends in the mistake. */
function drillsIn({ id, saved, seat, findings, drills }) {
  if (!findings) return [];
  const { goal, mistakes } = findings;
  const keys = keysOf(findings.line);
  const moveDepths = keys.flatMap((key, at) => (factoriesOf(key) ? [] : at + 1));
  return mistakes
    .filter(({ player }) => player === seat)
    .map((graded) => {
      const depth = moveDepths[graded.index];
      const key = mistakeKey(goal, { depth, key: graded.played });
      const retried = saved.retried?.[key] === "solved" ? { at: 0, step: LEARNT } : undefined;
      const line = keys.slice(0, depth).join(" ");
      const place = JSON.stringify([saved.header.start, line]);
      return { id, key, line, place, goal, graded, tried: drills?.[key] ?? retried };
    });
}

function dueAt({ tried }) {
  return tried.at + WAITS_MS[tried.step];
}

export class Drills {
  /** `games` are a person's, from History. A mistake that branches of a game share counts once. */
  constructor(games, now = Date.now()) {
    const found = games.flatMap(drillsIn);
    const untried = found.filter(({ tried }) => !tried);
    const tried = found.filter(({ tried }) => tried).sort((a, b) => a.tried.at - b.tried.at);
    const all = [...new Map([...untried, ...tried].map((each) => [each.place, each])).values()];
    const failed = all
      .filter((drill) => drill.tried?.step < LEARNT)
      .sort((one, other) => dueAt(one) - dueAt(other));
    this.fresh = all.filter((drill) => !drill.tried);
    this.back = failed.filter((drill) => dueAt(drill) <= now);
    this.later = failed.filter((drill) => dueAt(drill) > now);
    this.learnt = all.filter((drill) => drill.tried?.step >= LEARNT);
  }

  /** Those that have come back, and then new ones, from the latest game's worst. */
  get due() {
    return [...this.back, ...this.fresh];
  }

  get nextDueAt() {
    return this.later[0] && dueAt(this.later[0]);
  }
}

/** One that is solved at first sight is learnt. */
export function noteTry(library, drill, isSolved, now = Date.now()) {
  const step = isSolved ? Math.min((drill.tried?.step ?? LEARNT) + 1, LEARNT) : 0;
  drill.tried = { at: now, step };
  const drills = notesOf(library.read(drill.id) ?? {}).drills;
  library.annotate(drill.id, { drills: { ...drills, [drill.key]: drill.tried } });
}
