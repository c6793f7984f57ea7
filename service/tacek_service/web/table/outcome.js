// How a hand of Mariáš came out. This only asks: the service judges the answer.

/** @import {Schemas} from "../core/contract.js" */
import { h } from "../core/dom.js";
import { button, iconButton } from "../core/parts.js";
import { t } from "../core/words.js";
import { ask, pick, toggle, unlabelled } from "./controls.js";
import { term } from "./terms.js";

/**
 * @typedef {Schemas["StatedOutcome"]} Outcome
 * @typedef {object} Told the fields as they stand
 * @property {boolean | "unplayed"} [won]
 * @property {Outcome["seven"]} [seven]
 * @property {number} [points]
 * @property {(20 | 40)[]} ours the declarer's marriages, in the order announced
 * @property {(20 | 40)[]} theirs
 * @typedef {object} Question
 * @property {readonly string[]} parts
 * @property {boolean} [points] whether only the points will do
 * @property {boolean} [unplayed] whether to offer "not played"
 */

/** @param {readonly string[]} parts */
export const hasTrumps = (parts) => !parts.some((part) => /betl|durch|omyl|foul/.test(part));

/** @type {(outcome?: Outcome | null) => Told} */
export const told = (outcome) => ({
  won: outcome === null ? "unplayed" : (outcome?.won ?? undefined),
  seven: outcome?.seven,
  points: outcome?.card_points ?? undefined,
  ours: [...(outcome?.declarer_marriages ?? [])],
  theirs: [...(outcome?.defence_marriages ?? [])],
});

/** @param {Question} question */
const sevenOf = ({ parts }) => parts.find((part) => part.startsWith("sedma"));

/** @type {(state: Told, question: Question) => boolean} */
const asksWon = (state, { parts, points }) =>
  parts.includes("dve_sedmy") || !hasTrumps(parts) || (!points && state.points === undefined);

/** @type {(state: Told, question: Question) => boolean} */
const skipped = (state, { unplayed = false }) =>
  unplayed && state.won === "unplayed" && state.points === undefined;

/**
 * Until it is told otherwise, an announced seven goes the way of the hand.
 * @type {(state: Told, question: Question) => Outcome["seven"]}
 */
function seven(state, question) {
  const follows = sevenOf(question) === "sedma" && asksWon(state, question);
  if (state.seven !== undefined || !follows || typeof state.won !== "boolean") return state.seven;
  return state.won ? "declarer_won" : null;
}

/**
 * @param {Told} state
 * @param {Question} question
 * @returns {{outcome?: Outcome} | null} null while something is missing
 */
export function stated(state, question) {
  if (skipped(state, question)) return {};
  /** @type {Outcome} */
  const outcome = {};
  if (asksWon(state, question)) {
    if (typeof state.won !== "boolean") return null;
    outcome.won = state.won;
  }
  if (!hasTrumps(question.parts)) return { outcome };
  outcome.seven = seven(state, question);
  if (sevenOf(question) && outcome.seven === undefined) return null;
  if (state.points === undefined) return question.points ? null : { outcome };
  const marriages = { declarer_marriages: state.ours, defence_marriages: state.theirs };
  return { outcome: { ...outcome, card_points: state.points, ...marriages } };
}

/**
 * What every hand of these parts is asked.
 * @param {Told} state
 * @param {Question} question
 * @param {() => unknown} changed
 */
export function outcomeFields(state, question, changed) {
  /** @type {[Told["won"], string][]} */
  const ends = [
    [true, t("Won", "Vyhrál")],
    [false, t("Lost", "Prohrál")],
  ];
  if (question.unplayed) ends.push(["unplayed", t("Not played", "Nehrálo se")]);
  const announced = sevenOf(question);
  const made = announced === "sedma" ? "declarer_won" : "defence_won";
  const fate = seven(state, question);
  const shown = { made: fate === undefined ? undefined : fate === made };
  const fates = /** @type {const} */ ([
    [true, t("Seven made", "Sedma vyšla")],
    [false, t("Seven lost", "Sedma nevyšla")],
  ]);
  const counted = hasTrumps(question.parts) && (question.points || state.points !== undefined);
  return [
    (asksWon(state, question) || question.unplayed) &&
      pick(
        t("Outcome", "Výsledek"),
        asksWon(state, question) ? ends : ends.slice(2),
        state,
        "won",
        () => {
          if (state.won === "unplayed") state.points = undefined;
          changed();
        },
      ),
    ...(counted ? pointsFields(state, changed) : []),
    announced &&
      !skipped(state, question) &&
      unlabelled(
        pick(term(announced), fates, shown, "made", () => {
          state.seven = shown.made ? made : null;
          changed();
        }),
      ),
  ];
}

/**
 * What few hands need: points for a quiet hundred, and the seven in the last trick.
 * @param {Told} state
 * @param {Question} question
 * @param {() => unknown} changed
 */
export function rareFields(state, question, changed) {
  if (!hasTrumps(question.parts)) return [];
  const counting = state.points !== undefined;
  const count = () => {
    state.points = counting ? undefined : 50;
    changed();
  };
  return [
    !question.points && toggle(t("Points and marriages", "Body a hlášky"), counting, count),
    pick(
      t("Seven of trumps in the last trick", "Trumfová sedma v posledním zdvihu"),
      [
        ["declarer_won", t("Declarer's won", "Aktérova vyšla")],
        ["declarer_lost", t("Declarer's killed", "Aktérova zabitá")],
        ["defence_won", t("Defence's won", "Obraně vyšla")],
        ["defence_lost", t("Defence's killed", "Obraně zabitá")],
        [null, t("It was not there", "Nebyla tam")],
      ],
      state,
      "seven",
      changed,
    ),
  ];
}

/** @type {(state: Told, changed: () => unknown) => HTMLElement[]} */
function pointsFields(state, changed) {
  const tens = Array.from({ length: 10 }, (_, ten) => /** @type {const} */ ([ten * 10, ten * 10]));
  const legend = t("Declarer's points, without marriages", "Body aktéra bez hlášek");
  const points = pick(legend, tens, state, "points", () => {
    if (state.won === "unplayed") state.won = undefined;
    changed();
  });
  points.className = "tens";
  /** @type {(side: "ours" | "theirs", label: string) => HTMLElement} */
  const marriages = (side, label) => {
    /** @param {(20 | 40)[]} list */
    const set = (list) => {
      state[side] = list;
      changed();
    };
    return h(
      "div",
      { class: "row counter" },
      h(
        "span",
        { class: "grow" },
        h("div", { class: "faint" }, label),
        state[side].join(" + ") || "–",
      ),
      /** @type {const} */ ([20, 40]).map((worth) =>
        button(`+${worth}`, () => set([...state[side], worth]), {
          class: "step",
          "aria-label": `${label} +${worth}`,
          "data-key": side + worth,
        }),
      ),
      iconButton("close", `${label}: ${t("none", "žádné")}`, () => set([])),
    );
  };
  return [
    points,
    marriages("ours", t("Declarer's marriages", "Hlášky aktéra")),
    marriages("theirs", t("Defence's marriages", "Hlášky obrany")),
  ];
}

/**
 * For a hand in play that the table agrees on.
 * @param {{parts: readonly string[], known?: Outcome}} about the parts, and the marriages so far
 * @param {(action: Schemas["Agree"]) => unknown} submit
 */
export function askOutcome({ parts, known }, submit) {
  const state = told(known);
  const question = { parts, points: parts.some((part) => part.startsWith("sto")) };
  ask(
    t("How does it end?", "Jak to dopadne?"),
    t("Save", "Uložit"),
    (draw) => [...outcomeFields(state, question, draw), ...rareFields(state, question, draw)],
    () => stated(state, question)?.outcome ?? null,
    (outcome) => submit({ type: "agree", outcome }),
  );
}
