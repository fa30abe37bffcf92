// The screen that the whole table looks at.

import { captions, recap, scores, spotlight } from "./board.js";
import { actions } from "./buttons.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { invitationCard } from "./invitation.js";
import { send } from "./link.js";
import { moment } from "./moments.js";
import { peekButton } from "./peek.js";
import { awards, chart, podium } from "./results.js";
import { requests, roster } from "./roster.js";
import { isHost, page } from "./store.js";
import { t } from "./words.js";

// At the end they come where the last turn's buttons were, and wait as long as the game's own.
function nextGameButton(type, look, picture) {
  const settling = page.state.game.over && page.state.buttons.some((one) => !one.settled);
  const attributes = { key: type, look, picture, "aria-disabled": settling || null };
  return page.state.offers_more && button(t(`play.${type}`), () => settling || send({ type }), attributes);
}

export const newGameButton = (look) => nextGameButton("new", look, "plus");

export function tableScreen(game) {
  const { invitation, seats, offers_more: offersMore } = page.state;
  const invites = invitation && !game.clock && !page.state.requests?.length && seats.some((seat) => seat.available);
  const again = nextGameButton("again", "primary", "repeat");
  const stage = game.over
    ? [podium(game), actions({ small: offersMore && [again, newGameButton("reply")] })]
    : [spotlight(game, moment()), actions(isHost ? peekButton(game) : {})];
  const side = game.over
    ? [awards(game), chart(game)]
    : [scores(game), roster(), invites && h("div.panel.invites", invitationCard(invitation))];
  return h(
    "main.table",
    { key: "table", class: game.over ? "over" : game.recap.length > 0 && "recapping" },
    h("div.stage", stage, !game.over && recap(game)),
    h("div.wing", requests(), side),
    captions(game),
    game.over && recap(game),
  );
}
