// A round's scoring: each player's score before, every gain and loss with its cause, and after.

import { card, h } from "../dom.js";
import { playerEvents } from "../model/scoring.js";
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

/** The card is `unfinished` while gray columns are being chosen, and `finished` after that. */
export function scoringCards(scene, names) {
  if (!scene.scoring) return {};
  const players = names.map((name, player) => playerView(scene, name, player));
  const view = card(
    `Scoring of round ${scene.scoring.before.round}`,
    h("div", { class: "scoring" }, players),
  );
  return scene.position.phase === "tiling" ? { unfinished: view } : { finished: view };
}
