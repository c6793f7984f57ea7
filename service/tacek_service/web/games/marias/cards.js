// Mariáš card by card.

/** @import {Action} from "../../core/contract.js" */
/** @import {Card} from "../kit/faces.js" */
/** @import {Ending, Frame, Step, Submit} from "../kit/game.js" */
/** @import {Scene} from "./calls.js" */
import { ask, bySeat, pick } from "../../core/controls.js";
import { h } from "../../core/dom.js";
import { nameTag } from "../../core/names.js";
import { t } from "../../core/words.js";
import { baize, fan, inView, line, trickFrames } from "../kit/board.js";
import { pip, suitName } from "../kit/faces.js";
import { askOutcome } from "./agreeing.js";
import { flekName, helperName, marriagesOf, rungName, said, talk } from "./calls.js";
import { partNames, term } from "./words.js";

export const pack = "german";

/** The contract and the points. @param {Scene} scene */
export function summary(scene) {
  const { hand, names } = scene;
  const { contract, declarer, rung, points } = hand.state;
  if (!contract) return rung !== null && line(t("Highest bid", "Nejvyšší nabídka"), rungName(rung));
  const { parts, trump, helper } = contract;
  const named = parts.map(
    ({ part, fleks }) => partNames(part) + (fleks ? ` (${flekName(scene, fleks)})` : ""),
  );
  /** @param {boolean} his */
  const announced = (his) => marriagesOf(hand.state, his).map((worth) => ` + ${worth}`);
  return h(
    "div",
    {},
    line(
      [h("b", {}, named.join(" + ")), helper && `, ${helperName(helper)}`],
      trump && h("span", { class: "row whole" }, pip(trump), suitName("german", trump)),
    ),
    h(
      "p",
      { class: "row faint score" },
      nameTag(names[declarer ?? 0] ?? "", names),
      points && [
        h("b", { class: "whole" }, points.declarer, announced(true)),
        h("span", { class: "whole defence" }, t("Defence", "Obrana")),
        h("b", { class: "whole" }, points.defence, announced(false)),
      ],
    ),
  );
}

/** @param {Scene} scene @param {number} [last] how many of the latest calls to show */
function transcript(scene, last) {
  const calls = talk(scene).slice(last && -last);
  return (
    calls.length > 0 &&
    h(
      "ol",
      { class: "talk" },
      calls.map(([seat, words]) =>
        h("li", {}, nameTag(scene.names[seat] ?? "", scene.names), h("b", {}, words)),
      ),
    )
  );
}

export const recap = summary;

/** @param {Scene} scene */
export function board(scene) {
  const { turn, state } = scene.hand;
  if (!state.trick) return transcript(scene, 5);
  return baize(scene, inView(state), { turn, sitter: state.sitter });
}

/** @type {Record<string, string>} */
const DOING = {
  bidding: t("bids", "licituje"),
  choosing: t("chooses trumps", "volí trumfy"),
  discarding: t("discards two", "odkládá talon"),
  declaring: t("calls", "hlásí"),
  answering: t("answers", "odpovídá"),
  doubling: t("may double", "může flekovat"),
};

/** @param {Scene} scene */
export const doing = ({ hand }) => DOING[hand.state.phase];

/** @param {Scene} scene */
export const dealDue = ({ hand }) => hand.state.phase === "dealing" && t("Deal", "Rozdat");

/** @type {(scene: Scene, action: Action) => Step[]} */
export function steps(scene, action) {
  if (action.type === "declare") {
    const { parts, trump, helper } = action;
    return [
      { label: partNames(...parts) },
      ...(trump ? [{ label: suitName("german", trump), suit: trump }] : []),
      ...(helper ? [{ label: helperName(helper), suit: helper }] : []),
    ];
  }
  if (action.type !== "double") return [{ label: said(action) }];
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

/** @param {Scene} scene @param {boolean} ahead */
export const tapping = ({ hand: { state } }, ahead) => ({
  pairs: state.phase === (ahead ? "choosing" : "discarding"),
  marriage: ahead && state.points !== null,
});

/** @param {Action} action */
export function tapped(action) {
  if (action.type === "choose_trump") return [action.card];
  if (action.type === "discard") return action.cards;
}

/** @type {(scene: Scene, seat: number, cards: Card[]) => Action | undefined} */
export function unlisted({ hand }, seat, cards) {
  const [card, second] = cards;
  if (second) return { type: "discard", seat, cards };
  if (card && hand.state.phase === "choosing") return { type: "choose_trump", seat, card };
}

/** @param {string[]} names @param {Submit} submit */
function askFoul(names, submit) {
  /** @type {{seat?: number}} */
  const foul = {};
  ask(
    term("foul"),
    t("Save", "Uložit"),
    (draw) => pick(t("Who fouled?", "Kdo chyboval?"), bySeat(names), foul, "seat", draw),
    () => foul.seat ?? null,
    (seat) => submit({ type: "foul", seat }),
  );
}

/** @type {(scene: Scene, submit: Submit) => Generator<Ending>} */
export function* endings({ hand, names }, submit) {
  if (hand.state.phase === "playing")
    yield [t("Agree on the outcome", "Dohodnout výsledek"), () => askOutcome(hand, submit)];
  yield [term("foul"), () => askFoul(names, submit)];
}

/** @param {Scene} scene */
export const hasReview = ({ hand: { status, state, actions } }) =>
  status === "settled" &&
  actions.at(-1)?.type !== "amounts" &&
  (state.ending === "played" ||
    state.ending === "agreed" ||
    (state.ending === "foul" && actions.some(({ type }) => type === "play")));

export const review = () => import("./review.js");

/** @param {Scene} scene @returns {Frame[]} */
export function frames(scene) {
  const { hand, names } = scene;
  const { talon, held, marriages, sitter } = hand.state;
  const calls = transcript(scene);
  const announced = marriages.map(({ seat, suit, points }) =>
    h("p", { class: "faint" }, `${names[seat]}: ${points} (${suitName(pack, suit)})`),
  );
  /** @type {Frame} */
  const opening = [
    t("The calls", "Hlášení"),
    () => [calls, ...announced, fan(scene, "Talon", talon ?? [])],
  ];
  /** @param {Card | undefined} card */
  const note = (card) =>
    hand.actions.some((one) => one.type === "play" && one.card === card && one.marriage) &&
    t("marriage", "hláška");
  const tricks = trickFrames(scene, hand.state, { unplayed: held, sitter, note });
  return [...(calls ? [opening] : []), ...tricks];
}
