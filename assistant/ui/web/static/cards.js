// A secret, as its owner sees it.

import { h } from "./dom.js";
import { gameInPlay } from "./games.js";
import { word } from "./words.js";

const PIPS = { easy: 1, medium: 2, hard: 3 };

export const levelBadge = (level) =>
  h(
    "span.badge.level",
    { class: level },
    h(
      "span.pips",
      { "aria-hidden": true },
      Array.from({ length: PIPS[level] }, () => h("span")),
    ),
    word(`level.${level}`),
  );

export const secretCards = (secret) => secret.cards.map(gameInPlay().secretCard);

export const isReading = (game) => game.secrets === "reader" && game.phase === "turn";
