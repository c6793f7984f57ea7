// One line of the tab: its price, its history, and the ways to put it right.

import { mayScore } from "../core/access.js";
import { all } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, field, form, sheet } from "../core/parts.js";
import { shareLink } from "../core/share.js";
import { forPoints, moment, money, t, tp, tr } from "../core/words.js";
import { explain, shares } from "../games/kit/price.js";
import { atStake, handNumber } from "../games/kit/terms.js";
/** @import {Schemas} from "../core/contract.js" */
/** @import {Row, View} from "./view.js" */
import { gameOf } from "../games/list.js";
import { mayChange } from "./closed.js";
import { correct, correctTable } from "./correcting.js";
import { detailsOf } from "./details.js";
import { forgottenBefore, unlessUnreachable } from "./entering.js";
import { remark } from "./grid.js";
import { seatsTitle } from "./seats.js";
import { viewOf } from "./view.js";
import { takeOff } from "./voided.js";

/** @type {() => Record<string, string>} */
const stepNames = () => ({
  settled: tp("Settled", "Vyúčtováno", "Scored", "Započteno"),
  undone: t("Taken back", "Vzato zpět"),
  corrected: t("Corrected", "Opraveno"),
  table_corrected: tp(
    "Seats, dealer or stake corrected",
    "Opravena místa, rozdávající nebo sazba",
    "Table corrected",
    "Opraven stůl",
  ),
  renumbered: t("Moved one line on", "Posunuto o řádek"),
  voided: t("Voided", "Zrušeno"),
});

/** @type {(view: View, row: Row) => void} */
function voidLine(view, row) {
  const { number } = row;
  const why = h("input", { maxlength: 2000 });
  form(
    tr(
      `Void hand ${number}?`,
      `Zrušit hru č. ${number}?`,
      `Void round ${number}?`,
      `Zrušit kolo ${number}?`,
    ),
    field(t("Reason (optional)", "Důvod (nepovinný)"), why),
    tr("Void it", "Zrušit hru", "Void it", "Zrušit kolo"),
    () => takeOff(view, row, why.value.trim() || undefined),
  );
}

/** @type {(view: View, row: Row) => Promise<void>} */
export async function showLine(view, row) {
  const { body, footer, close } = sheet(handNumber(row.number));
  const { id } = view.sitting;
  const game = gameOf(view.sitting);
  const names = row.seats.map(view.name);
  const own = h("div");
  const history = h("ol", { class: "list history" });
  /** @type {(label: string, task: (view: View, row: Row) => unknown, style?: string) => HTMLElement} */
  const offer = (label, task, style) =>
    button(
      label,
      async () => {
        if (!(await mayChange(id, viewOf(id)?.sitting))) return;
        await task(view, row);
        close();
      },
      { class: style },
    );
  const facts = [
    `${t("Dealer", "Rozdával")}: ${names[row.dealer]}`,
    !game.match && atStake(row.stake),
    remark(row),
  ];
  const cards = row.status === "open" ? t("Go to the cards", "Ke kartám") : t("Replay", "Přehrát");
  fill(
    body,
    h("p", { class: "faint" }, facts.filter(Boolean).join(" · ")),
    own,
    game.agreed?.(row.entry?.body.actions ?? detailsOf(id).lines[row.id]?.actions ?? []) &&
      h("p", {}, t("The table agreed on the outcome.", "Výsledek hráči určili dohodou.")),
    row.amounts &&
      h(
        "div",
        { class: "panel stack" },
        row.lines.length ? explain(game, row.lines, names) : row.caption,
        shares(row.amounts, names),
      ),
    h(
      "div",
      { class: "choices" },
      !row.entry && game.cards && h("a", { class: "button grow", href: `#/hand/${row.id}` }, cards),
      !row.entry && shareLink({ kind: "hand", subject: row.id }),
      mayScore() && offer(seatsTitle(), correctTable),
      mayScore() &&
        offer(
          tr(
            "Forgotten hand before it",
            "Zapomenutá hra před ní",
            "Forgotten round before it",
            "Zapomenuté kolo před ním",
          ),
          forgottenBefore,
        ),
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
  const { played_at, reason: note } = steps?.[0] ?? {};
  fill(
    own,
    played_at && h("p", { class: "faint" }, `${t("Played", "Hráno")}: ${moment(played_at)}`),
    note && h("p", {}, `${t("Note", "Poznámka")}: ${note}`),
  );
  fill(
    history,
    (steps ?? []).filter(({ kind }) => stepNames()[kind]).map((one) => step(one, view)),
  );
}

/** @param {Schemas["HistoryEntry"]} entry @param {View} view */
function step({ kind, amounts, points, recorded_at, actor_name, actor_player, reason }, view) {
  const paid = (forPoints() ? points : amounts)
    ?.map((amount) => money(amount, { signed: true, bare: true }))
    .join(" / ");
  // A guest's phone knows only the names at its table.
  const named = actor_player && view.name(actor_player);
  const who = named && named !== "?" ? named : actor_name;
  const about = [moment(recorded_at), who, reason].filter(Boolean).join(" · ");
  return h("li", {}, stepNames()[kind], paid && `: ${paid}`, h("p", { class: "faint" }, about));
}
