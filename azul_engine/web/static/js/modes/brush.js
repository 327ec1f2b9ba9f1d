// What a click in Set up makes of the tiles under it. Each method gives the new letters.

import { withoutTile } from "../model/typed_deal.js";

export const ERASER = ".";

export class Brush {
  letter = "B";

  onSlot(letters, index) {
    if (this.letter === ERASER || letters[index] === this.letter)
      return withoutTile(letters, index);
    return letters.slice(0, index) + this.letter + letters.slice(index + 1);
  }

  onRow(letters, size) {
    if (this.letter === ERASER) return letters.slice(0, -1);
    return letters.length < size ? letters + this.letter : "";
  }

  onLine(letters, size) {
    const sameColor = this.letter === ERASER || letters[0] === this.letter;
    return this.onRow(sameColor ? letters : "", size);
  }

  /** `printed` is the cell's own colour, on the standard wall. */
  onCell(letters, column, printed) {
    const wanted = this.letter === ERASER ? ERASER : printed || this.letter;
    const letter = letters[column] === wanted ? ERASER : wanted;
    return letters.slice(0, column) + letter + letters.slice(column + 1);
  }
}
