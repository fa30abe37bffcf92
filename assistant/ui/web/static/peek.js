// With one screen: it is turned to a player, who says when to show their card, or to read it in the earpiece.

import { spotlight } from "./board.js";
import { actions } from "./buttons.js";
import { isReading, secretCards } from "./cards.js";
import { button } from "./controls.js";
import { cursor } from "./cursor.js";
import { h } from "./dom.js";
import { stepper } from "./hearing.js";
import { icon } from "./icons.js";
import { on, send } from "./link.js";
import { seatOf } from "./roster.js";
import { isHost, page, redraw } from "./store.js";
import { t } from "./words.js";

const NOT_YET = { next: "", ready: false };

// `next` is being handed the screen, and has said that they are `ready`.
let handing = NOT_YET;
let moment = "";
let whispered = "";

const hasPhone = (player) => seatOf(player).phone === "here";
const isOwed = (player) => !seatOf(player).ready && !hasPhone(player);
const waiting = () => page.state.game.holders.filter((player) => page.state.earpiece || !hasPhone(player));
const handTo = (next) => (handing = { next: next ?? "", ready: false });

function look(player, earpiece = false) {
  handing = { next: player, ready: true };
  send({ type: "look", player, earpiece });
}

function putAway(next) {
  page.state.you = null;
  send({ type: "look", player: "" });
  handTo(next);
}

on("state", ({ game, you }) => {
  const latest = game ? [game.id, ...game.moment].join() : "";
  if (latest !== moment) [moment, handing] = [latest, NOT_YET];
  if (handing.ready && you?.player === handing.next) handing = NOT_YET;
});

on("lost", () => {
  if (isHost && page.state) page.state.you = null;
});

/** After each redraw: the earpiece reads each expression as it comes. */
export function followEarpiece() {
  const place = page.state?.you?.earpiece ? cursor.place : "";
  if (place && place !== whispered) send({ type: "hear", ...cursor.wish });
  whispered = place;
}

/** For the actions of the table's own screen, when somebody has a card that no phone shows them. */
export function peekButton(game) {
  const players = game.live ? waiting() : [];
  if (!players.length) return {};
  const first = players.find(isOwed) ?? players[0];
  const oneReader = game.secrets === "reader";
  const due = (game.phase === "turn" || game.phase === "prepare") && isOwed(first);
  const label = t(due || oneReader ? `peek.${game.game}` : "peek.again", { player: first });
  const peek = button(label, () => handTo(first), {
    key: "peek",
    look: due ? "big reply" : "quiet",
    picture: "eye",
  });
  return due ? { first: peek } : { small: peek };
}

/** No clock starts from this screen while somebody has yet to see their card. Returns whether one has. */
export function showCardFirst() {
  const { game, you } = page.state;
  const beforePlay = game.secrets === "reader" || game.phase === "prepare";
  // A reader who looked and hid the card would still start with none.
  const lacks = game.secrets === "reader" ? (player) => !hasPhone(player) : isOwed;
  const owed = isHost && !you && !game.printed && beforePlay && waiting().find(lacks);
  if (owed) {
    handTo(owed);
    redraw();
  }
  return Boolean(owed);
}

/** Null unless the screen is with one player. */
export function peekScreen(game) {
  if (handing.next && waiting().includes(handing.next)) return handOver(handing.next);
  return page.state.you ? privateScreen(game, page.state.you) : null;
}

function handOver(player) {
  const others = waiting().filter((other) => other !== player);
  return h(
    "main.centred",
    { key: `hand over ${player}` },
    h("div.card-back", icon("hide")),
    h("h1", { tabindex: -1, "data-home": true }, t("peek.hand_over", { player })),
    h("p", t("peek.nobody_else")),
    h(
      "div.row",
      !hasPhone(player) &&
        button(t("peek.show", { player }), () => look(player), { look: "big primary", picture: "eye" }),
      page.state.earpiece &&
        button(t("peek.earpiece"), () => look(player, true), { look: "big", picture: "headphones" }),
    ),
    others.length > 0 &&
      h(
        "div.row",
        h("span", t("peek.others")),
        others.map((other) => button(other, () => handTo(other), { look: "quiet" })),
      ),
    button(t("close"), () => putAway(), { look: "quiet", picture: "cross" }),
  );
}

function privateScreen(game, you) {
  const next = waiting().find((player) => player !== you.player && isOwed(player));
  const hide = button(next ? t("peek.pass_on", { player: next }) : t("peek.done"), () => putAway(next), {
    key: "hide",
    look: game.secrets === "each" ? "big primary" : "quiet",
    picture: "hide",
  });
  const repeat = () => send({ type: "hear", ...cursor.wish });
  const earpiece = h(
    "section.panel.earpiece",
    icon("headphones"),
    h("h2", t("peek.in_earpiece", you)),
    you.secret && [button(t("hear.repeat"), repeat, { look: "reply", picture: "repeat" }), stepper()],
  );
  return h(
    "main.private",
    {
      key: `private ${you.player}`,
      class: !you.earpiece && you.secret && isReading(game) && "reading",
    },
    spotlight(game),
    h("p.owner", icon("eye"), t("peek.private", you)),
    h("div.secrets", you.earpiece ? earpiece : you.secret && secretCards(you.secret)),
    actions(game.secrets === "each" ? { above: hide } : { small: hide }),
  );
}

addEventListener("keydown", (event) => {
  const showing = handing.next || (isHost && page.state?.you);
  if (event.key !== "Escape" || !showing || page.dialog) return;
  putAway();
  redraw();
});
