// Entering the tiles that were dealt at a real table. The server checks them against the bag.

import { Refusal } from "../api.js";
import { button, card, h, range, row } from "../dom.js";
import { messageWords } from "../faults.js";
import { FACTORY_SLOTS, TypedDeal } from "../model/typed_deal.js";
import { spot } from "../scene.js";
import { colorButtons, colorKeys, faultList } from "../views/tiles.js";
import { plural } from "../words.js";

export class DealEntry {
  #refused = undefined; // { typed, message }

  constructor(app) {
    this.app = app;
    this.deal = new TypedDeal(app.game);
  }

  submit = async () => {
    const typed = this.deal.factories.join();
    try {
      const left = (await this.deal.submit()).filter((node) => node.move);
      if (left.length === 0) return;
      this.app.inform(
        `With this deal, the game could not be kept from ${left[0].key} on. ` +
          `The old deal and its ${plural(left.length, "later move")} remain in Analyse, as a side line.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#refused = { typed, message: messageWords(error.message) };
    }
  };

  #makeEditable(scene) {
    const { deal } = this;
    const { factories, next } = deal;
    scene.position = { ...scene.position, factories };
    scene.editor = {};
    scene.node = undefined;
    factories.forEach((letters, factory) => {
      for (const index of range(FACTORY_SLOTS)) {
        const click = () =>
          letters[index] ? deal.remove(factory, index) : deal.continueAt(factory);
        scene.onClick(spot.slot(factory, index), click);
      }
    });
    if (next >= 0) scene.mark(spot.slot(next, factories[next].length), "selected");
  }

  view(scene) {
    const { deal } = this;
    this.#makeEditable(scene);
    const any = deal.factories.some(Boolean);
    const add = (letter) => deal.add(letter);
    const takeBack = any && (() => deal.removeLast());
    const refused = this.#refused?.typed === deal.factories.join();
    const tools = card(
      `Deal of round ${scene.position.round}`,
      h(
        "p",
        { class: "help" },
        "Click or type the tiles (B Y R K W), factory by factory. Click a tile on a factory to take it back.",
      ),
      h("div", { class: "palette" }, colorButtons(add)),
      refused && faultList([this.#refused]),
      row(
        button("Take back", takeBack, { "data-repeats": true }),
        button("Deal these tiles", any && this.submit, { class: "primary", title: "Deal (Enter)" }),
      ),
    );
    // These three keys must never fall through to the tile that has the focus.
    const editing = {
      backspace: () => deal.removeLast(),
      " ": () => deal.space(),
      enter: () => any && this.submit(),
    };
    return { tools, keys: { ...colorKeys(add), ...editing } };
  }
}
