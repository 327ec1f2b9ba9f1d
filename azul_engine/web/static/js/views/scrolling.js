// Brings into view what a change of the page is about.

let leadTitles = [];
let revealed = [];

/** Scrolls the list of moves, and nothing around it, to the current one. */
export function revealCurrentMove() {
  const chip = document.querySelector(".moves [aria-current]");
  if (!chip) return;
  const list = chip.closest(".moves");
  const top = chip.offsetTop - list.scrollTop;
  if (top < 0 || top + chip.offsetHeight > list.clientHeight) {
    list.scrollTop = chip.offsetTop - list.clientHeight / 2;
  }
}

/** `wanted` is a selector and then any values. Scrolls to the element when one of them changes. */
export function reveal(wanted) {
  const isNew = wanted && wanted.some((part, index) => part !== revealed[index]);
  if (isNew) document.querySelector(wanted[0]).scrollIntoView({ block: "nearest" });
  revealed = wanted || [];
}

/** Scrolls to a leading card, such as a round's scoring, when it first appears. */
export function revealNewLead() {
  const cards = [...document.querySelectorAll(".lead > section")];
  cards.find((card) => !leadTitles.includes(card.ariaLabel))?.scrollIntoView({ block: "nearest" });
  leadTitles = cards.map((card) => card.ariaLabel);
}
