// The position that is being set up. It lives in storage, so every tab edits the same one.

const NAME = "setup";
const VERSION = 1;
const MAX_UNDOS = 100;
const MAX_PLAYERS = 4;

function factoryCount(players) {
  return 2 * players + 1;
}

function padded(items, length, filler) {
  return Array.from({ length }, (_, index) => items[index] ?? structuredClone(filler));
}

/** What a person can see at the table, with room for four players, of whom `count` play. */
function tableOf({ variant, round, first_player, to_move, marker, center, lid, ...position }) {
  const board = { score: 0, lines: padded([], 5, ""), wall: padded([], 5, "....."), floor: "" };
  return {
    ...{ variant, round, first_player, to_move, marker, center },
    count: position.players.length,
    players: padded(position.players, MAX_PLAYERS, board),
    factories: padded(position.factories, factoryCount(MAX_PLAYERS), ""),
    lid: lid && Object.values(lid).some(Boolean) ? lid : undefined,
  };
}

export class Draft {
  constructor(store) {
    this.store = store;
  }

  /** { table, unfinished, past }, where `past` has the earlier tables. */
  get #saved() {
    const saved = this.store.read(NAME);
    return saved?.version === VERSION ? saved : { past: [] };
  }

  get exists() {
    return Boolean(this.#saved.table);
  }

  /** Whether it has been edited since it was last copied from a position, or used. */
  get isUnfinished() {
    return Boolean(this.#saved.unfinished);
  }

  get canUndo() {
    return this.#saved.past.length > 0;
  }

  /** For the server to check and complete. Seats and factories beyond the count are left out. */
  get position() {
    const { count, players, factories, ...rest } = this.#saved.table;
    const seated = (seat) => (seat < count ? seat : undefined);
    return {
      ...rest,
      to_move: seated(rest.to_move) ?? 0,
      first_player: seated(rest.first_player),
      marker: seated(rest.marker),
      players: players.slice(0, count),
      factories: factories.slice(0, factoryCount(count)),
    };
  }

  #replace(table, unfinished) {
    const { table: old, past } = this.#saved;
    if (old && JSON.stringify(old) !== JSON.stringify(table)) past.push(old);
    this.store.write(NAME, { version: VERSION, table, unfinished, past: past.slice(-MAX_UNDOS) });
  }

  copyFrom(position) {
    this.#replace(tableOf(position), false);
  }

  /** `change` alters the table that it is given. */
  edit(change) {
    const { table } = this.#saved;
    change(table);
    this.#replace(table, true);
  }

  clear() {
    const { variant, count } = this.#saved.table;
    const empty = tableOf({ variant, to_move: 0, center: "", players: [], factories: [] });
    this.#replace({ ...empty, count }, true);
  }

  finish() {
    this.#replace(this.#saved.table, false);
  }

  undo() {
    const { past } = this.#saved;
    const table = past.pop();
    if (table) this.store.write(NAME, { version: VERSION, table, unfinished: true, past });
  }
}
