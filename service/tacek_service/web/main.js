// The app's screens by address. Each is loaded when first needed.

import { start } from "./core/screen.js";
import { language } from "./core/words.js";
import { keepOnPhone } from "./home/installing.js";

document.documentElement.lang = language;

const founding = async () => (await import("./home/start.js")).start;
const joining = async () => (await import("./home/joining.js")).join;

/** @type {import("./core/screen.js").Routes} */
const routes = {
  "/": async () => (await import("./home/home.js")).home,
  "/start/*": founding,
  "/start": founding,
  "/join/*": joining,
  "/join": joining,
  "/new": async () => (await import("./home/new-sitting.js")).newSitting,
  "/sitting/*/close": async () => (await import("./home/closing.js")).closing,
};

await start(routes);
await keepOnPhone(routes);
