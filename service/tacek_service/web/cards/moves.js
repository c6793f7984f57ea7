// The controls for the seat on turn, built from `legal` alone.

/** @import {Action} from "../core/contract.js" */
/** @import {Child} from "../core/dom.js" */
/** @import {Scene} from "./calls.js" */
/** @import {Card, Suit} from "./faces.js" */
import { fill, h } from "../core/dom.js";
import { button, icon } from "../core/parts.js";
import { t } from "../core/words.js";
import { flekName, helperName, partNames, said } from "./calls.js";
import { CARDS, face, pip, suitName } from "./faces.js";

/** @typedef {{label: string, suit?: Suit}} Step */

/**
 * The taps that lead to a call, so that a long list is offered a little at a time.
 * @param {Scene} scene
 * @param {Action} action
 * @returns {Step[]}
 */
function steps(scene, action) {
  if (action.type === "declare") {
    const { parts, trump, helper } = action;
    return [
      { label: partNames(...parts) },
      ...(trump ? [{ label: suitName("german", trump), suit: trump }] : []),
      ...(helper ? [{ label: helperName(helper), suit: helper }] : []),
    ];
  }
  if (action.type !== "double" || scene.hand.game === "formuska") return [{ label: said(action) }];
  const { fleks, declarer } = scene.hand.state;
  const doubled = (action.parts ?? []).map((part) => {
    const answered = fleks.findLast(
      (one) => one.part === part && (one.seat === declarer) !== (action.seat === declarer),
    );
    return `${partNames(part)}: ${flekName(scene, (answered?.fleks ?? 0) + 1)}`;
  });
  return [
    ...(action.proti?.length ? [{ label: partNames(...action.proti) }] : []),
    { label: doubled.join(", ") || t("No flek", "Bez fleku") },
  ];
}

/** @param {Action} action @returns {Card[]} */
const cardsOf = (action) =>
  action.type === "play" || action.type === "choose_trump"
    ? [action.card]
    : action.type === "discard"
      ? action.cards
      : [];

/** @param {Action} action */
const marries = (action) => action.type === "play" && Boolean(action.marriage);

/**
 * The whole pack, each card in its own place.
 * @param {(card: Card) => Child} show
 */
export const packGrid = (show) =>
  h(
    "div",
    { class: "pack" },
    CARDS.map((card) => h("div", { class: "slot" }, show(card))),
  );

/**
 * @param {Scene} scene
 * @param {Card[]} laid the runs of a showdown, which grow within the pack's own grid
 * @param {(action: Action) => unknown} send
 */
export function moves(scene, laid, send) {
  const legal = scene.hand.legal ?? [];
  const element = h("div", { class: "stack moves" });
  /** @type {string[]} */
  let path = [];
  /** @type {Card | undefined} the first card of a discard */
  let picked;
  let marriage = false;

  function calls() {
    const open = legal
      .filter((action) => !cardsOf(action).length)
      .map((action) => ({ action, way: steps(scene, action) }))
      .filter(({ way }) => path.every((label, depth) => way[depth]?.label === label));
    const offered = new Map(open.map(({ way }) => [way[path.length]?.label, way[path.length]]));
    return [...offered.values()].map((step, place) => {
      if (!step) return null;
      const [first, second] = open.filter(({ way }) => way[path.length]?.label === step.label);
      const choose = () => {
        if (first && !second) return send(first.action);
        path = [...path, step.label];
        draw();
        element.querySelector("button")?.focus();
      };
      const label = [step.suit && pip(step.suit), step.label, second && icon("forward")];
      return button(label, choose, { "data-key": `call ${place}` });
    });
  }

  /** @param {Card} card */
  function slot(card) {
    const drawn = face(scene.pack, card);
    if (laid.includes(card)) return drawn;
    const action = legal.find(
      (one) =>
        marries(one) === marriage &&
        [card, picked ?? card].every((wanted) => cardsOf(one).includes(wanted)),
    );
    if (!action) return h("span", { class: "absent", "aria-hidden": true }, drawn);
    const discard = action.type === "discard";
    const choose = () => {
      if (!discard || (picked && picked !== card)) return send(action);
      picked = picked ? undefined : card;
      draw();
    };
    return button(drawn, choose, {
      class: laid.length ? "fits" : null,
      "data-key": card,
      "aria-pressed": discard ? picked === card : null,
    });
  }

  function draw() {
    const back = () => {
      path = path.slice(0, -1);
      draw();
      element.querySelector("button")?.focus();
    };
    const toggle = () => {
      marriage = !marriage;
      draw();
    };
    const withCards = laid.length > 0 || legal.some((action) => cardsOf(action).length);
    fill(
      element,
      h(
        "div",
        { class: withCards ? "calls beside" : "calls" },
        calls(),
        legal.some(marries) &&
          button(t("With a marriage", "S hláškou"), toggle, {
            "aria-pressed": marriage,
            "data-key": "marriage",
          }),
        path.length > 0 && button([icon("back"), path.join(", ")], back, { class: "quiet" }),
      ),
      withCards && packGrid(slot),
    );
  }

  draw();
  return element;
}
