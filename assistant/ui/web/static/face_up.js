// Whether a phone's secret is face up. It comes face down, and turns back once the phone is left alone.

import { isReading } from "./cards.js";
import { comfort, textSize } from "./comfort.js";
import { on } from "./link.js";
import { isHost, page, redraw } from "./store.js";

// At normal size. Larger text takes as much longer to read.
const IDLE_MS = 10_000;

// Null until it is turned, by hand or by itself.
let up = null;
let moment = "";
let looked = false;
let reading = false;
let touchedAt = -Infinity;

/** `height` is the card's when it was last up, so that the buttons stay where they are when it turns. */
export const face = { height: 0 };

export const isUp = () => up ?? (comfort.keepShown && !comfort.listen);

export function turn(to) {
  face.height = (to === false && document.querySelector(".secrets .card")?.parentNode.offsetHeight) || 0;
  up = to;
  looked ||= Boolean(to);
  redraw();
}

const isIdle = () => Date.now() - touchedAt > (IDLE_MS * textSize()) / 100;

on("state", ({ game }) => {
  const latest = game ? [game.id, ...game.moment].join() : "";
  if (latest !== moment) [moment, up, looked, face.height] = [latest, null, false, 0];
  const begins = game && isReading(game) && !reading;
  reading = Boolean(game && isReading(game));
  // The clock must not run for a reader who has the phone in hand and cannot see the card.
  if (begins && !comfort.listen && (looked || !isIdle())) up = true;
});

for (const type of ["pointerdown", "keydown", "wheel", "touchmove"]) {
  addEventListener(type, () => (touchedAt = Date.now()), { capture: true, passive: true });
}

setInterval(() => {
  // A reader's hands are still while they read. A screen reader's gestures do not reach the page.
  const inUse = reading && page.state?.game?.clock?.running;
  const exempt = isHost || comfort.keepShown || comfort.listen || comfort.screenReader;
  if (up && !inUse && !exempt && isIdle()) turn(false);
}, 1000);

document.addEventListener("visibilitychange", () => document.hidden && up && !comfort.keepShown && turn(false));
