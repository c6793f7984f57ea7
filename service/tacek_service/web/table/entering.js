// Putting a new line on the tab, in the form that its game needs.

/** @import {Action} from "../core/contract.js" */
/** @import {Job} from "./editor.js" */
/** @import {Table} from "./outbox.js" */
/** @import {View} from "./view.js" */
import { api, Unreachable } from "../core/api.js";
import { Mistake } from "../core/parts.js";
import { go } from "../core/screen.js";
import { keep, newId, recall } from "../core/storage.js";
import { t } from "../core/words.js";
import { askAmounts } from "./amounts.js";
import { editFormuska } from "./formuska.js";
import { editMarias } from "./marias.js";
import { enqueue, send, waiting } from "./outbox.js";
import { fetchPrices, listFor } from "./prices.js";
import { handNumber } from "./terms.js";

/** @type {(table: Table) => Table} */
export const tableOf = ({ number, dealer, seats, stake }) => ({ number, dealer, seats, stake });

/**
 * @param {View} view
 * @param {Table} table
 * @param {readonly Action[]} actions to start from
 * @param {Job["save"]} save
 * @param {Job["remember"]} [remember]
 */
export async function openEditor({ sitting, name }, table, actions, save, remember) {
  const names = table.seats.map(name);
  if (!listFor(sitting.id, table)) await fetchPrices(sitting).catch(unlessUnreachable);
  const list = listFor(sitting.id, table);
  // Without a list the money can still be written down, as on paper.
  if (!list) {
    const amounts = actions.find((action) => action.type === "amounts")?.amounts;
    return askAmounts({ names, amounts, title: handNumber(table.number) }, (action) =>
      save([action], null),
    );
  }
  const job = { sitting, table: tableOf(table), names, list, actions, save, remember };
  (sitting.game === "formuska" ? editFormuska : editMarias)(job);
}

/** @param {unknown} error */
export function unlessUnreachable(error) {
  if (!(error instanceof Unreachable)) throw error;
}

/** A half-entered hand. @type {(sitting: string) => {table: Table, actions: Action[]} | null} */
export const draftOf = (sitting) => recall(`draft.${sitting}`, null);

/** @param {string} sitting */
export const dropDraft = (sitting) => keep(`draft.${sitting}`, null);

/**
 * The line's number is fixed now, not on saving: if another phone writes it meanwhile, the
 * service says so, and the hand does not count twice.
 * @param {View} view
 * @param {() => unknown} drafted
 */
export function newHand(view, drafted) {
  const { id } = view.sitting;
  const { table, actions } = draftOf(id) ?? { table: view.next, actions: [] };
  return openEditor(
    view,
    table,
    actions,
    (actions, price) => {
      enqueue(id, { kind: "hand", body: { ...table, id: newId(), actions }, price });
      dropDraft(id);
      drafted();
    },
    (actions) => {
      keep(`draft.${id}`, actions.length ? { table, actions } : null);
      drafted();
    },
  );
}

/** For what needs the service to have the whole tab. @param {string} sitting */
async function sendAll(sitting) {
  await send();
  if (!waiting(sitting).length) return;
  const message = t("Some entries are not sent yet.", "Některé zápisy ještě nejsou odeslané.");
  throw new Mistake(message);
}

/** @param {View} view */
export async function cardByCard({ sitting, next, rows }) {
  const last = rows.at(-1);
  if (last?.status === "open") return go(`/hand/${last.id}`);
  await sendAll(sitting.id);
  const path = "/v1/clubs/{club}/sittings/{sitting}/hands";
  const hand = await api("post", path, { sitting: sitting.id }, next);
  return go(`/hand/${hand.id}`);
}
