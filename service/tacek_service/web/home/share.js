// Passing a text on, by the best means that this browser has.

import { fill, h } from "../core/dom.js";
import { sheet } from "../core/parts.js";
import { t } from "../core/words.js";

/**
 * Over plain HTTP there is neither Web Share nor a clipboard, so the text is shown selected.
 * @param {string} title
 * @param {string} text
 */
export async function share(title, text) {
  try {
    return await navigator.share({ title, text });
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
  }
  let hint = t("Copied. Paste it into a message.", "Zkopírováno. Stačí vložit do zprávy.");
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    hint = t("Copy this text into a message.", "Zkopírujte tento text do zprávy.");
  }
  const rows = Math.min(12, text.split("\n").length + 3);
  const area = h("textarea", { readonly: true, rows, "aria-label": title }, text);
  fill(sheet(title).body, h("p", { role: "status" }, hint), area);
  area.focus();
  area.select();
}
