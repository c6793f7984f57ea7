// Players' names by id.

/** @import {Schemas} from "./contract.js" */

/**
 * A merged entry gets the name that it now goes by.
 * @param {Schemas["PlayerView"][]} entries
 */
export function namer(entries) {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  /** @param {string} id @returns {string} */
  function name(id) {
    const entry = byId.get(id);
    return entry?.merged_into ? name(entry.merged_into) : (entry?.name ?? "?");
  }
  return name;
}
