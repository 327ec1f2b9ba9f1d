// Entering the tiles that were dealt at a real table. The server checks them against the bag.

import { Refusal } from "./api.js";
import { button, card, h, range, row } from "./dom.js";
import { spot } from "./scene.js";
import { FACTORY_SLOTS } from "./views/table.js";
import { faultList, tile } from "./views/tiles.js";
import { COLORS } from "./words.js";

export function withoutTile(letters, index) {
  return letters.slice(0, index) + letters.slice(index + 1);
}

export function colorButtons(choose, current) {
  return Object.entries(COLORS).map(([letter, color]) =>
    button(tile(letter), () => choose(letter), {
      "aria-label": color,
      "aria-pressed": current && String(current === letter),
      title: `${color} (${letter})`,
    }),
  );
}

export function colorKeys(choose) {
  return Object.fromEntries(
    Object.keys(COLORS).map((letter) => [letter.toLowerCase(), () => choose(letter)]),
  );
}

export class DealEntry {
  faults = [];

  constructor(app) {
    this.app = app;
    this.step = app.game.last;
    this.factories = this.step.position.factories.map(() => "");
  }

  set(factory, letters) {
    if (factory < 0) return;
    this.factories[factory] = letters;
    this.faults = [];
    this.app.render();
  }

  add = (letter) => {
    const factory = this.factories.findIndex((letters) => letters.length < FACTORY_SLOTS);
    this.set(factory, this.factories[factory] + letter);
  };

  removeLast = () => {
    const factory = this.factories.findLastIndex(Boolean);
    this.set(factory, this.factories[factory]?.slice(0, -1));
  };

  submit = () =>
    this.app.act(async (signal) => {
      try {
        await this.app.game.deal(this.factories, signal);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.faults = [{ field: "factories", message: error.message }];
      }
    });

  view(scene) {
    scene.position = { ...scene.position, factories: this.factories };
    scene.editor = {};
    this.factories.forEach((letters, factory) => {
      for (const index of range(letters.length)) {
        scene.onClick(spot.slot(factory, index), () =>
          this.set(factory, withoutTile(letters, index)),
        );
      }
    });
    const any = this.factories.some(Boolean);
    const tools = card(
      `Deal of round ${scene.position.round}`,
      h("p", {}, "Give the tiles factory by factory. Click a tile on a factory to take it back."),
      h("div", { class: "palette" }, colorButtons(this.add)),
      faultList(this.faults),
      row(
        button("Take back", any && this.removeLast),
        button("Deal these tiles", any && this.submit, { class: "primary" }),
      ),
    );
    return { tools, keys: { ...colorKeys(this.add), backspace: this.removeLast } };
  }
}
