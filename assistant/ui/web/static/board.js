// What everybody may see of a game: the prompt, the scores, the captions and the recap.

import { combining, gameButton } from "./buttons.js";
import { levelBadge } from "./cards.js";
import { h } from "./dom.js";
import { gameInPlay } from "./games.js";
import { clockFace } from "./gauges.js";
import { avatar, icon, whistle } from "./icons.js";
import { page } from "./store.js";
import { list, t, unbroken, word } from "./words.js";

const COLOURS = 8;
const LONG_PROMPT = 70;
const LONG_CAPTION = 110;
const OUTCOME_ICONS = {
  won: "found",
  stolen: "bolt",
  passed: "pass",
  foul: "foul",
  missed: "cross",
  unfinished: "clock",
};

export const colourOf = (index) => `colour-${index % COLOURS}`;

/** The clock, or else whose turn it is, beside what is being asked. */
export function spotlight(game, moment) {
  const index = game.sides.findIndex((side) => side.playing);
  const side = game.sides[index];
  const picture = side?.team || (side && game.player) ? avatar(side.team, game.player) : gameInPlay().emblem();
  // The turn and the challenge have places of their own, so the heading leaves them out.
  const stage = (key) => t(`play.${key}.${game.game}`, game);
  const told = [stage("stage_of"), stage("stage")].find((text) => game.prompt.startsWith(`${text}. `));
  const prompt =
    game.prompt
      .slice(told ? told.length + 2 : 0)
      .replace(game.challenge, "")
      .trim() || game.prompt;
  return h(
    "section.spotlight",
    { key: "spotlight" },
    clockFace() ?? h("div.portrait", { class: side && colourOf(index) }, picture),
    h(
      "div.prompt",
      h(
        "p.badges",
        h("span.badge", stage(game.stages ? "stage_of" : "stage")),
        game.level && levelBadge(game.level),
      ),
      h("h1", { class: prompt.length > LONG_PROMPT && "long" }, unbroken(prompt)),
      game.tie_break && h("p.challenge", icon("crown"), t(`play.tie_break.${game.game}`)),
      moment,
      game.challenge &&
        h(
          "p.challenge",
          icon("bolt"),
          h("span", h("strong", t("play.challenge")), " ", unbroken(game.challenge)),
        ),
    ),
  );
}

export function scores(game) {
  const row = (side, index) =>
    h(
      "li.side",
      { key: side.name, class: `${colourOf(index)} ${side.playing ? "playing" : ""}` },
      avatar(side.team, side.name),
      h(
        "div.who",
        h("strong", side.name),
        " ",
        side.team > 0 && h("span.members", side.players.join(", ")),
        " ",
        side.playing && game.sides.length > 1 && h("span.badge", icon("start"), t("play.playing")),
      ),
      " ",
      h("span.score", { key: side.score, "aria-hidden": true }, side.score),
      h("span.unseen", word("unit.point", { count: side.score })),
    );
  return h(
    "section.scores",
    { key: "scores", class: game.sides.length > 3 && "many" },
    h("h2.unseen", t("play.scores")),
    h("ul", game.sides.map(row)),
  );
}

/** It is no live region: announcer.js decides what a screen reader hears. */
export function captions(game) {
  const latest = game.captions.slice(-2);
  const line = ({ number, text }) =>
    h("p", { key: number, class: text.length > LONG_CAPTION && "long" }, unbroken(text));
  return h(
    "section.captions",
    { key: "captions" },
    h("h2.unseen", t("play.captions")),
    whistle(),
    h("div.latest", latest.map(line)),
    game.captions.length > 2 &&
      h("details", h("summary", t("play.history")), game.captions.slice(0, -2).reverse().map(line)),
  );
}

export function recap(game) {
  if (!game.recap.length) return null;
  return h(
    "section.recap",
    { key: "recap" },
    h("h2", t("play.recap")),
    h(
      "ul",
      game.recap.map((item) => recapItem(item, game)),
    ),
  );
}

const pawn = (level, challenge) =>
  h(
    "p.pawn",
    h("span", t("play.sets_next")),
    h("span.badge.level", { class: level }, icon("pawn"), word(`level.${level}`)),
    challenge && h("span.badge", icon("bolt"), t("play.with_challenge")),
  );

function recapItem(item, game) {
  const corrections = page.state.buttons.filter((one) => one.corrects === item.number);
  const buttons = combining(corrections, (one) => gameButton(one, { look: "small" }));
  const title = t(`play.item.${game.game}`, item);
  return h(
    "li.card.ruled",
    { key: `${item.player} ${item.number}` },
    h(
      "div.verdict",
      h("h3", title),
      h(
        "span.badge",
        { class: item.outcome },
        icon(OUTCOME_ICONS[item.outcome]),
        word(`outcome.${item.outcome}`),
      ),
    ),
    item.lines.map(gameInPlay().recapLine),
    item.sets_next && pawn(...item.sets_next),
    item.finders.length > 0 && h("p.hint", t("play.found_by", { players: list(item.finders) })),
    corrections.length > 1 ? h("details", h("summary", t("play.correct")), h("div.row", buttons)) : buttons,
  );
}
