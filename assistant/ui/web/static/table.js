// The screen that the whole table looks at.

import { captions, recap, scores, spotlight } from "./board.js";
import { actions } from "./buttons.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { invitationCard } from "./invitation.js";
import { send } from "./link.js";
import { peekButton } from "./peek.js";
import { chart, podium } from "./results.js";
import { isHost, page } from "./store.js";
import { t } from "./words.js";

export const newGameButton = (look) =>
  page.state.offers_more &&
  button(t("play.new"), () => send({ type: "new" }), { key: "new", look, picture: "plus" });

export function tableScreen(game) {
  const { invitation, seats, offers_more: offersMore } = page.state;
  const invites = invitation && !game.clock && seats.some((seat) => seat.available);
  const again = button(t("play.again"), () => send({ type: "again" }), {
    look: "primary",
    picture: "repeat",
  });
  const stage = game.over
    ? [podium(game), actions({ small: offersMore && [again, newGameButton("reply")] })]
    : [spotlight(game), actions(isHost ? peekButton(game) : {})];
  const side = game.over
    ? chart(game)
    : [scores(game), invites && h("div.panel.invites", invitationCard(invitation))];
  return h(
    "main.table",
    { key: "table", class: game.over ? "over" : game.recap.length > 0 && "recapping" },
    h("div.stage", stage, !game.over && recap(game)),
    h("div.wing", side),
    captions(game),
    game.over && recap(game),
  );
}
