// A round's scoring: each player's score before, every gain and loss with its cause, and after.

import { button, card, h, row } from "../dom.js";
import { playerEvents, roundScoring } from "../model/scoring.js";
import { signed } from "../words.js";

function runWords({ across, down }) {
  const runs = [across > 1 && `${across} across`, down > 1 && `${down} down`].filter(Boolean);
  return runs.join(" + ") || "touches no tile";
}

const CAUSES = {
  tile: (event) => `Row ${event.row + 1}, ${event.color}: ${runWords(event)}`,
  dropped_line: ({ row, color }) => `Row ${row + 1}, ${color}: no column, so to the floor`,
  floor: () => "Floor",
  clamp: () => "A score stops at 0",
  row_bonus: ({ row }) => `Row ${row + 1} is complete`,
  column_bonus: ({ column }) => `Column ${column + 1} is complete`,
  color_bonus: ({ color }) => `All five ${color} tiles`,
};

function playerView({ scoring, position }, name, player) {
  const events = playerEvents(scoring, player).filter(
    ({ kind, points }) => points || kind === "dropped_line",
  );
  const [before, after] = [scoring.before, position].map(({ players }) => players[player].score);
  const item = (event) =>
    h(
      "li",
      {},
      h("span", {}, CAUSES[event.kind](event)),
      h("b", {}, event.points !== 0 && signed(event.points)),
    );
  return h(
    "div",
    {},
    h(
      "header",
      { class: `seat-${player}` },
      h("span", { class: "name" }, name),
      h("b", {}, `${before} → ${after}`),
    ),
    h("ul", {}, events.map(item)),
  );
}

function scoringView({ scoring, position }, names) {
  const players = names.map((name, player) => playerView({ scoring, position }, name, player));
  return h("div", { class: "scoring" }, players);
}

/** The card is `unfinished` while gray columns are being chosen, and `finished` after that. */
export function scoringCards(scene, names) {
  if (!scene.scoring) return {};
  const view = card(`Scoring of round ${scene.scoring.before.round}`, scoringView(scene, names));
  return scene.position.phase === "tiling" ? { unfinished: view } : { finished: view };
}

/** A button for each round that is over. `shown` is the last node of the one that is open. */
export function earlierScoringCard(game, shown, show) {
  const ends = game.moves.filter((node) => node.position.phase === "deal" && node !== game.head);
  const buttons = ends.map((end) =>
    button(`Round ${end.parent.position.round}`, () => show(end === shown ? undefined : end), {
      class: "small",
      "aria-expanded": String(end === shown),
    }),
  );
  const details =
    ends.includes(shown) &&
    scoringView({ scoring: roundScoring(shown), position: shown.position }, game.names);
  return ends.length > 0 && card("Earlier scoring", row(buttons), details);
}
