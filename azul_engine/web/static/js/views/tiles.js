// The pieces that the table and the boards are both drawn with.

import { h } from "../dom.js";
import { COLORS } from "../words.js";

export function tile(letter, ...classes) {
  return h("span", { class: ["tile", COLORS[letter] ?? "hollow", ...classes] });
}

export function marker() {
  return h("span", { class: "tile marker", role: "img", "aria-label": "first-player marker" }, "1");
}

/** The element of a spot: a button while the scene gives it an action. */
export function spotElement(scene, key, { label, classes, tabindex }, ...children) {
  const { classes: marks = [], badge, action } = scene.spots.get(key) ?? {};
  const attributes = {
    class: ["spot", ...classes, ...marks],
    "data-spot": key,
    "aria-label": label,
    ...(action ? { type: "button", onclick: action, tabindex } : { role: "img" }),
  };
  const note = badge && h("span", { class: "badge" }, badge);
  return h(action ? "button" : "div", attributes, children, note);
}

/** The faults whose field is `path` or lies inside it. */
export function faultsIn(scene, path) {
  const inside = (field) => [`${path}.`, `${path}[`].some((start) => field.startsWith(start));
  return scene.faults.filter(({ field }) => field === path || inside(field));
}

export function faultClass(scene, path) {
  return faultsIn(scene, path).length > 0 && "fault";
}

export function faultList(faults) {
  const items = faults.map(({ message }) => h("li", {}, message));
  return items.length > 0 && h("ul", { class: "faults" }, items);
}
