// A player's rating over their games, and how their drills stand.

import { h, range } from "../dom.js";
import { changeOf, RECENT_GAMES } from "../model/rating.js";
import { onTheScale } from "../model/strength.js";
import { capitalised, listed, plural, tens } from "../words.js";

const [WIDTH, HEIGHT] = [320, 130];
const [LEFT, MARGIN, BOTTOM] = [34, 8, 20];
const MOST_GAMES = 60; // more dots would run together

/** `trend` is that of `trendOf`. */
export function trendView(trend) {
  const shown = trend.slice(-MOST_GAMES).map((point, at) => ({ ...point, at }));
  const rated = shown.filter(({ recent }) => recent);
  const edge = (sign) => rated.map(({ at, recent }) => [at, recent.elo + sign * recent.error]);
  const band = [...edge(1), ...edge(-1).reverse()].map(([at, elo]) => [at, onTheScale(elo)]);
  const elos = [...shown.map(({ alone }) => alone), ...band.map(([, elo]) => elo)];
  const step = Math.max(...elos) - Math.min(...elos) > 1000 ? 400 : 200;
  const low = step * Math.floor(Math.min(...elos) / step);
  const high = Math.max(low + step, step * Math.ceil(Math.max(...elos) / step));
  const x = (at) => LEFT + MARGIN + (at / (shown.length - 1)) * (WIDTH - LEFT - 2 * MARGIN);
  const y = (elo) => MARGIN + ((high - elo) / (high - low)) * (HEIGHT - MARGIN - BOTTOM);
  const path = (kind, points) =>
    points.length > 0 &&
    h("path", { class: kind, d: `M${points.map(([at, elo]) => `${x(at)} ${y(elo)}`).join("L")}` });
  const rules = range((high - low) / step + 1)
    .map((index) => low + index * step)
    .map((elo) => [
      h("path", { class: "rule", d: `M${LEFT} ${y(elo)}H${WIDTH}` }),
      h("text", { class: "end", x: LEFT - 4, y: y(elo) + 3 }, elo),
    ]);
  return h(
    "svg",
    {
      class: "trend",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Rating by game",
    },
    path("band", band),
    h("g", {}, rules),
    path("mean", edge(0)),
    shown.map(({ at, alone }) => h("circle", { cx: x(at), cy: y(alone), r: 2.5 })),
    h("text", { x: LEFT, y: HEIGHT - 4 }, `game ${trend.length - shown.length + 1}`),
    h("text", { class: "end", x: WIDTH, y: HEIGHT - 4 }, `game ${trend.length}`),
  );
}

/** `pieces` are each game's RatingEvidence, oldest first. */
export function trendWords(pieces) {
  const latest = Math.min(pieces.length, RECENT_GAMES);
  const source = `From your moves in ${latest === 1 ? "one game" : `the last ${latest} games`}.`;
  const change = changeOf(pieces);
  if (!change) return source;
  const { games, gain, isClear } = change;
  const how = isClear ? `${gain > 0 ? "up" : "down"} ${tens(Math.abs(gain))} on` : "level with";
  const doubt = isClear ? "" : ", as far as so few can tell";
  return `${source} The last ${games} are ${how} the ${games} before${doubt}.`;
}

export function drillWords({ back, fresh, later, learnt, nextDueAt }) {
  const counts = [
    back.length > 0 && `${back.length} to try again`,
    fresh.length > 0 && `${fresh.length} new`,
    learnt.length > 0 && `${learnt.length} learnt`,
  ].filter(Boolean);
  const day = new Date(nextDueAt).toLocaleDateString(undefined, { dateStyle: "medium" });
  const sentences = [
    counts.length > 0 && `${capitalised(listed(counts))}.`,
    later.length > 0 && `${plural(later.length, "drill")} will come back, from ${day}.`,
  ];
  return sentences.filter(Boolean).join(" ") || "Your mistakes in reviewed games become drills.";
}
