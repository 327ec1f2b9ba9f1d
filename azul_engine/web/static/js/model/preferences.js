// What the page remembers besides games: where each tab is, and the settings of all.

const VERSION = 1;

function read(store, name) {
  const value = store.read(name);
  return value?.version === VERSION ? value : undefined;
}

/** A place is { game, lines, mode, options }. Going to each of `lines` restores the cursor. */
export class Places {
  #last = undefined;

  /** `tabStore` is this tab's own, and `store` is shared. */
  constructor(tabStore, store) {
    this.stores = [tabStore, store];
  }

  /** Where this tab was; for a new tab, the place that was last moved to in any. */
  recall() {
    return this.stores.map((store) => read(store, "place")).find(Boolean);
  }

  remember(game, mode, options) {
    const lines = [game.visited.line, game.cursor.line];
    const place = { version: VERSION, game: game.id, lines, mode, options };
    const text = JSON.stringify(place);
    if (text !== this.#last) for (const store of this.stores) store.write("place", place);
    this.#last = text;
  }
}

export class Settings {
  constructor(store) {
    this.store = store;
  }

  get quickBots() {
    return Boolean(read(this.store, "settings")?.quick_bots);
  }

  set quickBots(quick_bots) {
    this.#change({ quick_bots });
  }

  get shadesWall() {
    return read(this.store, "settings")?.shades_wall !== false;
  }

  set shadesWall(shades_wall) {
    this.#change({ shades_wall });
  }

  #change(fields) {
    this.store.write("settings", { ...read(this.store, "settings"), version: VERSION, ...fields });
  }
}
