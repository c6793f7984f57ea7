import { access } from "../core/access.js";
import { api } from "../core/api.js";
import { screen } from "../core/screen.js";

export async function home() {
  return screen({ title: access() ? (await api("get", "/v1/clubs/{club}", {})).name : "Tácek" });
}
