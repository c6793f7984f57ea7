// Closing the evening: who pays whom, and a summary to share.

/** @import {Schemas} from "../core/contract.js" */
/** @import {Visit} from "../core/screen.js" */
import { payDebt } from "../club/paying.js";
import { mayScore } from "../core/access.js";
import { api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { button, icon, iconButton, ignoreStrayTaps, sheet, signed } from "../core/parts.js";
import { screen, styles } from "../core/screen.js";
import { keep, recall } from "../core/storage.js";
import { day, money, plural, t } from "../core/words.js";
import { draftOf } from "../table/entering.js";
import { follow } from "../table/feed.js";
import { onChange, waiting } from "../table/outbox.js";
import { fetchEvening, summary } from "./evening.js";
import { share } from "./share.js";

await styles("home");

/** @typedef {Schemas["DuePayment"]} Debt */

/** @param {Debt} debt */
const keyOf = (debt) => `${debt.payer} ${debt.payee} ${debt.amount}`;

/** @param {Awaited<ReturnType<typeof fetchEvening>>} evening */
const layout = ({ sitting, due, paid }) => [sitting.status, due.map(keyOf), paid.length].join();

/** @param {Visit} visit */
export async function closing({ ids: [sitting = ""], left }) {
  let evening = await fetchEvening(sitting);
  const body = h("div", { class: "stack entry" });
  const shown = screen(
    { title: t("Settling up", "Vyúčtování"), back: `/sitting/${sitting}`, footer: h("div") },
    body,
  );
  // Carrying over stores nothing: what is not paid stays in the club's balances.
  const carried = new Set(recall(`carried.${sitting}`, /** @type {string[]} */ ([])));
  const isClosed = () => evening.sitting.status === "closed";
  const isHeld = () => waiting(sitting).length > 0;
  let asked = 0;

  async function refresh() {
    const turn = ++asked;
    const fresh = await fetchEvening(sitting);
    if (turn !== asked) return;
    if (layout(fresh) !== layout(evening)) ignoreStrayTaps(shown);
    evening = fresh;
    draw();
  }

  /** @param {Debt} debt */
  async function pay(debt) {
    await payDebt(debt, { sitting });
    await refresh();
  }

  /** @param {Debt} debt */
  function carry(debt) {
    if (!carried.delete(keyOf(debt))) carried.add(keyOf(debt));
    keep(`carried.${sitting}`, carried.size ? [...carried] : null);
    draw();
  }

  /** @param {Debt} debt */
  function showCode(debt) {
    const image = h("img", { src: debt.qr, alt: "QR Platba" });
    const hint = t("Scan it in a banking app.", "Načtěte ho v bankovní aplikaci.");
    const words = h("figcaption", {}, `${evening.who(debt)}: ${money(debt.amount)}`);
    fill(
      sheet("QR Platba").body,
      h("figure", { class: "qr-code" }, image, h("p", { class: "faint" }, hint), words),
    );
  }

  /** @param {Debt} debt */
  function debtCard(debt) {
    const who = evening.who(debt);
    return h(
      "div",
      { class: "panel stack debt", role: "group", "aria-label": who },
      h(
        "div",
        { class: "row" },
        h("b", { class: "grow" }, who),
        h(
          "span",
          { class: "row" },
          h("span", { class: "money" }, money(debt.amount)),
          debt.qr && iconButton("code", "QR Platba", () => showCode(debt)),
        ),
      ),
      mayScore() &&
        h(
          "div",
          { class: "choices" },
          button(t("Paid", "Zaplaceno"), () => pay(debt), {
            disabled: isHeld(),
            "data-key": `pay ${who}`,
          }),
          !isClosed() &&
            button(t("Carry over", "Na příště"), () => carry(debt), {
              "aria-pressed": carried.has(keyOf(debt)),
              "data-key": `carry ${who}`,
            }),
        ),
    );
  }

  /** @param {Schemas["PaymentView"]} payment */
  function paidLine(payment) {
    const undo = async () => {
      await api("post", "/v1/clubs/{club}/payments/{payment}/void", { payment: payment.id }, {});
      await refresh();
    };
    const who = evening.who(payment);
    return line(
      icon("check"),
      h("span", { class: "grow" }, who, h("span", { class: "money faint" }, money(payment.amount))),
      mayScore() && iconButton("undo", t(`Undo: ${who}`, `Vzít zpět: ${who}`), undo),
    );
  }

  async function closeOrReopen() {
    if (isClosed())
      await api("post", "/v1/clubs/{club}/sittings/{sitting}/reopen", { sitting }, {});
    else if (!isHeld())
      await api("post", "/v1/clubs/{club}/sittings/{sitting}/close", { sitting }, {});
    await refresh();
  }

  function draw() {
    const { due, paid, results } = evening;
    const facts = [
      evening.title,
      day(evening.sitting.day),
      plural(evening.hands, ["hand", "hands"], ["hra", "hry", "her"]),
    ];
    fill(
      body,
      h("p", { class: "faint" }, facts.join(" · ")),
      h("p", { class: "notice" }, notices().filter(Boolean).join(" ") || null),
      list(results.map((one) => line(h("span", { class: "grow" }, one.name), signed(one.total)))),
      h("h2", {}, t("Who pays whom", "Kdo komu platí")),
      due.map(debtCard),
      h("p", { class: "faint" }, due.length ? hint() : t("All square.", "Vše je vyrovnáno.")),
      paid.length > 0 && [h("h2", {}, t("Paid", "Zaplaceno")), list(paid.map(paidLine))],
    );
    const text = () => summary(evening, (debt) => isClosed() || carried.has(keyOf(debt)));
    const verb = isClosed()
      ? t("Reopen", "Znovu otevřít")
      : t("Close the evening", "Uzavřít večer");
    fill(
      shown.querySelector("footer") ?? body,
      button(t("Share", "Sdílet"), () => share(evening.title, text()), {
        class: (isClosed() || !mayScore()) && "primary",
        "data-key": "share",
      }),
      mayScore() &&
        button(verb, closeOrReopen, {
          class: !isClosed() && "primary",
          disabled: !isClosed() && isHeld(),
          "data-key": "close",
        }),
    );
  }

  const notices = () => [
    isClosed() && t("The evening is closed.", "Večer je uzavřen."),
    isClosed() &&
      evening.due.length > 0 &&
      t(
        "Its debts went into the club's balances. Payments recorded there do not show here.",
        "Jeho dluhy přešly do zůstatků klubu. Platby zapsané tam se tady neukážou.",
      ),
    isHeld() &&
      t(
        "This phone has unsent lines, which are not counted here. They must be sent first; see the tab.",
        "Telefon má neodeslané řádky, které tu nejsou započteny. Nejdřív se musí odeslat; najdete je na lístku.",
      ),
    (evening.unfinished || draftOf(sitting)) &&
      t("A hand is unfinished and does not count.", "Jedna z her není dohraná a nepočítá se."),
  ];

  const hint = () =>
    t(
      "What is not paid is carried over in the club's balances. A payee with an account on the roster gets a QR code.",
      "Co není zaplaceno, zůstává na příště v zůstatcích klubu. Kdo má u jména účet, tomu lze platit QR kódem.",
    );

  draw();
  // If a refresh fails, the next event or tap makes up for it.
  const catchUp = () => refresh().catch(draw);
  follow({ after: evening.position, sitting, signal: left }, catchUp);
  onChange(catchUp, left);
  return shown;
}

/** @param {import("../core/dom.js").Child[]} parts */
const line = (...parts) => h("li", {}, h("div", {}, ...parts));

/** @param {HTMLElement[]} lines */
const list = (lines) => h("ul", { class: "list panel" }, lines);
