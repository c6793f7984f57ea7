// Mariáš, with chosen trumps or an auction.

/** @import {Action, Hand, Schemas} from "../../core/contract.js" */
/** @import {Game} from "../kit/game.js" */
import { t } from "../../core/words.js";
import { listedPrice } from "../kit/prices.js";
import { editMarias } from "./entry.js";
import { refusals } from "./refusals.js";
import { caption, word } from "./words.js";

/** @typedef {Extract<Hand, {state: Schemas["MariasView"]}>} MariasHand */

/** @type {Partial<Game>} */
export const marias = {
  title: "Mariáš",
  edit: editMarias,
  price: listedPrice,
  word,
  caption,
  agreed: (actions) => actions.some(({ type }) => type === "agree"),
  refusals,
  whole: (/** @type {MariasHand} */ hand) => result(hand.state),
  cards: () => import("./cards.js"),
  figures: () => import("./figures.js"),
};

export const auction = { ...marias, title: t("Auction Mariáš", "Licitovaný mariáš") };

/** @type {(state: Schemas["MariasView"]) => Action[]} */
function result({ foul, declarer, contract, ending, outcome }) {
  if (foul) return [{ type: "foul", seat: foul.seat }];
  if (declarer === null) return [];
  if (ending === "omyl") return [{ type: "result", declarer, parts: { omyl: 0 } }];
  if (!contract) return [];
  const stated = outcome && {
    ...outcome,
    seven: outcome.seven === "absent" ? null : (outcome.seven ?? undefined),
  };
  return [
    {
      type: "result",
      declarer,
      parts: Object.fromEntries(contract.parts.map(({ part, fleks }) => [part, fleks])),
      trump: contract.trump,
      both_doubled: contract.both_doubled,
      outcome: ending === "not_played" ? null : (stated ?? {}),
    },
  ];
}
