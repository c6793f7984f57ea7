// Screens, and which one the address shows. The address is all in the fragment, which no server sees.

/** @import {Child} from "./dom.js" */
import { Refused, Unreachable } from "./api.js";
import { fill, h } from "./dom.js";
import { button, icon } from "./parts.js";
import { t } from "./words.js";

/**
 * What a screen is given: the ids in its address, and a signal that fires when it is left.
 * @typedef {{ids: string[], query: URLSearchParams, left: AbortSignal}} Visit
 * @typedef {(visit: Visit) => HTMLElement | Promise<HTMLElement>} Show
 * @typedef {Record<string, () => Promise<Show>>} Routes each "*" in a path stands for an id
 */

/**
 * @param {{title: string, back?: string, tools?: Child, footer?: Child}} frame
 * @param {Child[]} content
 */
export function screen({ title, back, tools, footer }, ...content) {
  const way =
    back &&
    h(
      "a",
      { class: "button quiet", href: `#${back}`, "aria-label": t("Back", "Zpět") },
      icon("back"),
    );
  return h(
    "div",
    { class: "screen" },
    h("header", {}, way, h("h1", { tabindex: -1 }, title), tools),
    h("main", { class: "stack" }, ...content),
    footer ? h("footer", {}, footer) : null,
  );
}

/** Loads a screen's own styles, once. @param {string} name */
export function styles(name) {
  const link = h("link", { rel: "stylesheet", href: `/styles/${name}.css` });
  document.head.append(link);
  return new Promise((done) => {
    link.onload = link.onerror = done;
  });
}

/** @type {Routes} */
let routes = {};
let visit = new AbortController();

/** @param {Routes} all */
export function start(all) {
  routes = all;
  addEventListener("hashchange", redraw);
  return redraw();
}

/**
 * @param {string} path
 * @param {{replace?: boolean}} [how] `replace` leaves no trace in the history
 */
export function go(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", `#${path}`);
  return redraw();
}

/** Shows the current address afresh. */
export async function redraw() {
  visit.abort();
  visit = new AbortController();
  const left = visit.signal;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const shown = await find(left).catch(failure);
  if (left.aborted) return;
  document.getElementById("app")?.replaceChildren(shown);
  const heading = shown.querySelector("h1");
  document.title = [...new Set([heading?.textContent, "Tácek"])].join(" · ");
  heading?.focus();
}

/** @param {AbortSignal} left */
async function find(left) {
  const [path, search] = (location.hash.slice(1) || "/").split("?");
  for (const [pattern, load] of Object.entries(routes)) {
    const ids = new RegExp(`^${pattern.replaceAll("*", "([^/]+)")}$`).exec(path ?? "")?.slice(1);
    // A module that is not loaded yet cannot be had without a connection.
    const show = ids && (await load().catch(() => Promise.reject(new Unreachable())));
    if (show) return show({ ids, query: new URLSearchParams(search), left });
  }
  return screen({ title: t("No such page", "Taková stránka není"), back: "/" });
}

/** @param {unknown} error */
function failure(error) {
  // The home screen knows the ways out of a dead token.
  const dead = error instanceof Refused && error.problem.status === 401;
  const wayOut = h("a", { class: "button primary", href: "#/" }, t("What now?", "Co teď?"));
  if (!(error instanceof Refused || error instanceof Unreachable)) reportError(error);
  // A page below a tab leads back to it, since the tab works without a signal.
  const back = /^#(\/sitting\/[^/]+)\//.exec(location.hash)?.[1] ?? "/";
  return screen(
    {
      title: t("That did not work", "To se nepovedlo"),
      back,
      footer: dead ? wayOut : button(t("Try again", "Zkusit znovu"), redraw, { class: "primary" }),
    },
    fill(
      h("p", { class: "notice", role: "alert" }),
      error instanceof Error ? error.message : String(error),
    ),
  );
}
