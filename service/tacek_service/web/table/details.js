// What the tab's lines leave out, kept for when the signal drops: each hand's actions, and the
// hands that were voided.

import { all, api } from "../core/api.js";
import { keep, recall } from "../core/storage.js";
/** @import {Action, Schemas} from "../core/contract.js" */
/** @import {Table} from "./outbox.js" */
/** @import {Row, View} from "./view.js" */
import { gameOf } from "../games/list.js";
import { copyOf } from "./copy.js";
import { summed } from "./recorded.js";

// Of lines, and again of voided hands, so that they never crowd out the outbox.
const HANDS_KEPT = 100;
const PREFIX = "tacek.details.";

/**
 * @typedef {Table & {id: string, caption: string, price: Schemas["Settlement"] | null,
 *   actions?: Action[]}} Voided
 * @typedef {{lines: Record<string, {stamp: string, actions: Action[]}>, voided: Voided[]}} Details
 */

/** @type {(table: Table) => Table} */
export const tableOf = ({ number, dealer, seats, stake }) => ({ number, dealer, seats, stake });

/** @param {string} hand */
export const readHand = (hand) => api("get", "/v1/clubs/{club}/hands/{hand}", { hand });

/** @type {(sitting: string) => Details} */
export const detailsOf = (sitting) => recall(`details.${sitting}`, { lines: {}, voided: [] });

/** Changes when a line is corrected. @param {Row} row */
const stampOf = ({ seats, dealer, stake, amounts, lines }) =>
  JSON.stringify([seats, dealer, stake, amounts, lines]);

/** @type {(sitting: string, change: (details: Details) => unknown) => void} */
function update(sitting, change) {
  const details = detailsOf(sitting);
  change(details);
  for (const name of Object.keys(localStorage))
    if (name.startsWith(PREFIX) && !copyOf(name.slice(PREFIX.length)))
      localStorage.removeItem(name);
  keep(`details.${sitting}`, { ...details, voided: details.voided.slice(-HANDS_KEPT) });
}

/** @type {(sitting: string, row: Row, actions: readonly unknown[]) => void} */
export const noteActions = (sitting, row, actions) =>
  update(sitting, ({ lines }) => {
    lines[row.id] = { stamp: stampOf(row), actions: /** @type {Action[]} */ (actions) };
  });

/** @type {(sitting: string, row: Row) => void} */
export const noteVoided = (sitting, row) =>
  update(sitting, (details) => {
    const known = details.lines[row.id];
    const actions =
      row.entry?.body.actions ?? (known?.stamp === stampOf(row) ? known.actions : undefined);
    const price = row.amounts && { amounts: [...row.amounts], lines: [...row.lines] };
    details.voided = [
      ...details.voided.filter(({ id }) => id !== row.id),
      { ...tableOf(row), id: row.id, caption: row.caption, price, actions },
    ];
  });

/** Reads what is new or has changed. @param {View} view */
export async function fetchDetails({ sitting: { id: sitting }, rows }) {
  const path = "/v1/clubs/{club}/sittings/{sitting}/hands";
  const known = detailsOf(sitting).lines;
  const wanted = rows.filter((row) => row.status === "settled").slice(-HANDS_KEPT);
  const missing = wanted.filter((row) => known[row.id]?.stamp !== stampOf(row));
  const [gone, read] = await Promise.all([
    all(path, { sitting, status: "void" }),
    missing.length > 3
      ? all(path, { sitting, status: "settled" })
      : Promise.all(missing.map((row) => readHand(row.id))),
  ]);
  update(sitting, (details) => {
    const before = details.lines;
    details.lines = {};
    for (const row of wanted) {
      const actions = /** @type {Action[]} */ (read.find(({ id }) => id === row.id)?.actions);
      const line = actions ? { stamp: stampOf(row), actions } : before[row.id];
      if (line) details.lines[row.id] = line;
    }
    for (const hand of gone.filter(({ actions }) => actions.length)) {
      const actions = /** @type {Action[]} */ (hand.actions);
      const noted = details.voided.find(({ id }) => id === hand.id);
      const fresh = {
        ...tableOf(hand),
        id: hand.id,
        caption: gameOf(hand).caption([], summed(hand)),
        actions,
      };
      if (noted) Object.assign(noted, fresh);
      else details.voided.push({ ...fresh, price: null });
    }
  });
}
