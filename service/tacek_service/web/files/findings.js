// The reader's faults and remarks. Where one names an option, it gets a button in its place.

/** @import {Schemas} from "../core/contract.js" */
/** @import {Answers} from "./answers.js" */
import { h } from "../core/dom.js";
import { button } from "../core/parts.js";
import { plural, t } from "../core/words.js";
import { askColumn, askRow, worded } from "./answers.js";

const OPTION =
  /\b(totals|restart|last_row|decimal|date_order|ignore|skip|map|header_row)=([\w:]*)/g;
const WORKSHEETS = /"(.*)" \S+ worksheet=\S+$/;

/**
 * @param {string} detail
 * @param {Answers} answers
 * @param {string} [row] the number of a row that is at fault as a whole
 */
export function finding(detail, answers, row) {
  /** @param {string} option @param {string} value */
  function control(option, value) {
    if (option === "header_row")
      return button(t("Choose the header…", "Určit záhlaví…"), () => askRow(answers, option));
    if (option === "map")
      return button(t("Whose is it?", "Čí je?"), () => askColumn(answers, value));
    return button(worded(option, value), () => answers.give(option, value));
  }
  const worksheets = WORKSHEETS.exec(detail)?.[1]?.split('", "');
  // What the sheet itself says stands in quotes, and is no option.
  const ours = detail.replace(/"[^"]*"/g, (quoted) => "_".repeat(quoted.length));
  const named = [...ours.matchAll(OPTION)];
  const controls =
    worksheets?.map((name) => control("worksheet", name)) ??
    named.map(([, option = "", value = ""]) => control(option, value));
  if (row && controls.length === 0) controls.push(control("skip", row));
  const clause = named[0] ? ours.slice(0, named[0].index).search(/([;,]| \()[^;,(]*$/) : -1;
  const text = worksheets
    ? t("Which worksheet is to be read?", "Který list se má načíst?")
    : detail.slice(0, clause > 0 ? clause : undefined);
  return h(
    "li",
    { class: "finding" },
    h("p", {}, text),
    controls.length > 0 && h("div", { class: "choices" }, controls),
  );
}

/**
 * @param {Schemas["Problem"]} problem
 * @param {Answers} answers
 */
export function faults({ code, detail, errors = [] }, answers) {
  const first = errors[0]?.detail;
  // After the first fault and their count, the summary may guess at the cause of them all.
  const hint =
    first &&
    detail.startsWith(first) &&
    detail.slice(first.length).replace(/^( \(.*?\))?\.? ?/, "");
  const title =
    code === "sheet_ambiguous"
      ? t("One question", "Jedna otázka")
      : errors.length > 1
        ? plural(errors.length, ["fault", "faults"], ["chyba", "chyby", "chyb"])
        : t("This cannot be imported", "Tohle importovat nejde");
  const lines = first
    ? errors.map((one) => finding(one.detail, answers, /^\/(\d+):/.exec(one.pointer)?.[1]))
    : finding(detail, answers);
  return h(
    "section",
    { class: "panel" },
    h("h2", { tabindex: -1 }, title),
    h("ul", { class: "list" }, hint ? finding(hint, answers) : null, lines),
    h("p", { class: "faint" }, t("Nothing has been stored.", "Nic se neuložilo.")),
  );
}
