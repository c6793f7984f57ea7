// The controls for the seat on turn, built from `legal` alone.

import { mayScore } from "../../core/access.js";
import { fill, h } from "../../core/dom.js";
import { button, icon } from "../../core/parts.js";
import { t } from "../../core/words.js";
/** @import {Scene} from "../../games/kit/game.js" */
/** @import {Card} from "../../games/kit/faces.js" */
/** @import {Tap} from "./taps.js" */
import { packGrid } from "../../games/kit/board.js";
import { cardName, face, pip } from "../../games/kit/faces.js";
import { callLabel, cardsOf, marries } from "./taps.js";

/**
 * A move that takes several taps. It outlives a redraw, since an answer may come between them.
 * @typedef {object} Begun
 * @property {string[]} path the steps of a call
 * @property {Card} [picked] the first card of a discard
 * @property {boolean} marriage
 */

/**
 * @param {Scene} scene
 * @param {Begun} begun
 * @param {readonly Tap[]} waiting taps that the scene does not show yet
 * @param {(tap: Tap) => unknown} send
 */
export function moves(scene, begun, waiting, send) {
  const { pack } = scene.cards;
  const legal = scene.hand.legal ?? [];
  const element = h("div", { class: "stack moves" });
  const ahead = waiting.length > 0;
  const tapping = scene.cards.tapping(scene, ahead);
  const { laid = [], pairs: discarding = false } = tapping;
  if (!discarding) begun.picked = undefined;

  const callsOnPath = () =>
    legal
      .filter((action) => !cardsOf(scene, action).length)
      .map((action) => ({ action, way: scene.cards.steps(scene, action) }))
      .filter(({ way }) => begun.path.every((label, depth) => way[depth]?.label === label));
  if (!callsOnPath().length) begun.path = [];

  /** @param {string[]} path */
  function follow(path) {
    begun.path = path;
    draw();
    element.querySelector("button")?.focus();
  }

  /** @param {Tap} tap */
  function finish(tap) {
    Object.assign(begun, { path: [], picked: undefined, marriage: false });
    send(tap);
  }

  function calls() {
    const { path } = begun;
    const open = callsOnPath();
    const offered = new Map(open.map(({ way }) => [way[path.length]?.label, way[path.length]]));
    return [...offered.values()].map((step, place) => {
      if (!step) return null;
      const [first, second] = open.filter(({ way }) => way[path.length]?.label === step.label);
      const choose = () =>
        first && !second
          ? finish({ label: callLabel(scene, first.action) })
          : follow([...path, step.label]);
      const label = [step.suit && pip(step.suit), step.label, second && icon("forward")];
      return button(label, choose, { "data-key": `call ${place}` });
    });
  }

  /** @param {Card} card */
  function slot(card) {
    const { picked, marriage } = begun;
    const drawn = face(pack, card);
    if (laid.includes(card)) return drawn;
    if (!mayScore()) return h("span", { class: "absent", "aria-hidden": true }, drawn);
    const cards = picked && picked !== card ? [picked, card] : [card];
    const allowed = legal.some(
      (one) =>
        marries(one) === marriage && cards.every((each) => cardsOf(scene, one).includes(each)),
    );
    const place = waiting.findLastIndex((tap) => tap.cards?.includes(card)) + 1;
    const choose = () => {
      if (!discarding || cards.length > 1) {
        const named = cards.map((each) => cardName(pack, each)).join(" + ");
        const label = marriage ? `${named} (${t("marriage", "hláška")})` : named;
        return finish({ label, cards, marriage });
      }
      begun.picked = picked ? undefined : card;
      draw();
    };
    // Until the answer comes nobody knows what the next seat may play.
    const dimmed = !allowed && !ahead && picked !== card;
    const look = place ? "sent" : dimmed ? "absent" : laid.length ? "fits" : null;
    return button(drawn, choose, {
      class: look,
      "data-key": card,
      "data-place": place || null,
      "aria-description": (dimmed && t("not allowed now", "teď nelze")) || null,
      "aria-pressed": discarding ? picked === card : null,
    });
  }

  function draw() {
    const { path, marriage } = begun;
    const toggle = () => {
      begun.marriage = !marriage;
      draw();
    };
    const withCards = laid.length > 0 || legal.some((action) => cardsOf(scene, action).length);
    const mayMarry = legal.some(marries) || tapping.marriage;
    fill(
      element,
      h(
        "div",
        { class: withCards ? "calls beside" : "calls" },
        calls(),
        (mayMarry || marriage) &&
          button(t("With a marriage", "S hláškou"), toggle, {
            "aria-pressed": marriage,
            "data-key": "marriage",
          }),
        path.length > 0 &&
          button([icon("back"), path.join(", ")], () => follow(path.slice(0, -1)), {
            class: "quiet",
          }),
      ),
      withCards && packGrid(slot),
    );
  }

  draw();
  return element;
}
