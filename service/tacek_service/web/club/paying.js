// Paying a debt once, however many phones say that it is paid.

/** @import {Schemas} from "../core/contract.js" */
import { all, api, Refused } from "../core/api.js";
import { toast } from "../core/parts.js";
import { t } from "../core/words.js";

/**
 * Every phone gives a pair's next payment the same id, so the service takes only the first.
 * @param {Schemas["DuePayment"]} debt as it was shown
 * @param {{sitting?: string, amount?: number, note?: string | null}} details
 */
export async function payDebt({ payer, payee, amount }, details) {
  const { sitting } = details;
  /** @param {{payer: string, payee: string}} one */
  const between = (one) => one.payer === payer && one.payee === payee;
  // In this order, a payment made meanwhile either clears the debt or takes the id.
  const earlier = (await all("/v1/clubs/{club}/payments", { sitting })).filter(between);
  const due = await all("/v1/clubs/{club}/settle-up", { sitting });
  if (!due.some((one) => between(one) && one.amount === amount))
    return toast(t("The amounts have changed.", "Částky se mezitím změnily."));
  const id = idFrom([sitting, payer, payee, earlier.length].join());
  try {
    await api("post", "/v1/clubs/{club}/payments", {}, { id, payer, payee, amount, ...details });
  } catch (error) {
    if (!(error instanceof Refused && error.problem.code === "already_exists")) throw error;
    toast(t("This payment is already recorded.", "Tato platba už je zapsaná."));
  }
}

/**
 * A UUID from the text's FNV-1a hash. `crypto.subtle` does not exist over plain HTTP.
 * @param {string} text
 */
function idFrom(text) {
  let hash = 0x6c62272e07bb014262b821756295c58dn;
  for (const byte of new TextEncoder().encode(text))
    hash = BigInt.asUintN(128, (hash ^ BigInt(byte)) * (2n ** 88n + 0x13bn));
  const digits = hash.toString(16).padStart(32, "0");
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, "$1-$2-8$3-8$4-");
}
