// Adding players and opening sittings, so that a second try makes no second one.

/** @import {Body} from "../core/contract.js" */
import { api, Refused } from "../core/api.js";

/** The new player, or the one who has that name already. @param {string} name */
export function addPlayer(name) {
  return api("post", "/v1/clubs/{club}/players", {}, { name }).catch((error) => {
    const player = error instanceof Refused && error.problem.player;
    if (!player) throw error;
    return api("get", "/v1/clubs/{club}/players/{player}", { player });
  });
}

/**
 * Which presets and rules go with which game is for the service to check.
 * @param {{id: string, game: string, seats: string[], stake: number, preset: string,
 *   rules?: unknown, title?: string | null}} table
 */
export async function openSitting(table) {
  const body = /** @type {Body<"post", "/v1/clubs/{club}/sittings">} */ (table);
  await api("post", "/v1/clubs/{club}/sittings", {}, body).catch((error) => {
    if (!(error instanceof Refused && error.problem.code === "already_exists")) throw error;
  });
}
