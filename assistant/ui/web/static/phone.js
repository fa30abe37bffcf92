// A guest's screens: the code, the choice of a name, then that player's own page.

import { captions, colourOf, recap, scores, spotlight } from "./board.js";
import { actions } from "./buttons.js";
import { isReading, secretCards } from "./cards.js";
import { comfort, setComfort } from "./comfort.js";
import { button, entry, problem } from "./controls.js";
import { h } from "./dom.js";
import { hearingPanel } from "./hearing.js";
import { avatar, icon, whistle } from "./icons.js";
import { join, send } from "./link.js";
import { microphonePanel } from "./microphone.js";
import { chart, podium } from "./results.js";
import { page, recall, remember } from "./store.js";
import { tableScreen } from "./table.js";
import { t } from "./words.js";

// Whether the card is on the screen. Null until they choose: shown, unless they hear it.
let showing = null;

export function joinScreen() {
  const take = (typed) => join(typed.replace(/\D/g, "") || typed);
  return h(
    "main.centred",
    { key: "join" },
    whistle(),
    h("h1", { tabindex: -1, "data-home": true }, t("join.title")),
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

export function guestScreen(game) {
  if (page.state.you) return seatScreen(game, page.state.you);
  return recall("watching") ? tableScreen(game) : namesScreen(game);
}

export function changeSeatButton() {
  const leave = () => {
    remember("watching", false);
    send({ type: "sit", player: "" });
    page.dialog = "";
  };
  return button(t("join.leave"), leave, { look: "quiet" });
}

function namesScreen(game) {
  const name = ({ player, available }) => {
    const index = game.sides.findIndex((side) => side.players.includes(player));
    return h(
      "button.name",
      {
        key: player,
        type: "button",
        class: colourOf(index),
        disabled: !available,
        onclick: () => send({ type: "sit", player }),
      },
      avatar(game.sides[index].team, player),
      h("span", player, !available && [" ", h("small", t("join.taken"))]),
    );
  };
  return h(
    "main.centred",
    { key: "names" },
    h("h1", { tabindex: -1, "data-home": true }, t("join.who")),
    h("div.names", page.state.seats.map(name)),
    button(t("join.watch"), () => remember("watching", true), { look: "quiet", picture: "eye" }),
  );
}

function seatScreen(game, { secret }) {
  const shown = showing ?? !comfort.listen;
  const listen = (on) => {
    showing = null;
    setComfort("listen")(on);
  };
  const own = [
    secret &&
      button(
        t(shown ? "card.hide" : comfort.listen ? "hear.as_text" : "card.show"),
        () => (showing = !shown),
        {
          key: "show",
          look: "quiet",
          picture: shown ? "hide" : "eye",
        },
      ),
    (secret || comfort.listen || !game.clock) &&
      button(t("hear.title"), () => listen(!comfort.listen), {
        key: "listen",
        look: "quiet",
        picture: "headphones",
        "aria-pressed": comfort.listen,
      }),
  ];
  const back = !comfort.listen && h("div.card-back", icon("hide"));
  return h(
    "main.seat",
    { key: "seat", class: shown && secret && isReading(game) && "reading" },
    game.over ? podium(game) : spotlight(game),
    secret && h("div.secrets", shown ? secretCards(secret) : back),
    actions({ above: comfort.listen && !game.over && hearingPanel() }),
    !game.over && game.secrets !== "none" && h("div.row.quick", { key: "own" }, own),
    microphonePanel(),
    game.over ? chart(game) : scores(game),
    captions(game),
    recap(game),
  );
}
