// A shaded wall cell, and the bar that chooses the shading and explains it. A cell's number, how
// full it is drawn and its hatching each say what its colour does.

import { choice, h } from "../dom.js";
import { OFF, shadeOf } from "../shading.js";

const SIDE = 100;

export function shadeView({ kind, share, text }) {
  const height = SIDE * share;
  return h(
    "svg",
    { class: ["shade", kind], viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" },
    h("rect", { y: kind === "loss" ? 0 : SIDE - height, width: SIDE, height }),
    h("text", { x: SIDE / 2, y: SIDE / 2 }, text),
  );
}

function legendView({ isDifference }) {
  const entry = (value, words) =>
    h("span", {}, h("span", { class: "sample" }, shadeView(shadeOf(value, isDifference))), words);
  if (!isDifference) return entry(0.6, "the cell ends filled in 60% of games");
  return [entry(0.4, "filled in 40% more games"), entry(-0.4, "in 40% fewer")];
}

export function shadingBar({ shading }) {
  if (!shading) return undefined;
  const { views, shown, absence, choose } = shading;
  const choices = [...views.map(({ key, title }) => [key, title]), [OFF, "Not shaded"]];
  return h(
    "section",
    { class: "shading", "aria-label": "Wall chances" },
    views.length > 0
      ? choice("Wall chances", choices, shown?.key ?? OFF, choose)
      : h("p", {}, absence),
    shown && h("p", { class: "key" }, legendView(shown)),
  );
}
