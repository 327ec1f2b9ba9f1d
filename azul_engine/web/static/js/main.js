import { App } from "./app.js";
import { attachKeyboard } from "./keyboard.js";

const app = new App(document.getElementById("app"));

document.getElementById("file").addEventListener("change", ({ target }) => {
  if (target.files[0]) app.load(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
addEventListener("resize", () => app.render());
attachKeyboard(app);
app.start();
