// Shortcuts, and keeping the focus where a keyboard player needs it next.

// In order of preference.
const NEXT_STOPS = [".spot.target", ".controls .primary:enabled", "button.source"];

export function attachKeyboard(app) {
  let usingKeyboard = false;
  let hadTargets = false;

  addEventListener("pointerdown", () => (usingKeyboard = false));

  addEventListener("keydown", (event) => {
    usingKeyboard = true;
    const typing = event.target.closest?.("input:not([type=checkbox]), select, dialog");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = app.view?.keys?.[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  });

  app.onRender = () => {
    const hasTargets = Boolean(document.querySelector(".spot.target"));
    const focusLost = document.activeElement === document.body || document.activeElement.disabled;
    if (usingKeyboard && (focusLost || (hasTargets && !hadTargets))) {
      NEXT_STOPS.map((selector) => document.querySelector(selector))
        .find(Boolean)
        ?.focus();
    }
    hadTargets = hasTargets;
  };
}
