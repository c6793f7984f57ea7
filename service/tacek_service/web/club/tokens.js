// Who has access to the club: issuing and revoking tokens.

/** @import {Schemas} from "../core/contract.js" */
import { all, api } from "../core/api.js";
import { h } from "../core/dom.js";
import { attempt, button, field, form, icon, toast } from "../core/parts.js";
import { redraw, screen } from "../core/screen.js";
import { moment, t } from "../core/words.js";
import { codeSheet } from "../home/invite.js";
import { item, list, nameInput, select } from "./lists.js";

const DAY_MS = 86_400_000;
const NEW = t("New token", "Nový přístup");
const ROLES = {
  viewer: t("Watcher", "Divák"),
  scorer: t("Scorer", "Zapisovatel"),
  owner: t("Owner", "Správce"),
};

function issue() {
  const name = nameInput();
  const role = select(Object.entries(ROLES), "scorer");
  const days = select([
    ["", t("Until revoked", "Do odvolání")],
    ["1", t("A day", "Den")],
    ["30", t("30 days", "30 dní")],
    ["365", t("A year", "Rok")],
  ]);
  const content = [
    field(t("For whom", "Pro koho"), name),
    field("Role", role),
    field(t("Valid", "Platnost"), days),
  ];
  // A retry has to send the very same expiry.
  const now = Date.now();
  form(NEW, content, t("Issue", "Vydat"), async (key) => {
    const wanted = {
      name: name.value,
      role: /** @type {keyof typeof ROLES} */ (role.value),
      expires_at: days.value ? new Date(now + Number(days.value) * DAY_MS).toISOString() : null,
    };
    const { token, id } = await api("post", "/v1/clubs/{club}/tokens", {}, wanted, { key });
    if (!token) await api("delete", "/v1/clubs/{club}/tokens/{token}", { token: id });
    await redraw();
    // A secret is told once, so a token whose first answer was lost is of no use to anybody.
    if (!token)
      return toast(
        t("The answer was lost. Issue it again.", "Odpověď se ztratila. Vydejte ho znovu."),
      );
    const note = t(
      "It opens the whole club, and is shown only now.",
      "Platí pro celý klub a zobrazí se jen teď.",
    );
    const show = codeSheet(wanted.name, h("p", {}, ROLES[wanted.role]));
    await attempt(() => show(async () => ({ token, note })));
  });
}

/** @param {Schemas["TokenView"]} token */
function revoke({ id, name, role }) {
  const what = t(
    "Every phone that uses it loses access for good.",
    "Každý telefon, který ho používá, natrvalo ztratí přístup.",
  );
  form(name ?? ROLES[role], h("p", {}, what), t("Revoke", "Odvolat"), async () => {
    await api("delete", "/v1/clubs/{club}/tokens/{token}", { token: id });
    await redraw();
  });
}

export async function tokens() {
  const [issued, me] = await Promise.all([
    all("/v1/clubs/{club}/tokens", {}),
    api("get", "/v1/me", {}),
  ]);
  const lines = issued.map((one) => {
    const own = one.id === me.id;
    const ended = one.expires_at && new Date(one.expires_at) < new Date();
    const notes = [
      ROLES[one.role],
      own && t("this phone", "tento telefon"),
      one.sitting && t("one sitting", "jedno sezení"),
      one.expires_at &&
        `${ended ? t("expired", "vypršel") : t("until", "do")} ${moment(one.expires_at)}`,
      one.last_used_at
        ? `${t("last used", "naposledy")} ${moment(one.last_used_at)}`
        : t("not used yet", "zatím nepoužit"),
    ];
    // The owner cannot lock himself out from here.
    const task = !own && (() => revoke(one));
    return item(
      one.name ?? ROLES[one.role],
      notes.filter(Boolean).join(" · "),
      task && icon("forward"),
      task,
    );
  });
  return screen(
    { title: t("Tokens", "Přístupy"), back: "/", footer: button(NEW, issue, { class: "primary" }) },
    h("div", { class: "panel" }, list(lines)),
  );
}
