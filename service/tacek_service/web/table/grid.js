// The tab itself: a column for each player, a line for each hand, and the totals.

/** @import {Row, View} from "./view.js" */
import { h } from "../core/dom.js";
import { nameTag } from "../core/names.js";
import { button, signed } from "../core/parts.js";
import { money, t, tp, tr } from "../core/words.js";
import { atTable, listFor } from "../games/kit/prices.js";
import { handNumber } from "../games/kit/terms.js";
import { gameOf } from "../games/list.js";
import { detailsOf } from "./details.js";

/** @param {Row} row */
export const remark = ({ status, amounts }) =>
  ({
    settled: "",
    open: t("in play", "hraje se"),
    unsent: amounts
      ? t("unsent", "neodesláno")
      : tp(
          "unsent, waits for its price",
          "neodesláno, čeká na cenu",
          "unsent, waits for its points",
          "neodesláno, čeká na body",
        ),
    refused: t("not saved", "neuloženo"),
  })[status];

/**
 * @param {View} view
 * @param {(row: Row) => unknown} open
 */
export function grid(view, open) {
  const { everyone, rows, next, name, person, sitting, standing } = view;
  const { match, agreed } = gameOf(sitting);
  /** In a match, more need not be better. @param {number} amount */
  const figure = (amount) =>
    match
      ? h("span", { class: "money" }, money(amount, { bare: true }))
      : signed(amount, { bare: true });
  const totals = everyone.map(() => 0);
  const details = detailsOf(sitting.id).lines;
  const unpriced = new Set();
  const sitter = atTable(listFor(sitting.id, next)?.sitter, next);

  /** @type {(player: string, column: number) => HTMLElement} */
  const head = (player, column) => {
    const going = sitting.status === "open";
    const roles = [
      going && column === next.dealer && t("deals", "rozdává"),
      going && column === sitter && t("sits out", "pauzíruje"),
    ].filter(Boolean);
    const away = column >= next.seats.length && h("small", {}, t("away", "mimo stůl"));
    return h(
      "th",
      { scope: "col", title: name(player) },
      nameTag(name(player), everyone.map(name)),
      roles.length > 0 && h("small", { class: "role" }, roles.join(", ")),
      away,
    );
  };

  /** @param {Row} row */
  const line = (row) => {
    const cells = everyone.map((player, column) => {
      const seat = row.seats.findIndex((one) => person(one) === player);
      const amount = row.amounts?.[seat];
      if (seat < 0) return h("td");
      if (amount === undefined) {
        if (row.status === "unsent") unpriced.add(player);
        return h("td", {}, "…");
      }
      const counts = row.status !== "refused";
      const total = (totals[column] ?? 0) + (counts ? amount : 0);
      totals[column] = total;
      const running = counts && !unpriced.has(player) && money(total, { bare: true });
      return h("td", {}, figure(amount), h("small", { class: "money" }, running));
    });
    const opener = button(row.number, () => open(row), {
      class: "quiet",
      "aria-label": handNumber(row.number),
      "data-key": row.id,
    });
    const actions = row.entry?.body.actions ?? details[row.id]?.actions ?? [];
    const note = [
      row.caption,
      agreed?.(actions) && t(" · agreed", " · dohodou"),
      remark(row) && h("b", {}, remark(row)),
    ];
    return h(
      "tbody",
      { class: row.status, onclick: (event) => event.target === opener || opener.click() },
      h("tr", {}, h("th", { scope: "row", rowspan: 2 }, opener), cells),
      h("tr", {}, h("td", { class: "note", colspan: everyone.length }, note)),
    );
  };

  const lines = rows.map(line);
  const sums = everyone.map((player, column) =>
    h(
      "td",
      { class: standing?.places[column] === 1 && "leads" },
      figure(totals[column] ?? 0),
      standing?.places[column] && h("small", { class: "place" }, `${standing.places[column]}.`),
      unpriced.has(player) && h("small", {}, t("so far", "zatím")),
    ),
  );
  const table = h(
    "table",
    { class: "tab" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h(
          "th",
          { scope: "col" },
          h("span", { class: "unseen" }, tr("Hand", "Hra", "Round", "Kolo")),
        ),
        everyone.map(head),
      ),
    ),
    lines,
    h(
      "tfoot",
      {},
      h("tr", {}, h("th", { scope: "row", "aria-label": t("Total", "Celkem") }, "Σ"), sums),
    ),
  );
  // The figures shrink to fit their columns, and the tab scrolls once they would be too small.
  const figures = [...table.querySelectorAll("span.money")].map(
    (one) => one.textContent?.length ?? 0,
  );
  table.style.setProperty("--digits", String(figures.reduce((a, b) => Math.max(a, b), 4)));
  table.style.setProperty("--columns", String(everyone.length));
  return table;
}
