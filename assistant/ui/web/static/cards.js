// A secret, as its owner sees it.

import { cursor } from "./cursor.js";
import { h } from "./dom.js";
import { gameInPlay } from "./games.js";
import { page } from "./store.js";
import { word } from "./words.js";

const PIPS = { easy: 1, medium: 2, hard: 3 };
const IN_SIGHT = 0.85; // Below this part of the screen, buttons may cover it.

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

let scrolledTo = "";
let toasted = false;

/** After each redraw: with large text, the line to read, or the thing to do, may be off the screen. */
export function followCard() {
  const line = document.querySelector("[data-to-read]");
  const place = line ? `${line.dataset.toRead} ${cursor.place} ${page.state.game?.moment}` : "";
  // The card comes back into view once a message has gone.
  if (place && (place !== scrolledTo || (toasted && !page.toast))) {
    const { top, bottom } = line.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight * IN_SIGHT) line.scrollIntoView();
  }
  [scrolledTo, toasted] = [place, Boolean(page.toast)];
}
