// Entering the tiles that were dealt at a real table. The server checks them against the bag.

import { Refusal } from "../api.js";
import { button, card, h, range, row } from "../dom.js";
import { messageFaults } from "../faults.js";
import { FACTORY_SLOTS } from "../model/typed_deal.js";
import { isDocument } from "../pasted.js";
import { spot } from "../scene.js";
import { colorButtons } from "../views/tiles.js";
import { COLORS, moveWords, plural } from "../words.js";

const LETTER = /\p{L}/u;

export class DealEntry {
  #refused = undefined; // { typed, faults }, which hold until the tiles change

  /** `deal` is a TypedDeal. `close` is given if the entry can be left, and ends it. */
  constructor(app, deal, close = undefined) {
    Object.assign(this, { app, deal, close });
  }

  #refuse(faults) {
    this.#refused = { typed: this.deal.factories.join(), faults };
  }

  #complain(message) {
    this.#refuse([{ field: "factories", message }]);
  }

  #refuseLetter(letter) {
    this.#complain(`“${letter}” is no tile. The tiles are B, Y, R, K (black) and W.`);
  }

  get faults() {
    const { factories, misfilled } = this.deal;
    const refused = this.#refused?.typed === factories.join() ? this.#refused.faults : [];
    const sizes = misfilled.map((at) => ({
      field: `factories[${at}]`,
      message: `Factory ${at + 1} is dealt ${FACTORY_SLOTS} tiles, not ${factories[at].length}.`,
    }));
    return [...sizes, ...refused.filter(({ field }) => !sizes.some((own) => own.field === field))];
  }

  /** Whatever is no letter parts factories. */
  type = (character) => {
    const letter = character.toUpperCase();
    if (!LETTER.test(letter)) this.deal.space();
    else if (!(letter in COLORS)) this.#refuseLetter(character);
    else if (!this.deal.add(letter)) this.#complain("There is no room for more tiles.");
  };

  /** False if the text is no deal, but something to open. More than fits replaces what is there. */
  paste = (text) => {
    if (isDocument(text)) return false;
    const { deal } = this;
    const characters = [...text.normalize("NFKC")];
    const letters = characters.filter((each) => LETTER.test(each));
    const stranger = letters.find((each) => !(each.toUpperCase() in COLORS));
    const slots = FACTORY_SLOTS * deal.factories.length;
    if (stranger) this.#refuseLetter(stranger);
    else if (letters.length === 0 || letters.length > slots + 2) {
      this.#complain(`The pasted text has ${plural(letters.length, "tile")}, not ${slots}.`);
    } else {
      if (letters.length > slots - deal.factories.join("").length) deal.clear();
      [...characters, " "].forEach(this.type);
    }
    return true;
  };

  submit = async () => {
    try {
      const left = (await this.deal.submit()).filter((node) => node.move);
      this.close?.();
      if (left.length === 0) return;
      this.app.inform(
        `With this deal, the game could not be kept from “${moveWords(left[0].move)}” on. ` +
          `The old deal and its ${plural(left.length, "later move")} remain in Analyse, as a side line.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const atTable = (fault) =>
        fault.field.startsWith("factories") ? fault : { ...fault, field: "factories" };
      this.#refuse(messageFaults(error.message).map(atTable));
    }
  };

  #makeEditable(scene) {
    const { deal } = this;
    const { factories, next } = deal;
    scene.position = { ...scene.position, factories };
    Object.assign(scene, { editor: {}, node: undefined, faults: this.faults });
    factories.forEach((letters, factory) => {
      for (const index of range(Math.max(FACTORY_SLOTS, letters.length))) {
        const click = () =>
          letters[index] ? deal.remove(factory, index) : deal.continueAt(factory);
        scene.onClick(spot.slot(factory, index), click);
      }
    });
    if (next >= 0) scene.mark(spot.slot(next, factories[next].length), "selected");
  }

  view(scene) {
    const { deal, close } = this;
    this.#makeEditable(scene);
    const any = deal.factories.some(Boolean);
    const takeBack = () => deal.removeLast();
    const tools = card(
      `Deal of round ${scene.position.round}`,
      h(
        "p",
        { class: "help" },
        "Click, type or paste the tiles (B Y R K W); a space ends a factory. Click a tile on a factory to take it back.",
      ),
      h("div", { class: "palette" }, colorButtons(this.type)),
      row(
        button("Take back", any && takeBack, { "data-repeats": true }),
        button("Clear", any && (() => deal.clear()), { title: "Clear (Delete)" }),
        button("Deal these tiles", any && this.submit, { class: "primary", title: "Deal (Enter)" }),
      ),
    );
    // Enter must never fall through to the tile that has the focus.
    const keys = {
      backspace: takeBack,
      delete: () => deal.clear(),
      enter: () => any && this.submit(),
      escape: close,
    };
    const isBegun = deal.typed || deal.replaced.length > 0;
    const reveal = isBegun && [".table", deal.factories.join(), scene.faults.length];
    return { tools, keys, type: this.type, paste: this.paste, reveal };
  }
}
