// From a token in a link to an access that the phone keeps.

/** @import {Access} from "../core/access.js" */
/** @import {Visit} from "../core/screen.js" */
import { use } from "../core/access.js";
import { api, Refused } from "../core/api.js";
import { h } from "../core/dom.js";
import { go, screen } from "../core/screen.js";
import { day, t } from "../core/words.js";
import { games, titleOf } from "./games.js";

/**
 * Moves the link's token out of the address and the history. This tab keeps it for a retry.
 * @param {"join" | "start"} kind
 * @param {Visit} visit
 */
export function takeToken(kind, { ids: [given] }) {
  if (given) {
    history.replaceState(null, "", `#/${kind}`);
    sessionStorage.setItem(`tacek.${kind}`, given);
  }
  const held = sessionStorage.getItem(`tacek.${kind}`) ?? "";
  try {
    const token = decodeURIComponent(held);
    return /^[ -~]+$/.test(token) ? token : null;
  } catch {
    return null;
  }
}

/** @param {"join" | "start"} kind */
export const forgetToken = (kind) => sessionStorage.removeItem(`tacek.${kind}`);

/** @param {unknown} error */
export const isLockedOut = (error) => error instanceof Refused && error.problem.status === 401;

/** What the token is good for, or null if nothing. @param {string} token */
export const whoIs = (token) =>
  api("get", "/v1/me", {}, undefined, { token }).catch((error) =>
    isLockedOut(error) ? null : Promise.reject(error),
  );

/**
 * @param {string} token
 * @returns {Promise<Access | null>} null unless it is a club's valid token
 */
export async function accessBy(token) {
  const me = await whoIs(token);
  if (!me?.club || me.role === "admin") return null;
  const { club, role, sitting } = me;
  let name;
  if (sitting) {
    const path = "/v1/clubs/{club}/sittings/{sitting}";
    const table = await api("get", path, { club, sitting }, undefined, { token });
    name = `${titleOf(table, await games())}, ${day(table.day)}`;
  } else {
    ({ name } = await api("get", "/v1/clubs/{club}", { club }, undefined, { token }));
  }
  const currency = me.currency ?? "CZK";
  return { token, club, role, sitting, currency, decimals: me.decimals ?? 2, name };
}

/**
 * Makes it the access in use, and opens its first screen in place of this one.
 * @param {Access} chosen
 */
export function enter(chosen) {
  use(chosen);
  return leaveFor(chosen.sitting ? `/sitting/${chosen.sitting}` : "/");
}

/** For a screen that only leads to another. @param {string} path */
export async function leaveFor(path) {
  await go(path, { replace: true });
  return h("div");
}

/** @param {string} advice */
export const deadLink = (advice) =>
  screen(
    { title: t("This link does not work", "Tento odkaz neplatí"), back: "/" },
    h("p", { class: "notice" }, advice),
  );

/** @param {Visit} visit */
export async function join(visit) {
  const token = takeToken("join", visit);
  const granted = token && (await accessBy(token));
  if (visit.left.aborted) return h("div");
  forgetToken("join");
  if (granted) return enter(granted);
  return deadLink(
    t(
      "It has expired, was revoked, or is not whole. Ask the club's owner for a new one.",
      "Vypršel, byl zrušen, nebo není celý. Požádejte správce klubu o nový.",
    ),
  );
}
