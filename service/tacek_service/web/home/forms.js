// Parts of the forms that fill a whole screen.

/** @import {Child} from "../core/dom.js" */
import { Refused, Unreachable } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button } from "../core/parts.js";

/**
 * @param {readonly (readonly [value: string, label: string])[]} options
 * @param {string} chosen
 */
export const select = (options, chosen) =>
  h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/**
 * A form and its button. The reason of a failure stays in view until the next try.
 * @param {string} verb
 * @param {() => Promise<string | void>} submit may answer with a complaint
 * @param {Child[]} content
 */
export function pageForm(verb, submit, ...content) {
  const notice = h("p", { class: "notice", role: "alert" });
  async function run() {
    fill(notice);
    // The browser cannot point at a field that is folded away.
    element.querySelector("details:has(:invalid)")?.setAttribute("open", "");
    if (!element.reportValidity()) return;
    const complaint = await submit().catch((error) =>
      error instanceof Refused || error instanceof Unreachable
        ? error.message
        : Promise.reject(error),
    );
    if (complaint) fill(notice, complaint).scrollIntoView({ block: "center" });
  }
  const send = button(verb, run, { class: "primary" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send.click();
  };
  const element = h(
    "form",
    { class: "stack entry", onsubmit },
    ...content,
    notice,
    h("input", { type: "submit", hidden: true }),
  );
  return { element, send };
}
