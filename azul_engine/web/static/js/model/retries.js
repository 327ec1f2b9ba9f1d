// How a player has fared at retrying their mistakes. It is kept with the game.

const UNFINISHED = [undefined, "missed"];
const TALLIED = {
  solved: "solved at once",
  found: "solved after a miss",
  shown: "shown",
  skipped: "skipped",
};

/** Names the mistake that led to a node. */
export function mistakeKey(goal, { depth, key }) {
  return `${goal}:${depth}:${key}`;
}

export class Retries {
  /** `mistakes` are the nodes that they led to. */
  constructor(game, mistakes) {
    Object.assign(this, { game, mistakes });
  }

  #keyOf = (mistake) => mistakeKey(this.game.goal, mistake);

  /** "missed", a key of TALLIED, or nothing. */
  resultOf(mistake) {
    return this.game.retried?.[this.#keyOf(mistake)];
  }

  /** The first mistake that is still to be done. */
  get next() {
    return this.mistakes.find((mistake) => this.isUnfinished(mistake));
  }

  get isBegun() {
    return this.mistakes.some((mistake) => this.resultOf(mistake));
  }

  get solved() {
    return this.mistakes.filter((each) => ["solved", "found"].includes(this.resultOf(each))).length;
  }

  isUnfinished(mistake) {
    return UNFINISHED.includes(this.resultOf(mistake));
  }

  /** `event` is "solved", "missed", "shown" or "skipped". An answer once seen keeps its result. */
  note(mistake, event) {
    if (!this.isUnfinished(mistake) && this.resultOf(mistake) !== "skipped") return;
    const result = event === "solved" && this.resultOf(mistake) ? "found" : event;
    this.game.retried = { ...this.game.retried, [this.#keyOf(mistake)]: result };
  }

  forget() {
    const own = this.mistakes.map(this.#keyOf);
    const others = Object.entries(this.game.retried ?? {}).filter(([key]) => !own.includes(key));
    this.game.retried = Object.fromEntries(others);
  }

  get tally() {
    const words = this.mistakes.map((mistake) => TALLIED[this.resultOf(mistake)] ?? "to go");
    return [...Object.values(TALLIED), "to go"]
      .map((kind) => [words.filter((each) => each === kind).length, kind])
      .filter(([count]) => count > 0)
      .map((entry) => entry.join(" "))
      .join(", ");
  }
}
