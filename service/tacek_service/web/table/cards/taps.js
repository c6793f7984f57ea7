// A tap names a card or a call, but no seat: whose it is shows only when its turn comes.

/** @import {Action} from "../../core/contract.js" */
/** @import {Scene} from "../../games/kit/game.js" */
/** @import {Card} from "../../games/kit/faces.js" */

/**
 * @typedef {object} Tap
 * @property {string} label
 * @property {Card[]} [cards] one, or the two of a discard
 * @property {boolean} [marriage]
 * @property {Action | "undo"} [action] if it is the same whoever is on turn
 */

/** @param {Scene} scene @param {Action} action */
export const callLabel = (scene, action) =>
  scene.cards
    .steps(scene, action)
    .map(({ label }) => label)
    .join(", ");

/** @param {Scene} scene @param {Action} action @returns {Card[]} */
export const cardsOf = (scene, action) =>
  action.type === "play" ? [action.card] : (scene.cards.tapped?.(action) ?? []);

/** @param {Action} action */
export const marries = (action) => action.type === "play" && Boolean(action.marriage);

/**
 * What a tap means in this scene, if anything.
 * @param {Scene} scene
 * @param {Tap} tap
 * @returns {Action | "undo" | undefined}
 */
export function meaning(scene, { label, cards, marriage = false, action }) {
  if (action) return action;
  const { legal, turn: seat } = scene.hand;
  if (!cards) return legal?.find((one) => callLabel(scene, one) === label);
  const listed = legal?.find(
    (one) =>
      marries(one) === marriage &&
      cardsOf(scene, one).length === cards.length &&
      cards.every((card) => cardsOf(scene, one).includes(card)),
  );
  const [card] = cards;
  if (listed || seat === null || !card) return listed;
  // What is not listed is sent all the same: the referee refuses it, and says why.
  return scene.cards.unlisted?.(scene, seat, cards) ?? { type: "play", seat, card, marriage };
}
