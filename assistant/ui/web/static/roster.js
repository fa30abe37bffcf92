// Who has joined, who is ready, whose microphone is on, and who asks for a seat.

import { announce } from "./announcer.js";
import { colourOf } from "./board.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { avatar, icon } from "./icons.js";
import { on, send } from "./link.js";
import { isHost, page } from "./store.js";
import { t } from "./words.js";

export const seatOf = (player) => page.state.seats?.find((seat) => seat.player === player);

/** Each is a picture, with its words for a screen reader and a pointer. */
export function seatMarks({ phone, ready, microphone }) {
  const mark = (name, picture) =>
    h("span.state", { class: name, title: t(`phones.${name}`) }, icon(picture), h("span.unseen", ` ${t(`phones.${name}`)}`));
  return [
    phone === "here" && mark(microphone ? "lent" : "here", microphone ? "microphone" : "phone"),
    phone === "away" && mark("away", "clock"),
    ready && page.state.asks_ready && mark("ready", "found"),
  ];
}

export function roster() {
  const { game, seats } = page.state;
  const chip = (seat, place) =>
    h(
      "li",
      {
        key: seat.player,
        class: `${colourOf(game?.sides.findIndex((side) => side.players.includes(seat.player)) ?? place)} ${seat.phone}`,
      },
      avatar(0, seat.player),
      h("strong", seat.player),
      seatMarks(seat),
    );
  return (
    seats.some((seat) => seat.phone !== "none") &&
    h("ul.roster", { key: "roster", "aria-label": t("phones.title") }, seats.map(chip))
  );
}

export function readyButton() {
  const { asks_ready: moment, game, you } = page.state;
  const { ready } = seatOf(you.player);
  const label = t(game?.clock ? "mine.finished" : "join.ready");
  return button(label, () => send({ type: "ready", moment, on: !ready }), {
    key: "ready",
    // Its size stays, or a second tap would land on what is below.
    look: ready ? "big" : "big good",
    picture: ready ? "clock" : "found",
    "aria-pressed": ready,
  });
}

export function requests() {
  const request = ({ number, player, newcomer, agreed }) => {
    const reply = (yes) => () => send({ type: "consent", number, agreed: yes });
    const about = { "aria-describedby": `request-${number}` };
    return h(
      "div.panel.request",
      { key: number },
      h("p", { id: `request-${number}` }, t(`request.${agreed ? "agreed" : newcomer ? "newcomer" : "change"}`, { player })),
      !agreed &&
        h(
          "div.row",
          button(t("request.yes"), reply(true), { look: "good", picture: "found", ...about }),
          button(t("request.no"), reply(false), { look: "quiet", ...about }),
        ),
    );
  };
  return page.state.requests?.map(request);
}

let ready = new Set();

on("state", ({ seats = [], asks_ready: asked }) => {
  const latest = new Set(seats.filter((seat) => asked && seat.ready && seat.phone === "here").map((seat) => seat.player));
  for (const player of latest) if (isHost && !ready.has(player)) announce(t("join.is_ready", { player }));
  ready = latest;
});
