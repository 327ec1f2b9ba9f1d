// One player's board. The wall's pattern and the floor's costs come from GetEngineInfo.

import { h, numberInput, range } from "../dom.js";
import { spot } from "../scene.js";
import { COLORS, signed, tileWords } from "../words.js";
import { faultClass, faultList, faultsIn, marker, spotElement, tile } from "./tiles.js";

function lineView(scene, player, letters, line) {
  const label = `line ${line + 1}: ${tileWords(letters)}`;
  const classes = ["line", faultClass(scene, `players[${player}].lines[${line}]`)];
  const tiles = range(line + 1).map((index) => tile(letters[index]));
  return spotElement(
    scene,
    spot.line(player, line),
    { label, classes, repeats: Boolean(scene.editor) },
    tiles,
  );
}

function wallRowView(scene, player, letters, row, pattern) {
  const cells = [...letters].map((letter, column) => {
    const label = `wall row ${row + 1}, column ${column + 1}: ${COLORS[letter] ?? "empty"}`;
    const face = letter === "." ? tile(pattern?.[row][column], "printed") : tile(letter);
    return spotElement(scene, spot.cell(player, row, column), { label, classes: ["cell"] }, face);
  });
  const fault = faultClass(scene, `players[${player}].wall[${row}]`);
  return h("div", { class: ["wall-row", fault] }, cells);
}

function floorView(scene, player, penalties) {
  const letters = scene.position.players[player].floor;
  const holdsMarker = scene.position.marker === player;
  const pieces = [...(holdsMarker ? [marker()] : []), ...[...letters].map((each) => tile(each))];
  const slots = range(Math.max(penalties.length, pieces.length)).map((index) => {
    const cost = h("small", {}, signed(-(penalties[index] ?? 0)));
    return h("span", { class: "floor-slot" }, cost, pieces[index] ?? tile());
  });
  const label = `floor: ${tileWords(letters)}${holdsMarker ? ", and the marker" : ""}`;
  const classes = ["floor", faultClass(scene, `players[${player}].floor`)];
  return spotElement(
    scene,
    spot.floor(player),
    { label, classes, repeats: Boolean(scene.editor) },
    slots,
  );
}

function scoreView(scene, player, name) {
  const { score } = scene.position.players[player];
  if (scene.editor?.score) {
    return numberInput(`Score of ${name}`, score, (value) => scene.editor.score(player, value));
  }
  const change = scene.scoring ? score - scene.scoring.before.players[player].score : 0;
  return [
    change !== 0 && h("span", { class: ["change", change < 0 && "down"] }, signed(change)),
    h("span", { class: "score", title: "Score" }, score),
  ];
}

export function boardView(scene, player, { name, caption, nearest }, info) {
  const { position } = scene;
  const { lines, wall } = position.players[player];
  const pattern = position.variant === "standard" ? info.standard_wall : undefined;
  const inPlay =
    scene.editor?.score || (["offer", "tiling"].includes(position.phase) && !scene.winners.length);
  const won = scene.winners.includes(player);
  const toMove = inPlay && position.to_move === player;
  const classes = ["board", `seat-${player}`, toMove && "to-move", nearest && "nearest"];
  return h(
    "section",
    { class: [...classes, position.variant], "aria-label": `Board of ${name}` },
    h(
      "header",
      {},
      h("h2", { title: name }, name),
      h("span", { class: "caption" }, caption),
      (won || toMove) && h("span", { class: "tag" }, won ? "winner" : "to move"),
      h("span", { class: "points" }, scoreView(scene, player, name)),
    ),
    h(
      "div",
      { class: "lines" },
      lines.map((letters, line) => lineView(scene, player, letters, line)),
    ),
    h(
      "div",
      { class: "wall" },
      wall.map((letters, row) => wallRowView(scene, player, letters, row, pattern)),
    ),
    floorView(scene, player, info.floor_penalties),
    faultList(faultsIn(scene, `players[${player}]`)),
  );
}
