// Who is owed what across all evenings, and each player's ledger.

/** @import {Schemas} from "../core/contract.js" */
/** @import {Visit} from "../core/screen.js" */
import { mayScore } from "../core/access.js";
import { all, api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, sheet, signed } from "../core/parts.js";
import { screen } from "../core/screen.js";
import { day, money, t } from "../core/words.js";
import { exportButton } from "../files/export.js";
import { item, list, paged, panel, people, remark } from "./lists.js";
import { adjust, cancel, described, KINDS, pay } from "./transfers.js";

const VOID = t("void", "storno");

export async function balances() {
  const roster = await people();

  /** @param {Schemas["DuePayment"]} due */
  function dueLine(due) {
    const title = `${roster.name(due.payer)} → ${roster.name(due.payee)}`;
    const record = mayScore() && (() => pay(roster, due));
    const code = () => {
      const { body, footer } = sheet(money(due.amount));
      fill(
        body,
        h("p", {}, title),
        h("img", { class: "payment-code", src: due.qr, alt: "QR Platba" }),
      );
      fill(footer, record && button(t("Paid", "Zaplaceno"), record, { class: "primary" }));
    };
    return item(title, due.qr && "QR Platba", money(due.amount), due.qr ? code : record);
  }

  /** @param {Schemas["PaymentView"] | Schemas["AdjustmentView"]} one */
  function transfer(one) {
    const title = described(one, roster);
    const gone = one.status === "void";
    const amount = "amount" in one && money(one.amount);
    return item(
      gone ? h("s", {}, title) : title,
      [day(one.day), one.note, gone && VOID, one.reason].filter(Boolean).join(" · "),
      gone ? h("s", {}, amount) : amount,
      !gone && mayScore() && (() => cancel(one, [title, amount && `: ${amount}`])),
    );
  }

  const [rows, dues, payments, adjustments] = await Promise.all([
    all("/v1/clubs/{club}/balances", {}),
    all("/v1/clubs/{club}/settle-up", {}),
    paged((page) => api("get", "/v1/clubs/{club}/payments", { ...page, order: "desc" }), transfer),
    paged(
      (page) => api("get", "/v1/clubs/{club}/adjustments", { ...page, order: "desc" }),
      transfer,
    ),
  ]);
  const lines = rows
    .toSorted((one, other) => other.balance - one.balance)
    .map(({ player, name, winnings, balance }) =>
      item(
        name,
        `${t("at cards", "v kartách")} ${money(winnings, { signed: true })}`,
        signed(balance),
        `/player/${player}/ledger`,
      ),
    );
  const footer = mayScore() && [
    button(KINDS.adjustment, () => adjust(roster)),
    button(KINDS.payment, () => pay(roster), { class: "primary" }),
  ];
  return screen(
    { title: t("Balances", "Zůstatky"), back: "/", footer },
    h("div", { class: "panel" }, list(lines)),
    remark(
      t(
        "Plus is still to be received, minus to be paid.",
        "Kdo je v plusu, má dostat; kdo v minusu, dluží.",
      ),
    ),
    panel(
      t("Settle up", "Vyrovnání"),
      list(dues.map(dueLine), t("Nobody owes anything.", "Nikdo nic nedluží.")),
    ),
    panel(t("Payments", "Platby"), payments),
    panel(t("Adjustments", "Úpravy"), adjustments),
  );
}

/** @param {Visit} visit */
export async function ledger({ ids: [player = ""] }) {
  const [{ name }, entries] = await Promise.all([
    people(),
    paged(
      (page) =>
        api("get", "/v1/clubs/{club}/players/{player}/ledger", { player, ...page, order: "desc" }),
      (/** @type {Schemas["LedgerEntry"]} */ one) =>
        item(
          [KINDS[one.kind], one.reversal && ` (${VOID})`],
          `${day(one.day)} · ${t("balance", "zůstatek")} ${money(one.balance)}`,
          signed(one.amount),
          one.kind === "hand" && `/hand/${one.source}`,
        ),
    ),
  ]);
  const tools = h("a", { class: "button", href: `#/player/${player}` }, t("Figures", "Statistiky"));
  return screen(
    { title: name(player), back: "/balances", tools },
    panel(t("Ledger", "Výpis"), entries),
    exportButton("players/{player}/ledger", { player }),
  );
}
