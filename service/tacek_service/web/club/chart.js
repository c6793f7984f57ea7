// A line over evenings, with the same figures as text.

import { h, svg } from "../core/dom.js";
import { day, t } from "../core/words.js";
import { item, paged, remark } from "./lists.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 150, 8];

/**
 * The line starts from zero, as both winnings and ratings do unless `fromZero` says otherwise.
 * @param {{day: string, sitting: string | null, value: number, note: string}[]} points
 * @param {(value: number) => string} format
 * @param {boolean} [fromZero]
 */
export async function chart(points, format, fromZero = true) {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last) return remark(t("Nothing yet.", "Zatím nic."));
  const values = [...(fromZero ? [0] : []), ...points.map(({ value }) => value)];
  const high = values.reduce((one, other) => Math.max(one, other), 0);
  const low = values.reduce((one, other) => Math.min(one, other), 0);
  /** @param {number} place */
  const x = (place) => MARGIN + ((WIDTH - 2 * MARGIN) * place) / (values.length - 1 || 1);
  /** @param {number} value */
  const y = (value) => 20 + ((HEIGHT - 40) * (high - value)) / (high - low || 1);
  const line = values.map((value, place) => `${x(place)},${y(value)}`).join(" ");
  const end = x(values.length - 1);
  const span = [...new Set([day(first.day), day(last.day)])].join(" – ");
  const picture = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": `${span}: ${t("ends at", "končí na")} ${format(last.value)}`,
    },
    [...new Set([high, 0, low])].map((value) =>
      svg("path", { class: value ? "" : "zero", d: `M0 ${y(value)}H${WIDTH}` }),
    ),
    svg("polygon", { points: `${x(0)},${y(0)} ${line} ${end},${y(0)}` }),
    svg("polyline", { points: line }),
    svg("circle", { cx: end, cy: y(last.value), r: 4 }),
    svg("text", { y: 14 }, format(high)),
    svg("text", { y: HEIGHT - 4 }, format(low)),
  );
  const newest = points.toReversed();
  const figures = await paged(
    async ({ limit, after = "0" }) => {
      const stop = Number(after) + limit;
      return { items: newest.slice(Number(after), stop), next: newest[stop] ? `${stop}` : null };
    },
    (one) => item(day(one.day), one.note, format(one.value), `/sitting/${one.sitting}`),
  );
  const title = h("summary", {}, `${t("By evening", "Po večerech")}, ${span}`);
  return h("div", {}, picture, h("details", {}, title, figures));
}
