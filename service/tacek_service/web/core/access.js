// The tokens that this phone holds. Joining one table never costs it the key to another.

import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Access
 * @property {string} token
 * @property {string} club
 * @property {"viewer" | "scorer" | "owner"} role
 * @property {string | null} sitting the one that it is confined to
 * @property {string} currency
 * @property {number} decimals
 * @property {string} name of the club or sitting, to choose by
 */

/** @returns {Access[]} the one in use first */
export const accesses = () => recall("accesses", []);

/** @type {Access | undefined} */
let current = accesses()[0];

/** The access that this window uses. */
export const access = () => current;

/** @param {Access} chosen */
export function use(chosen) {
  current = chosen;
  keep("accesses", [chosen, ...accesses().filter((one) => one.token !== chosen.token)]);
}

/** @param {Access} unwanted */
export function drop(unwanted) {
  keep(
    "accesses",
    accesses().filter((one) => one.token !== unwanted.token),
  );
  if (current?.token === unwanted.token) current = accesses()[0];
}

export const mayScore = () => current?.role === "scorer" || current?.role === "owner";
export const isOwner = () => current?.role === "owner";
