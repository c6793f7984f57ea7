// The app's screens by address. Each is loaded when first needed.

import { start } from "./core/screen.js";
import { language } from "./core/words.js";

document.documentElement.lang = language;

await start({
  "/": async () => (await import("./home/home.js")).home,
});
