// One line of the tab: its price, its history, and the ways to put it right.

/** @import {Action, Schemas} from "../core/contract.js" */
/** @import {Table} from "./outbox.js" */
/** @import {Row, View} from "./view.js" */
import { mayScore } from "../core/access.js";
import { all, api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, field, form, sheet } from "../core/parts.js";
import { newId } from "../core/storage.js";
import { moment, money, t } from "../core/words.js";
import { openEditor, tableOf, unlessUnreachable } from "./entering.js";
import { remark } from "./grid.js";
import { enqueue, revise, waiting, withdraw } from "./outbox.js";
import { explain, shares } from "./price.js";
import { askTable } from "./seats.js";
import { handNumber } from "./terms.js";

/** @type {Record<string, string>} */
const STEPS = {
  settled: t("Settled", "Vyúčtováno"),
  undone: t("Taken back", "Vzato zpět"),
  corrected: t("Corrected", "Opraveno"),
  table_corrected: t("Seats, dealer or stake corrected", "Opravena místa, rozdávající nebo sazba"),
  voided: t("Voided", "Zrušeno"),
};

/** @param {string} hand */
export const readHand = (hand) => api("get", "/v1/clubs/{club}/hands/{hand}", { hand });

/**
 * A line's actions, and how to replace them wherever the line now is.
 * @param {View} view
 * @param {Row} row
 */
async function amendable({ sitting }, row) {
  const { entry } = row;
  const hand = entry ? undefined : await readHand(row.id);
  // A scorer is shown every card, so none of the actions is concealed.
  const actions = /** @type {Action[]} */ (entry?.body.actions ?? hand?.actions);
  const keys = new Map();
  /** @type {(table: Table, actions: Action[], price: Schemas["Settlement"] | null) => unknown} */
  const replace = (table, actions, price) => {
    if (hand) {
      const { dealer, seats, stake } = table;
      const body = { expected_version: hand.version, dealer, seats, stake, actions };
      // The same correction keeps its key, in case only the answer was lost.
      const key = keys.get(JSON.stringify(body)) ?? newId();
      keys.set(JSON.stringify(body), key);
      return api("post", "/v1/clubs/{club}/hands/{hand}/correct", { hand: row.id }, body, { key });
    }
    const body = { ...tableOf(table), id: newId(), actions };
    const refused = waiting(sitting.id).find((one) => one.key === entry?.key && one.refusal);
    if (refused) return revise({ ...refused, kind: "hand", body, price });
    withdraw(sitting.id, { id: row.id, number: row.number });
    return enqueue(sitting.id, { kind: "hand", body, price });
  };
  return { table: tableOf(hand ?? row), actions, replace };
}

/** @type {(view: View, row: Row) => Promise<void>} */
export async function correct(view, row) {
  const { table, actions, replace } = await amendable(view, row);
  await openEditor(view, table, actions, (actions, price) => replace(table, actions, price));
}

/** @type {(view: View, row: Row) => Promise<void>} */
async function correctTable(view, row) {
  const { table, actions, replace } = await amendable(view, row);
  // A hand's actions name seats, so moving a player moves the money.
  /** @param {{id: string, name: string}[]} seated */
  const heirs = (seated) =>
    table.seats
      .flatMap((player, seat) => {
        const [heir, was] = [seated[seat], view.name(player)];
        if (!heir || heir.id === view.person(player)) return [];
        return t(
          `${heir.name} takes over ${was}'s result.`,
          `${heir.name} přebírá výsledek hráče ${was}.`,
        );
      })
      .join(" ");
  askTable(
    view,
    table,
    handNumber(row.number),
    (changed) => replace(changed, actions, null),
    heirs,
  );
}

/** @type {(view: View, row: Row) => void} */
function voidLine({ sitting }, { id, number }) {
  const why = h("input", { maxlength: 2000 });
  form(
    t(`Void hand ${number}?`, `Zrušit hru č. ${number}?`),
    field(t("Reason (optional)", "Důvod (nepovinný)"), why),
    t("Void it", "Zrušit hru"),
    () => withdraw(sitting.id, { id, number, reason: why.value.trim() || undefined }),
  );
}

/** @type {(view: View, row: Row) => Promise<void>} */
export async function showLine(view, row) {
  const { body, footer, close } = sheet(handNumber(row.number));
  const names = row.seats.map(view.name);
  const history = h("ol", { class: "list history" });
  /** @type {(label: string, task: (view: View, row: Row) => unknown, style?: string) => HTMLElement} */
  const offer = (label, task, style) =>
    button(
      label,
      async () => {
        await task(view, row);
        close();
      },
      { class: style },
    );
  const facts = [
    `${t("Dealer", "Rozdával")}: ${names[row.dealer]}`,
    `${t("stake", "sazba")} ${money(row.stake)}`,
    remark(row),
  ];
  const cards = row.status === "open" ? t("Go to the cards", "Ke kartám") : t("Replay", "Přehrát");
  fill(
    body,
    h("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    row.amounts &&
      h(
        "div",
        { class: "panel stack" },
        row.lines.length ? explain(row.lines, names) : row.caption,
        shares(row.amounts, names),
      ),
    h(
      "div",
      { class: "choices" },
      !row.entry &&
        view.sitting.game !== "other" &&
        h("a", { class: "button grow", href: `#/hand/${row.id}` }, cards),
      mayScore() && offer(t("Seats and stake", "Místa a sazba"), correctTable),
    ),
    history,
  );
  if (mayScore())
    fill(
      footer,
      offer(t("Void", "Zrušit"), voidLine, "danger"),
      offer(t("Correct", "Opravit"), correct, "primary"),
    );
  if (row.entry) return;
  const steps = await all("/v1/clubs/{club}/hands/{hand}/history", { hand: row.id }).catch(
    unlessUnreachable,
  );
  fill(history, (steps ?? []).filter(({ kind }) => STEPS[kind]).map(step));
}

/** @param {Schemas["HistoryEntry"]} entry */
function step({ kind, amounts, recorded_at, actor_name, reason }) {
  const paid = amounts?.map((amount) => money(amount, { signed: true, bare: true })).join(" / ");
  const about = [moment(recorded_at), actor_name, reason].filter(Boolean).join(" · ");
  return h("li", {}, STEPS[kind], paid && `: ${paid}`, h("p", { class: "faint" }, about));
}
