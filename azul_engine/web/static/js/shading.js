// Shading the mover's wall by each cell's chance of ending filled: after a move, or the difference.

import { spot } from "./scene.js";
import { capitalised, chanceWords, signed } from "./words.js";

const SIZE = 5;
const LEAST_DIFFERENCE = 0.1; // less is mostly the playouts' noise
export const OFF = "off";

/** The walls of a GradedMove, for `WallShading.apply`. */
export function gradedWalls(graded) {
  return [
    { name: "the better move", chances: graded?.best_wall_chances },
    { name: "the move played", chances: graded?.played_wall_chances },
  ];
}

function viewsOf(walls) {
  const [best, ...others] = walls.map((wall, rank) => ({ ...wall, rank }));
  if (!best?.chances?.length) return [];
  const rest = others.filter(({ chances }) => chances?.length);
  const after = ({ name, chances, rank }) => ({
    key: `after ${rank}`,
    title: `After ${name}`,
    values: chances,
  });
  const against = ({ name, chances, rank }) => ({
    key: `against ${rank}`,
    title: capitalised(`${name} against ${best.name}`),
    values: chances.map((chance, cell) => chance - best.chances[cell]),
    isDifference: true,
  });
  return [after(best), ...rest.map(after), ...rest.map(against)];
}

/** { kind, share, text, label }, or nothing. Playouts prove nothing, so none is 0% or 100%. */
export function shadeOf(value, isDifference) {
  if (!isDifference) {
    const words = chanceWords(value, false);
    return { kind: "chance", share: value, text: words.slice(0, -1), label: `filled in ${words}` };
  }
  if (Math.abs(value) < LEAST_DIFFERENCE) return undefined;
  const text = signed(Math.max(-99, Math.min(99, 100 * value)));
  const kind = value > 0 ? "gain" : "loss";
  return { kind, share: Math.abs(value), text, label: `${text} percentage points to be filled` };
}

export class WallShading {
  #chosen = undefined;

  constructor(settings) {
    this.settings = settings;
  }

  choose = (key) => {
    this.settings.shadesWall = key !== OFF;
    this.#chosen = key;
  };

  /**
   * `walls` are a { name, chances } for each move, the best first. Until a person chooses, it shows
   * a difference if `compares`. `absence` says why there may be nothing to show.
   */
  apply(scene, walls, { compares, absence }) {
    const views = viewsOf(walls);
    const usual = compares ? views.at(-1) : views[0];
    const chosen = views.find(({ key }) => key === this.#chosen) ?? usual;
    const shown = this.settings.shadesWall ? chosen : undefined;
    scene.shading = { views, shown, absence, choose: this.choose };
    const { players, to_move } = scene.position;
    shown?.values.forEach((value, cell) => {
      const [row, column] = [Math.floor(cell / SIZE), cell % SIZE];
      if (players[to_move].wall[row][column] !== ".") return;
      scene.at(spot.cell(to_move, row, column)).shade = shadeOf(value, shown.isDifference);
    });
  }
}
