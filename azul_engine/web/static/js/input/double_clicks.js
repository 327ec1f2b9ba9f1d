// The first click of a double click often puts another control under the pointer. The second is
// dropped, unless it is on the same control and that is one to press repeatedly (`data-repeats`).
// That attribute's value names a control whose label changes with each press.

const DOUBLE_TAP_MS = 300;
const DOUBLE_TAP_PIXELS = 12;

function nameOf(control) {
  if (control.dataset.repeats) return control.dataset.repeats;
  return control.dataset.spot ?? control.ariaLabel ?? control.textContent;
}

export function guardDoubleClicks() {
  let previous = { name: undefined, timeStamp: -Infinity };
  let isTouch = false;

  // Not every phone counts taps in `detail`, and some count a tap on the next tile too.
  function isSecond({ detail, timeStamp, x, y }) {
    if (!isTouch) return detail > 1;
    const isNear = Math.hypot(x - previous.x, y - previous.y) < DOUBLE_TAP_PIXELS;
    return isNear && (detail > 1 || timeStamp - previous.timeStamp < DOUBLE_TAP_MS);
  }

  function guard(event) {
    const control = event.target.closest("button, label");
    if (event.detail === 0) return; // the keyboard, or a script
    // A label passes its click on to its input, which is no second click.
    const isPassedOn = event.target.matches("input") && event.timeStamp === previous.timeStamp;
    if (control && !isPassedOn && isSecond(event)) {
      if (!("repeats" in control.dataset) || nameOf(control) !== previous.name) {
        event.preventDefault();
        return event.stopPropagation();
      }
    }
    const { timeStamp, x, y } = event;
    previous = { name: control && nameOf(control), timeStamp, x, y };
  }

  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("click", guard, true);
}
