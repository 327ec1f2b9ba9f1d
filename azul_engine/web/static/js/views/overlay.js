// What is drawn over the stage once it is laid out: arrows, and tiles in flight.

import { h, patch } from "../dom.js";
import { sourceOf, spot, targetOf } from "../scene.js";

const HEAD = 15; // pixels
const FLIGHT_MS = 380;

function find(key) {
  return document.querySelector(`[data-spot="${key}"]`);
}

function middle(element, origin = { left: 0, top: 0 }) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2 - origin.left, y: top + height / 2 - origin.top };
}

function arrow({ from, to, kind, label }, origin) {
  const [start, end] = [from, to].map((key) => middle(find(key), origin));
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const [tail, neck] = [HEAD, length - HEAD * 1.3];
  const outline = `M${tail} -3H${neck}v-7L${length} 0L${neck} 10v-7H${tail}z`;
  const along = Math.min(0.5, (HEAD * (1 + 1.2 * label)) / length); // candidates' labels stay apart
  const [x, y] = [start.x + (end.x - start.x) * along, start.y + (end.y - start.y) * along];
  return h(
    "g",
    { class: ["arrow", kind] },
    h("path", { d: outline, transform: `translate(${start.x} ${start.y}) rotate(${degrees})` }),
    label && [h("circle", { cx: x, cy: y, r: 10 }), h("text", { x, y }, label)],
  );
}

export function drawArrows(scene) {
  const layer = document.querySelector(".arrows");
  const origin = scene.arrows.length > 0 && layer.getBoundingClientRect();
  patch(layer, scene.arrows.map((each) => arrow(each, origin)).reverse());
}

/**
 * Call before drawing a scene that follows the drawn one by a move. Call the result afterwards,
 * to fly the tiles from where they were to where they went.
 */
export function prepareFlight({ move, mover: player }) {
  const source = find(sourceOf(move, player));
  if (!source || matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
  const start = middle(source);
  const tilesOn = (key) => [...find(key).querySelectorAll(`.tile.${move.color}:not(.printed)`)];
  const places = [...new Set([targetOf(move, player), spot.floor(player)])];
  const settled = places.map((key) => tilesOn(key).length);
  return () => {
    const arrivals = places.flatMap((key, index) => tilesOn(key).slice(settled[index]));
    const ends = arrivals.map((tile) => middle(tile));
    arrivals.forEach((tile, index) => {
      const from = `${start.x - ends[index].x}px ${start.y - ends[index].y}px`;
      // It passes over other spots, and must not take their clicks.
      const frames = { translate: [from, "0 0"], pointerEvents: ["none", "none"] };
      tile.animate(frames, { duration: FLIGHT_MS, easing: "ease-out" });
    });
  };
}
