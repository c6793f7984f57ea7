// A hand's screen: recorded or watched while it is open, and replayed once it is over.

/** @import {Action, Hand} from "../core/contract.js" */
/** @import {Visit} from "../core/screen.js" */
/** @import {Scene} from "./calls.js" */
import { mayScore } from "../core/access.js";
import { all, api, Unreachable } from "../core/api.js";
import { stayAwake } from "../core/awake.js";
import { fill, h } from "../core/dom.js";
import { button, icon } from "../core/parts.js";
import { screen, styles } from "../core/screen.js";
import { money, t } from "../core/words.js";
import { games } from "../home/games.js";
import { explain, shares } from "../table/price.js";
import { fetchPrices } from "../table/prices.js";
import { handNumber } from "../table/terms.js";
import { board, summary } from "./board.js";
import { partNames } from "./calls.js";
import { END_EARLY, endEarly } from "./ending.js";
import { moves } from "./moves.js";
import { recorder } from "./recorder.js";
import { replay } from "./replay.js";

await styles("cards");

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
function whoseTurn({ hand, names }) {
  const [seat, doing] =
    hand.turn === null
      ? [hand.dealer, t("deals", "rozdává")]
      : [hand.turn, DOING[hand.state.phase] ?? t("to play", "je na tahu")];
  return [h("b", { class: "clipped" }, names[seat]), " ", h("span", { class: "whole" }, doing)];
}

/** The label of the deal that may come now, if one may. @param {Scene} scene */
function dealDue({ hand }) {
  const deal = t("Deal", "Rozdat");
  if (hand.game !== "formuska") return hand.state.phase === "dealing" && deal;
  return hand.state.next_part && `${deal}: ${partNames(hand.state.next_part)}`;
}

/** @param {Hand} hand @param {string[]} names */
const price = ({ settlement, status, stake }, names) =>
  status === "void"
    ? h("p", { class: "notice" }, t("This hand was voided.", "Tato hra byla zrušena."))
    : settlement &&
      h(
        "section",
        { class: "panel stack" },
        shares(settlement.amounts, names),
        explain(settlement.lines, names),
        h("p", { class: "faint" }, `${t("One unit is", "Jedna jednotka je")} ${money(stake)}.`),
      );

/** @param {Visit} visit */
export async function showHand({ ids: [id = ""], left }) {
  const kept = await recorder(id, left);
  const [sitting, players, known] = await Promise.all([
    api("get", "/v1/clubs/{club}/sittings/{sitting}", { sitting: kept.hand.sitting }),
    all("/v1/clubs/{club}/players", {}),
    games(),
  ]);
  // The price list says what a tally must add up to.
  if (sitting.game === "formuska" && mayScore()) await fetchPrices(sitting);
  const presets = known.find(({ game }) => game === sitting.game)?.presets;
  const doublings = presets?.find(({ name }) => name === sitting.preset)?.doublings ?? [];
  const back = `/sitting/${sitting.id}`;
  const above = h("div", { class: "stack" });
  const trouble = h("div", { class: "notice row", role: "alert" });
  const turn = h("p", { class: "row turn", role: "status" });
  const controls = h("div");
  const content = h("div", { class: "stack play" }, above, trouble, turn, controls);
  const footer = h("div", { class: "row grow" });
  const offline = h("span", { class: "faint", role: "status" });
  // An old hand opened for a look must not be reopened by a stray tap.
  let seenOpen = false;

  /** @param {string} player @returns {string} */
  function nameOf(player) {
    const entry = players.find((one) => one.id === player);
    const shown = entry?.merged_into && nameOf(entry.merged_into);
    return shown || (entry?.name ?? "");
  }

  /** @param {number} version @param {Action | "undo"} action */
  async function send(version, action) {
    if (content.ariaBusy) return;
    content.ariaBusy = "true";
    try {
      await kept.write(version, action);
    } catch (error) {
      if (!(error instanceof Unreachable)) throw error;
      if (version !== kept.hand.version) return;
      fill(
        trouble,
        h("span", { class: "grow" }, t("No answer came.", "Nepřišla odpověď.")),
        button(t("Try again", "Zkusit znovu"), () => send(version, action)),
      );
    } finally {
      content.ariaBusy = null;
    }
  }

  /** @param {Scene} scene */
  function drawOpen(scene) {
    const { version, legal, state, turn: seat } = scene.hand;
    const runs = "showdown" in state ? state.showdown?.runs : undefined;
    const laid = runs?.flatMap(({ cards }) => cards) ?? [];
    const stuck = t(
      "No card fits what was recorded. Undo, or end early.",
      "K zápisu se už žádná karta nehodí. Vraťte tah, nebo hru ukončete.",
    );
    const focused = controls.contains(document.activeElement);
    fill(above, summary(scene), board(scene));
    fill(turn, whoseTurn(scene));
    fill(
      controls,
      seat !== null && legal?.length === 0 && h("p", { class: "notice" }, stuck),
      moves(scene, laid, (action) => send(version, action)),
    );
    // The card just played is no button any more, and a keyboard needs somewhere to go on from.
    if (focused && !controls.contains(document.activeElement))
      controls.querySelector("button")?.focus({ preventScroll: true });
  }

  function draw() {
    const { hand } = kept;
    const names = hand.seats.map((player, seat) => nameOf(player) || `#${seat + 1}`);
    /** @type {Scene | null} */
    const scene =
      hand.game === "other"
        ? null
        : { hand, names, doublings, pack: hand.game === "formuska" ? "french" : "german" };
    const open = hand.status === "open" && scene;
    if (open) {
      seenOpen = true;
      drawOpen(open);
    } else {
      fill(
        above,
        scene?.pack === "german" && summary(scene),
        price(hand, names),
        scene && replay(scene),
      );
      fill(turn);
      fill(controls);
    }
    fill(trouble);
    const undo = button([icon("undo"), t("Undo", "Vrátit")], () => send(hand.version, "undo"), {
      disabled: !hand.actions.length,
      "data-key": "undo",
    });
    const scoring = mayScore() && open;
    const deal = scoring && dealDue(scoring);
    const primary = { class: "button primary grow" };
    fill(
      footer,
      mayScore() && seenOpen && hand.status !== "void" && undo,
      deal && button(deal, () => send(hand.version, { type: "deal" }), primary),
      !scoring && h("a", { ...primary, href: `#${back}` }, t("To the tab", "Na lístek")),
    );
    const end = () => scoring && endEarly(scoring, (action) => kept.write(hand.version, action));
    fill(tools, offline, scoring && button(END_EARLY, end, { "data-key": "end" }));
  }

  const tools = h("div", { class: "row" });
  draw();
  if (seenOpen) stayAwake(left);
  kept.watch(draw, (live) => fill(offline, !live && "Offline"));
  return screen({ title: handNumber(kept.hand.number), back, tools, footer }, content);
}
