// How phones join, as the host's page shows it.

import { button, problem } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { send } from "./link.js";
import { page } from "./store.js";
import { t } from "./words.js";

export function invitationCard({ places, code, qr }) {
  return h(
    "div.invitation",
    h(
      "svg.qr",
      { viewBox: `0 0 ${qr.size} ${qr.size}`, role: "img", "aria-label": t("phones.qr") },
      h("rect", { width: qr.size, height: qr.size, fill: "#fff" }),
      h("path", { d: qr.path, fill: "#000" }),
    ),
    h(
      "div",
      h("p", h("strong", t("phones.scan"))),
      h("p.hint", t("phones.address"), " ", h("span.address", places[0])),
      h("p", t("phones.code"), " ", h("strong.code", code.replace(/^.../, "$& "))),
    ),
  );
}

export function phonesPanel() {
  const { phones, invitation, seats = [] } = page.state;
  const turn = (on) => () => {
    page.refusal = null;
    send({ type: "phones", on });
  };
  if (!phones) {
    return [
      h("p", t("phones.pitch")),
      page.refusal?.reason === "no_network" && problem(t("refused.no_network"), page.refusal.detail),
      button(t("phones.on"), turn(true), { key: "switch", look: "primary", picture: "phone" }),
    ];
  }
  // At set-up the list of players says who is here, and only a seat that is stuck needs freeing.
  const listed = seats.filter(({ phone }) => page.state.game || phone === "away");
  const others = invitation?.places.slice(1) ?? [];
  return [
    invitation ? invitationCard(invitation) : h("p", t("phones.no_network")),
    others.length > 0 && h("p.hint", t("phones.other_addresses", { places: others.join(", ") })),
    listed.length > 0 && h("ul.seats", listed.map(seat)),
    button(t("phones.off"), turn(false), { key: "switch", look: "quiet" }),
  ];
}

function seat({ player, phone, microphone }) {
  return h(
    "li",
    { key: player },
    icon(microphone ? "microphone" : { here: "found", away: "clock", none: "cross" }[phone]),
    h("span", h("strong", player), " ", h("span.hint", t(`phones.${microphone ? "lent" : phone}`))),
    phone !== "none" &&
      button(t("phones.free", { player }), () => send({ type: "free", player }), { look: "small quiet" }),
  );
}
