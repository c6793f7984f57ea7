// Letting another phone in, by a QR code or a link.

/** @import {Child} from "../core/dom.js" */
/** @import {Schemas, Sitting} from "../core/contract.js" */
import { api } from "../core/api.js";
import { fill, h } from "../core/dom.js";
import { attempt, button, choices, field, sheet } from "../core/parts.js";
import { styles } from "../core/screen.js";
import { keep, recall } from "../core/storage.js";
import { moment, t } from "../core/words.js";
import { share } from "./share.js";

await styles("home");

/** @typedef {() => Promise<{token: string | null, note: string}>} Source */

const HOUR_MS = 3_600_000;
const onlyHere = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** @param {Schemas["NewToken"]} wanted */
const issue = (wanted) => api("post", "/v1/clubs/{club}/tokens", {}, wanted);

/** @param {() => unknown} changed */
function localhostWarning(changed) {
  const address = h("input", {
    type: "url",
    value: recall("phone-address", ""),
    placeholder: "http://192.168.1.20:8000",
    onchange: () => {
      if (!address.reportValidity()) return;
      keep("phone-address", address.value ? new URL(address.value).origin : null);
      attempt(changed);
    },
  });
  return h(
    "div",
    { class: "notice stack" },
    h(
      "p",
      {},
      t("No phone can reach localhost. Run ", "Na localhost se žádný telefon nedostane. Spusťte "),
      h("code", {}, "tacek serve --host 0.0.0.0"),
      t(" and enter the address that it prints.", " a zadejte adresu, kterou vypíše."),
    ),
    field(t("Address for phones", "Adresa pro telefony"), address),
  );
}

/**
 * A sheet with the code of a token's link. `show` replaces the code.
 * @param {string} title
 * @param {Child} above
 */
export function codeSheet(title, above) {
  const { body, footer } = sheet(title);
  const figure = h("figure", { class: "qr-code" });
  /** @type {Source | undefined} */
  let latest;

  /** @param {Source | undefined} source */
  async function show(source) {
    latest = source;
    // A scorer's code must never stand under the word "watch", even for a moment.
    fill(figure);
    fill(footer);
    if (!source) return;
    const { token, note } = await source();
    const link = `${(onlyHere && recall("phone-address", "")) || location.origin}/#/join/${token}`;
    const { qr } = await api("post", "/v1/qr", {}, { text: link });
    if (latest !== source) return;
    fill(
      figure,
      h("img", { src: qr, alt: t("QR code of the link", "QR kód odkazu") }),
      h("figcaption", { class: "faint" }, note),
    );
    const send = () => share(title, link);
    fill(footer, button(t("Send the link", "Poslat odkaz"), send, { class: "primary" }));
  }

  fill(body, onlyHere && localhostWarning(() => show(latest)), above, figure);
  return show;
}

/** The owner's sheet that invites watchers or scorers to this sitting alone. @param {Sitting} sitting */
export function invite(sitting) {
  const title = t("Invite to the table", "Pozvat ke stolu");
  const options = h("div", { class: "stack" });
  const show = codeSheet(title, options);
  /** @type {Map<string, Schemas["IssuedToken"]>} */
  const issued = new Map();

  /**
   * @param {"viewer" | "scorer"} role
   * @param {number} hours
   */
  function choose(role, hours) {
    fill(
      options,
      choices(
        t("They may", "Pozvaný smí"),
        /** @type {const} */ ([
          ["viewer", t("Watch", "Sledovat")],
          ["scorer", t("Keep score", "Zapisovat")],
        ]),
        (one) => one === role,
        (one) => choose(one, hours),
      ),
      choices(
        t("For", "Na dobu"),
        [
          [24, t("A day", "Den")],
          [168, t("A week", "Týden")],
        ],
        (one) => one === hours,
        (one) => choose(role, one),
      ),
    );
    return show(async () => {
      const made =
        issued.get(role + hours) ??
        (await issue({
          role,
          name: `${t("Invitation", "Pozvánka")} ${sitting.day}`,
          sitting: sitting.id,
          expires_at: new Date(Date.now() + hours * HOUR_MS).toISOString(),
        }));
      issued.set(role + hours, made);
      const end = moment(made.expires_at ?? "");
      const note = t(`This sitting only, until ${end}.`, `Jen toto sezení, do ${end}.`);
      return { token: made.token, note };
    });
  }

  return attempt(() => choose("viewer", 24));
}

/** The owner's other phone gets a token of its own, which can be revoked alone. */
export async function inviteOwnPhone() {
  const { token } = await issue({ role: "owner", name: t("Owner's phone", "Telefon správce") });
  const note = t(
    "Whoever scans this manages the whole club. Show it only to your own phone.",
    "Kdo kód načte, spravuje celý klub. Ukažte ho jen svému telefonu.",
  );
  const show = codeSheet(t("Open on my phone", "Otevřít v mém telefonu"), null);
  await attempt(() => show(async () => ({ token, note })));
}
