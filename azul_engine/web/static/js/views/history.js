// The story of a game: its moves, the last one in words, and a round's scoring.

import { button, card, h, range, row } from "../dom.js";
import { moveWords, plural, resultWords, signed } from "../words.js";

const SCORE_ROWS = {
  tile: "Wall",
  floor: "Floor",
  clamp: "Raised to 0",
  row_bonus: "Full rows",
  column_bonus: "Full columns",
  color_bonus: "Full colours",
};
const GRADE_MARKS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

export function moveChip(move, onclick, { current, grade, seat } = {}) {
  const face = [h("span", { class: ["tile", move.color] }), move.text, GRADE_MARKS[grade]];
  return button(face, onclick, {
    class: ["chip", grade, seat !== undefined && `seat-${seat}`],
    title: moveWords(move),
    "aria-current": current && "step",
  });
}

export function lastMoveWords(scene, names) {
  if (!scene.last) return "";
  const { step, before } = scene.last;
  const { line, tiles_to_floor, takes_marker } = step.move;
  const extras = [
    line !== undefined && tiles_to_floor > 0 && `${plural(tiles_to_floor, "tile")} to the floor`,
    takes_marker && "with the marker",
  ];
  const words = [moveWords(step.move), ...extras.filter(Boolean)].join(", ");
  return `${names[before.position.to_move]}: ${words}`;
}

/** What to say of a step that has no move to make. */
export function standstillWords({ position, winners }, names) {
  if (position.phase === "deal") return `Round ${position.round} is not dealt yet`;
  return winners?.length ? `Game over: ${resultWords(winners, names)}` : "Game over";
}

/** Every move by round. `jump(index)` gets the index of the step that the move led to. */
export function movesCard(game, { current, jump, grades = new Map() }) {
  const rounds = new Map();
  for (const index of game.moveSteps) {
    const { round, to_move: seat } = game.steps[index - 1].position;
    const options = { current: index === current, grade: grades.get(index), seat };
    const chip = moveChip(game.steps[index].move, () => jump(index), options);
    rounds.set(round, [...(rounds.get(round) ?? []), chip]);
  }
  const lists = [...rounds].map(([round, chips]) => [
    h("h3", {}, `Round ${round}`),
    h("div", { class: "chips" }, chips),
  ]);
  return lists.length > 0 && card("Moves", lists);
}

/** The scoring of the round that the step at `index` ended, or is tiling. */
export function scoringCard(game, index) {
  const { steps, names } = game;
  if (!steps[index].move || steps[index].position.phase === "offer") return undefined;
  let first = index; // on the gray wall, a round is scored over several moves
  while (steps[first - 1].position.phase === "tiling" && steps[first - 1].move) first -= 1;
  const events = steps.slice(first, index + 1).flatMap((step) => step.scoring);
  const cells = (text) => range(names.length).map((player) => h("td", {}, text(player)));
  const rows = Object.entries(SCORE_ROWS).map(([kind, title]) => {
    const ofKind = events.filter((event) => event.kind === kind && event.points !== 0);
    const points = (player) =>
      ofKind.filter((event) => event.player === player).map((event) => signed(event.points));
    return (
      ofKind.length > 0 &&
      h(
        "tr",
        {},
        h("th", {}, title),
        cells((player) => points(player).join(" ")),
      )
    );
  });
  const dropped = events
    .filter((event) => event.kind === "dropped_line")
    .map(({ player, row, color }) =>
      h(
        "p",
        {},
        `${names[player]}: the ${color} of line ${row + 1} had no column and fell to the floor.`,
      ),
    );
  const scores = cells((player) => steps[index].position.players[player].score);
  return card(
    `Scoring of round ${steps[index - 1].position.round}`,
    h(
      "table",
      {},
      namesRow(names),
      rows,
      h("tr", { class: "total" }, h("th", {}, "Score"), scores),
    ),
    dropped,
  );
}

export function namesRow(names) {
  return h(
    "tr",
    {},
    h("td"),
    names.map((name, seat) => h("th", { class: `name seat-${seat}` }, name)),
  );
}

/** Buttons and keys that move a cursor from 0 to `last`. */
export function stepper(at, last, go) {
  const to = (index) => index >= 0 && index <= last && index !== at && (() => go(index));
  const keys = { home: to(0), arrowleft: to(at - 1), arrowright: to(at + 1), end: to(last) };
  const named = (symbol, name, action) =>
    button(symbol, action, { class: "step", "aria-label": name, title: name });
  const buttons = row(
    named("«", "First", keys.home),
    named("‹", "Back", keys.arrowleft),
    named("›", "Forward", keys.arrowright),
    named("»", "Last", keys.end),
  );
  return { buttons, keys };
}
