// Shortcuts, and keeping the focus where a keyboard player needs it next.

// In order of preference.
const NEXT_STOPS = [".spot.target", ".controls .primary:enabled", "button.source"];
const LIST_KEYS = ["arrowup", "arrowdown", "tab", "enter", " ", "escape"];
const PRESS_KEYS = ["enter", " "];
const REPEATING_KEYS = ["arrowleft", "arrowright", "backspace"];

export function isTyping({ target }) {
  return Boolean(target.closest?.("input:not([type=checkbox], [type=range]), textarea, dialog"));
}

/** A letter means nothing to a number, so it is a shortcut that was pressed without leaving it. */
function leavesNumber({ target }, key, view) {
  const isShortcut = /^[a-z]$/.test(key) && view?.keys?.[key];
  const leaves = isShortcut && target.matches("input[type=number]:not(form *)");
  if (leaves) target.blur();
  return leaves;
}

export function attachKeyboard(app) {
  let usingKeyboard = false;
  let tabbed = false; // whether the person put the focus where it is, to press what is there
  let hadTargets = false;

  addEventListener("pointerdown", () => (usingKeyboard = tabbed = false));

  addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase(); // a browser's autofill sends no key
    usingKeyboard = true;
    if (key === "tab") tabbed = true;
    if (!key || event.ctrlKey || event.metaKey || event.altKey) return;
    const { view } = app;
    if (isTyping(event) && !leavesNumber(event, key, view)) return;
    if (event.repeat && PRESS_KEYS.includes(key)) return event.preventDefault();
    // While a screen takes all typing, Space presses no button: Enter does that.
    const isTyped = view?.type && key.length === 1;
    if (tabbed && PRESS_KEYS.includes(key) && (!isTyped || event.target.matches("input"))) return;
    const action = isTyped ? () => view.type(key) : view?.keys?.[key];
    if (event.target.matches("select")) {
      // Letters, digits and the other arrows would change a list that merely kept the focus.
      if (LIST_KEYS.includes(key) && !action) return;
      if (!/^f\d/.test(key)) event.preventDefault();
    }
    if (!action) return;
    event.preventDefault();
    tabbed = false;
    if (!event.repeat || REPEATING_KEYS.includes(key)) app.act(action);
  });

  app.onRender = () => {
    const hasTargets = Boolean(document.querySelector(".spot.target"));
    const focusLost = document.activeElement === document.body || document.activeElement.disabled;
    if (usingKeyboard && !app.dialog && (focusLost || (hasTargets && !hadTargets))) {
      NEXT_STOPS.map((selector) => document.querySelector(selector))
        .find(Boolean)
        ?.focus({ preventScroll: !hasTargets });
    }
    hadTargets = hasTargets;
  };
}
