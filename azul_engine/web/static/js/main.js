import { App } from "./app.js";
import { guardDoubleClicks } from "./input/double_clicks.js";
import { attachKeyboard, isTyping } from "./input/keyboard.js";
import { PREFIX, Store } from "./model/store.js";

function storeOf(name) {
  try {
    return new Store(window[name]);
  } catch {
    return new Store(undefined); // the browser's settings forbid storage
  }
}

const [root, dialog, file] = ["app", "dialog", "file"].map((id) => document.getElementById(id));
const app = new App({ root, dialog, file }, storeOf("localStorage"), storeOf("sessionStorage"));

file.addEventListener("change", () => {
  const [chosen] = file.files;
  if (chosen) app.act(() => app.opener.document(chosen, chosen.name));
  file.value = ""; // so that the same file can be chosen again
});
dialog.addEventListener("close", () => dialog.open || app.act(() => (app.dialog = undefined)));
addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (app.game && text.trim() && !isTyping(event)) app.act(() => app.opener.pasted(text));
});
addEventListener("hashchange", () => app.game && app.act(() => app.opener.link()));
addEventListener("storage", ({ key }) => {
  if (app.game && key === `${PREFIX}games.${app.library.homeOf(app.game.id).id}`) app.catchUp();
  else if (key !== `${PREFIX}place`) app.update();
});
addEventListener("pageshow", ({ persisted }) => persisted && app.catchUp());
addEventListener("focus", () => app.takeOver());
addEventListener("beforeunload", (event) => app.store.hasUnsaved && event.preventDefault());
addEventListener("resize", () => app.render());
attachKeyboard(app);
guardDoubleClicks();
app.start();
