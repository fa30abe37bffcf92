// How a phone gets to its seat: the code, a name, an emblem, and perhaps a wait for the host.

import { colourOf } from "./board.js";
import { button, entry, problem, tiles } from "./controls.js";
import { h } from "./dom.js";
import { EMBLEMS, avatar, emblemDisc, whistle } from "./icons.js";
import { join, on, send } from "./link.js";
import { microphonePanel } from "./microphone.js";
import { readyButton, roster } from "./roster.js";
import { page, recall, redraw, remember } from "./store.js";
import { t } from "./words.js";

// The name that awaits "yes, that's me".
let chosen = "";

const home = (text) => h("h1", { tabindex: -1, "data-home": true }, text);
const giveBack = () => send({ type: "sit", player: "" });

on("dismissed", () => (chosen = ""));

export function codeScreen() {
  const take = (typed) => join(typed.replace(/\D/g, "") || typed);
  return h(
    "main.centred",
    { key: "join" },
    whistle(),
    home(t("join.title")),
    page.refusal && problem(t(`refused.${page.refusal.reason}`)),
    entry(t("join.code"), t("join.join"), take, {
      key: "code",
      id: "code",
      hint: t("join.code_hint"),
      look: "primary",
      inputmode: "numeric",
      autocomplete: "one-time-code",
    }),
  );
}

export function changeSeatButton() {
  const leave = () => {
    remember("watching", false);
    giveBack();
    page.dialog = "";
  };
  return button(t("join.leave"), leave, { look: "quiet" });
}

/** For a phone with no seat, at set-up or in a game. */
export function unseatedScreen() {
  if (page.state.request) return waitingScreen(page.state.request);
  return chosen ? confirmScreen() : namesScreen();
}

function namesScreen() {
  const { game, seats } = page.state;
  const name = ({ player, available }, place) => {
    const index = game?.sides.findIndex((side) => side.players.includes(player)) ?? place;
    return h(
      "button.name",
      {
        key: player,
        type: "button",
        class: colourOf(index),
        disabled: !available,
        onclick: () => {
          chosen = player;
          redraw();
        },
      },
      avatar(game?.sides[index].team, player),
      h("span", player, !available && [" ", h("small", t("join.taken"))]),
    );
  };
  return h(
    "main.centred",
    { key: "names" },
    home(t("join.who")),
    seats.length > 0 && h("div.names", seats.map(name)),
    game?.live !== false &&
      entry(t(seats.length ? "join.other_name" : "join.name"), t("join.next"), (typed) => (chosen = typed), {
        key: "name",
        look: seats.length ? "" : "primary",
        maxlength: 40,
        autocapitalize: "words",
        autocomplete: "given-name",
      }),
    game && button(t("join.watch"), () => remember("watching", true), { look: "quiet", picture: "eye" }),
  );
}

function confirmScreen() {
  const emblem = recall("emblem", "");
  const emblems = ["", ...EMBLEMS].map((name) => [
    name,
    [emblemDisc(name, chosen), h("span.unseen", t(`emblem.${name || "initial"}`))],
  ]);
  const confirm = () => {
    send({ type: "sit", player: chosen, emblem });
    chosen = "";
  };
  return h(
    "main.centred",
    { key: "confirm" },
    home(t("join.sure", { player: chosen })),
    tiles("emblem", t("join.emblem"), emblems, emblem, (name) => remember("emblem", name), { look: "emblems" }),
    h(
      "div.row",
      button(t("join.yes"), confirm, { look: "big primary", picture: "found" }),
      button(t("join.no"), () => (chosen = ""), { look: "quiet" }),
    ),
  );
}

function waitingScreen({ player, newcomer, agreed }) {
  const why = agreed ? "next_turn" : newcomer ? "asked_to_join" : "asked_to_change";
  return h(
    "main.centred.waiting",
    { key: `asking ${agreed}` },
    whistle(),
    home(t(agreed ? "join.agreed" : "join.asking")),
    h("p", t(`join.${why}`, { player })),
    button(t("join.never_mind"), giveBack, { look: "quiet" }),
  );
}

/** For a phone with a seat, while the host sets the game up. */
export function lobbyScreen({ player }) {
  return h(
    "main.centred.lobby",
    { key: "lobby" },
    avatar(0, player),
    home(t("wait.guest")),
    readyButton(),
    microphonePanel(),
    roster(),
    changeSeatButton(),
  );
}
