// A player's own page. It has one job at a time: a card to read, a thing to press, or a word of what to do.

import { captions, recap, scores, spotlight } from "./board.js";
import { actions } from "./buttons.js";
import { isReading, secretCards } from "./cards.js";
import { comfort, setComfort } from "./comfort.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { face, isUp, turn } from "./face_up.js";
import { hearingPanel } from "./hearing.js";
import { unseatedScreen } from "./joining.js";
import { on } from "./link.js";
import { microphonePanel } from "./microphone.js";
import { awards, chart, podium } from "./results.js";
import { readyButton, roster, seatOf } from "./roster.js";
import { isHost, page, recall } from "./store.js";
import { tableScreen } from "./table.js";
import { t, unbroken, word } from "./words.js";

const YOUR_TURN_MS = [120, 80, 120];

const playingSide = (game) => game.sides.find((side) => side.playing);
const isPlaying = (game, player) => Boolean(playingSide(game)?.players.includes(player));

export function guestScreen(game) {
  if (page.state.you) return seatScreen(game, page.state.you);
  return recall("watching") ? tableScreen(game) : unseatedScreen();
}

/** During a turn, for those who hold none of its secrets. */
function job(game, player) {
  if (!game.clock?.running) return "";
  if (isPlaying(game, player)) return "guess";
  if (game.secrets === "none") return "wait";
  return playingSide(game)?.team ? "watch" : "guess";
}

function seatScreen(game, you) {
  // A card for a later turn can wait.
  const secret = (!game.turn || isPlaying(game, you.player)) && you.secret;
  const task = game.turn > 0 && !secret && game.player !== you.player && job(game, you.player);
  const asksReady = page.state.asks_ready && secret;
  // Whoever plays against the clock is not offered things to set up.
  const busy = secret && game.clock?.running;
  return h(
    "main.seat",
    { key: "seat", class: isUp() && secret && isReading(game) && "reading" },
    game.over ? podium(game) : spotlight(game),
    task && h("p.job", { key: task, "data-to-read": task }, t(`job.${task}`)),
    secret && h("div.secrets", isUp() ? secretCards(secret) : cardBack()),
    actions({
      above: comfort.listen && !game.over && (secret || !game.turn) && hearingPanel(),
      first: asksReady && readyButton(),
    }),
    asksReady && seatOf(you.player).ready && roster(),
    !game.over && game.secrets !== "none" && h("div.row.quick", { key: "own" }, cardButtons(game, secret, busy)),
    microphonePanel(busy),
    game.over ? [awards(game), chart(game), captions(game), recap(game)] : rest(game, !secret && !game.turn),
  );
}

const cardBack = () =>
  !comfort.listen &&
  button(t("card.show"), () => turn(true), {
    key: "back",
    "data-to-read": "back",
    look: "face-down",
    picture: "eye",
    style: { "--height": face.height ? `${face.height}px` : "min(15rem, 62vw)" },
  });

function cardButtons(game, secret, busy) {
  const listen = () => {
    setComfort("listen")(!comfort.listen);
    turn(null);
  };
  return [
    secret &&
      (isUp() || comfort.listen) &&
      button(t(isUp() ? "card.hide" : "hear.as_text"), () => turn(!isUp()), {
        key: "show",
        look: "quiet",
        picture: isUp() ? "hide" : "eye",
      }),
    (busy ? comfort.listen : secret || !game.clock) &&
      button(t("hear.title"), listen, {
        key: "listen",
        look: "quiet",
        picture: "headphones",
        "aria-pressed": comfort.listen,
      }),
  ];
}

/** It is open for those who have nothing else to do. */
function rest(game, open) {
  const side = game.sides.find(({ players }) => players.includes(page.state.you.player));
  const points = word("unit.point", { count: side.score });
  return h(
    "details.rest",
    { key: "rest", open },
    h("summary", unbroken(t("play.rest", { side: side.name, points }))),
    h("div", scores(game), recap(game), captions(game)),
  );
}

let calledFor = "";

on("state", ({ game, you, buttons, asks_ready: asksReady }) => {
  const player = !isHost && game && you?.player;
  const asked = buttons.some((one) => one.group === "play" && one.seats.includes(player));
  const due = player && (asked || (asksReady && you.secret) || (game.turn && isPlaying(game, player)));
  const latest = due ? [game.id, ...game.moment].join() : "";
  if (latest && latest !== calledFor) navigator.vibrate?.(YOUR_TURN_MS);
  calledFor = latest;
});
