// The pieces that the table and the boards are both drawn with.

import { button, h } from "../dom.js";
import { COLORS } from "../words.js";
import { shadeView } from "./shading.js";

export function tile(letter, ...classes) {
  return h("span", { class: ["tile", COLORS[letter] ?? "hollow", ...classes] });
}

export function marker() {
  return h("span", { class: "tile marker", role: "img", "aria-label": "first-player marker" }, "1");
}

/** The element of a spot: a button while the scene gives it an action. */
export function spotElement(scene, key, { label, classes, tabindex, repeats }, ...children) {
  const { classes: marks = [], badge, shade, action } = scene.spots.get(key) ?? {};
  const attributes = {
    class: ["spot", ...classes, ...marks],
    "data-spot": key,
    "aria-label": shade ? `${label}, ${shade.label}` : label,
    ...(action
      ? { type: "button", onclick: action, tabindex, "data-repeats": repeats }
      : { role: "img" }),
  };
  const note = badge && h("span", { class: "badge" }, badge);
  return h(action ? "button" : "div", attributes, children, shade && shadeView(shade), note);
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

/** A button for each colour. `current` is the letter of the pressed one, if they stay pressed. */
export function colorButtons(choose, current) {
  return Object.entries(COLORS).map(([letter, color]) =>
    button(tile(letter), () => choose(letter), {
      "aria-label": color,
      "aria-pressed": current && String(current === letter),
      "data-repeats": true,
      title: `${color} (${letter})`,
    }),
  );
}

export function colorKeys(choose) {
  return Object.fromEntries(
    Object.keys(COLORS).map((letter) => [letter.toLowerCase(), () => choose(letter)]),
  );
}
