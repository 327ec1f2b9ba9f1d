// The factories and the centre.

import { card, h, range } from "../dom.js";
import { FACTORY_SLOTS } from "../model/typed_deal.js";
import { spot } from "../scene.js";
import { COLORS, sourceName } from "../words.js";
import { faultClass, faultList, faultsIn, marker, spotElement, tile } from "./tiles.js";

/** Tiles to take. One tile of each colour stands for its group in the tab order. */
function offeredTiles(scene, factory, letters) {
  return [...letters].map((letter, index) => {
    const count = letters.split(letter).length - 1;
    const label = `${count} ${COLORS[letter]} from ${sourceName(factory)}`;
    const tabindex = letters.indexOf(letter) < index && -1;
    const key = spot.source(factory, COLORS[letter]);
    return spotElement(scene, key, { label, classes: ["source"], tabindex }, tile(letter));
  });
}

function editedTiles(scene, factory, letters, slots) {
  return range(slots).map((index) => {
    const label = `${sourceName(factory)}, tile ${index + 1}: ${COLORS[letters[index]] ?? "empty"}`;
    const key = spot.slot(factory, index);
    const repeats = !letters[index] && `add to ${sourceName(factory)}`;
    return spotElement(scene, key, { label, classes: ["source"], repeats }, tile(letters[index]));
  });
}

/** The tiles that the last move took, faintly, where they lay. */
function takenTiles(scene, factory) {
  const move = scene.node?.move;
  if (!move || move.column !== undefined || move.factory !== factory) return [];
  return range(move.tiles).map(() => h("span", { class: ["tile", move.color, "taken"] }));
}

function factoryView(scene, letters, index) {
  const tiles = scene.editor
    ? editedTiles(scene, index, letters, Math.max(FACTORY_SLOTS, letters.length))
    : [offeredTiles(scene, index, letters), takenTiles(scene, index)];
  const classes = [
    "factory",
    !letters && !scene.editor && "empty",
    letters.length > FACTORY_SLOTS && "overfull",
  ];
  return h(
    "div",
    { class: [...classes, faultClass(scene, `factories[${index}]`)] },
    h("span", { class: "number", "aria-hidden": "true" }, index + 1),
    tiles,
  );
}

function centerView(scene) {
  const { center, phase, marker: holder } = scene.position;
  // The empty slot comes first, so that it stays under the finger that is adding tiles.
  const emptyFirst = (slots) => [slots.pop(), slots];
  const tiles = scene.editor?.center
    ? emptyFirst(editedTiles(scene, undefined, center, center.length + 1))
    : [offeredTiles(scene, undefined, center), takenTiles(scene, undefined)];
  const hasMarker = holder === undefined && phase !== "over";
  const classes = ["center", scene.editor?.center && "edited", faultClass(scene, "center")];
  return h("div", { class: classes }, hasMarker && marker(), tiles);
}

export function tableView(scene) {
  const { factories, phase } = scene.position;
  const isBare = !scene.editor && phase !== "offer";
  return h(
    "section",
    { class: ["table", isBare && "bare"], "aria-label": "Factories and centre" },
    h(
      "div",
      { class: "factories" },
      factories.map((letters, index) => factoryView(scene, letters, index)),
    ),
    centerView(scene),
    faultList([...faultsIn(scene, "factories"), ...faultsIn(scene, "center")]),
  );
}

export function supplyCard({ bag, lid }) {
  const line = (title, cell) =>
    h(
      "tr",
      {},
      h("th", {}, title),
      Object.entries(COLORS).map(([letter, color]) =>
        h("td", { title: color }, cell(letter, color)),
      ),
    );
  const counts = (title, tiles) => line(title, (_, color) => tiles[color]);
  return card(
    "Bag and lid",
    h(
      "table",
      { class: "supply" },
      line("", (letter) => tile(letter)),
      counts("Bag", bag),
      counts("Lid", lid),
    ),
  );
}
