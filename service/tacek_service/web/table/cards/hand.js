// A hand's screen: recorded or watched while it is open, and replayed once it is over.

import { mayScore } from "../../core/access.js";
import { stayAwake } from "../../core/awake.js";
import { confirmed } from "../../core/controls.js";
import { fill, h } from "../../core/dom.js";
import { button, icon, Mistake } from "../../core/parts.js";
import { screen } from "../../core/screen.js";
import { money, t, tp } from "../../core/words.js";
import { explain, priceOf, shares } from "../../games/kit/price.js";
import { handNumber } from "../../games/kit/terms.js";
/** @import {Hand} from "../../core/contract.js" */
/** @import {Visit} from "../../core/screen.js" */
/** @import {Scene} from "../../games/kit/game.js" */
/** @import {Begun} from "./moves.js" */
/** @import {Tap} from "./taps.js" */
import { gameOf } from "../../games/list.js";
import { mayChange } from "../closed.js";
import { END_EARLY, endEarly } from "./ending.js";
import { moves } from "./moves.js";
import { queueOf } from "./queue.js";
import { recorder } from "./recorder.js";
import { replay } from "./replay.js";
import { staging, whoseTurn } from "./scene.js";

const UNDO = t("Undo", "Vrátit");
const REOPEN = t("Reopen cards", "Opravit karty");

/** @param {Hand} hand @param {string[]} names */
function price(hand, names) {
  const { status, stake, actions } = hand;
  const game = gameOf(hand);
  const settlement = priceOf(hand);
  return status === "void"
    ? h("p", { class: "notice" }, t("This hand was voided.", "Tato hra byla zrušena."))
    : settlement &&
        h(
          "section",
          { class: "panel stack" },
          game.agreed?.(actions.slice(-1)) &&
            h("b", {}, t("Agreed, not played out.", "Dohodnuto, nedohrávalo se.")),
          shares(settlement.amounts, names),
          explain(game, settlement.lines, names),
          h(
            "p",
            { class: "faint" },
            t(`One unit is ${money(stake)}.`, `Jedna jednotka je ${money(stake)}.`),
          ),
        );
}

/** @param {readonly Tap[]} taps @param {boolean} stalled */
const sending = (taps, stalled) => [
  h(
    "b",
    { class: "whole" },
    stalled ? t("Trying again:", "Zkouším znovu:") : t("Sending:", "Odesílám:"),
  ),
  h("span", { class: "clipped" }, taps.map(({ label }) => label).join("; ")),
];

/** @param {Visit} visit */
export async function showHand({ ids: [id = ""], left }) {
  const kept = await recorder(id, left);
  const { sitting, stage } = await staging(kept.hand.sitting, left);
  const first = stage(kept.hand).scene;
  const queue = first && mayScore() ? queueOf(first) : null;
  const back = `/sitting/${sitting.id}`;
  const above = h("div", { class: "stack" });
  const trouble = h("div", { class: "notice row trouble", role: "alert" });
  const turn = h("p", { class: "row turn", role: "status" });
  const controls = h("div");
  const content = h("div", { class: "stack play" }, above, trouble, turn, controls);
  const footer = h("div", { class: "row grow" });
  const tools = h("div", { class: "row" });
  const offline = h("span", { class: "faint", role: "status" });
  /** @type {Begun} */
  const begun = { path: [], marriage: false };
  // An old hand opened for a look must not be reopened by a stray tap.
  let seenOpen = false;
  /** @type {{of: Hand, element: HTMLElement | null} | undefined} so that a review is asked for once */
  let replayed;

  /** @param {Tap} tap */
  async function send(tap) {
    const { hand } = kept;
    // The evening may have been closed and paid since the hand was settled.
    if (hand.status === "settled" || sitting.status === "closed") {
      if (!(await mayChange(sitting.id))) return;
      sitting.status = "open";
    }
    queue?.add(hand, tap);
  }

  /** @param {Hand} hand */
  async function reopen(hand) {
    if (!(await mayChange(sitting.id))) return;
    sitting.status = "open";
    const warning = tp(
      "The last entry is taken back, and the price with it. The hand counts again once it is finished.",
      "Vrátí se poslední zápis a s ním i cena. Hra se znovu započítá, až ji dokončíte.",
      "The last entry is taken back, and the points with it. The hand counts again once it is finished.",
      "Vrátí se poslední zápis a s ním i body. Hra se znovu započítá, až ji dokončíte.",
    );
    await confirmed(`${REOPEN}?`, h("p", {}, warning), t("Take it back", "Vrátit zápis"), () =>
      kept.write(hand, "undo"),
    );
  }

  /** @param {Scene} scene @param {readonly Tap[]} taps */
  function drawOpen(scene, taps) {
    const { legal, turn: seat } = scene.hand;
    const stuck = t(
      "No card fits what was recorded. Undo, or end early.",
      "K zápisu se už žádná karta nehodí. Vraťte tah, nebo hru ukončete.",
    );
    fill(above, scene.cards.summary(scene), scene.cards.board(scene));
    fill(turn, whoseTurn(scene));
    const focused = controls.contains(document.activeElement);
    fill(
      controls,
      seat !== null && legal?.length === 0 && h("p", { class: "notice" }, stuck),
      moves(scene, begun, taps, send),
    );
    // The call just made is no button any more, and a keyboard needs somewhere to go on from.
    if (focused && !controls.contains(document.activeElement))
      controls.querySelector("button")?.focus({ preventScroll: true });
  }

  function draw() {
    const { hand } = kept;
    const { names, scene } = stage(hand);
    const { taps = [], stalled = false, dropped, droppedText } = queue?.state() ?? {};
    const open = hand.status === "open" && scene;
    if (open) {
      if (!seenOpen) stayAwake(left);
      seenOpen = true;
      drawOpen(open, taps);
    } else {
      if (replayed?.of !== hand) replayed = { of: hand, element: scene && replay(scene) };
      fill(above, scene?.cards.recap?.(scene), price(hand, names), replayed.element);
      fill(turn);
      fill(controls);
    }
    above.classList.toggle("calling", Boolean(open) && !above.querySelector(".baize"));
    content.ariaBusy = taps.length ? "true" : null;
    if (taps.length) fill(turn, sending(taps, stalled));
    fill(
      trouble,
      droppedText && [
        h("span", { class: "grow" }, droppedText),
        button(dropped?.halts ? t("Go on", "Dál") : "OK", () => queue?.acknowledge(), {
          class: "whole",
        }),
      ],
    );
    const undo = button([icon("undo"), UNDO], () => send({ label: UNDO, action: "undo" }), {
      "data-key": "undo",
    });
    const withCards = hand.actions.some(({ type }) => type === "deal");
    const scoring = queue && open;
    const deal = scoring ? scoring.cards.dealDue(scoring) : null;
    const primary = { class: "button primary grow" };
    fill(
      footer,
      queue &&
        hand.status !== "void" &&
        (seenOpen ? undo : withCards && button(REOPEN, () => reopen(hand))),
      deal &&
        button(deal, () => send({ label: deal, action: { type: "deal" } }), {
          ...primary,
          disabled: taps.some(({ label }) => label === deal),
        }),
      !scoring && h("a", { ...primary, href: `#${back}` }, t("To the tab", "Na lístek")),
    );
    const end = () => {
      if (taps.length)
        throw new Mistake(t("Wait until the taps are sent.", "Počkejte, až se tahy odešlou."));
      if (scoring) endEarly(scoring, (action) => kept.write(hand, action));
    };
    fill(tools, offline, scoring && button(END_EARLY, end, { "data-key": "end" }));
  }

  draw();
  kept.watch(draw, (live) => fill(offline, !live && "Offline"));
  queue?.watch((answer) => {
    if (answer) kept.accept(answer);
    else if (queue.state().dropped?.halts) kept.reload();
    draw();
  }, left);
  return screen({ title: handNumber(kept.hand.number), back, tools, footer }, content);
}
