// The clock and the microphone's level, which move between two of the referee's messages.

import { h } from "./dom.js";
import { on } from "./link.js";
import { page, redraw } from "./store.js";
import { t } from "./words.js";

const URGENT_SECONDS = 10;
const QUIETEST_DECIBELS = -55;
const SPEECH_LEVEL = 0.05;

let clock = null;
let readAt = 0;
let shown = null;
let loudness = 0;

export const heard = { speech: false };

function setClock(latest) {
  [clock, readAt] = [latest, performance.now()];
}

function secondsLeft() {
  const spent = clock.running && page.link === "open" ? (performance.now() - readAt) / 1000 : 0;
  return Math.ceil(Math.max(0, clock.left - spent));
}

export function clockFace() {
  const given = page.state.game.clock;
  if (!given || !clock) return null;
  shown = secondsLeft();
  return h(
    "div.clock",
    {
      key: "clock",
      role: "timer",
      class: given.paused ? "paused" : shown <= URGENT_SECONDS && "urgent",
      style: { "--left": shown / clock.total },
    },
    h(
      "svg",
      { viewBox: "0 0 100 100", "aria-hidden": true },
      h("circle.track", { cx: 50, cy: 50, r: 45 }),
      h("circle.hand", { cx: 50, cy: 50, r: 45, pathLength: 1 }),
    ),
    h("span.seconds", shown),
    " ",
    given.paused ? h("span.unit.paused", t("play.paused")) : h("span.unit", t("play.seconds")),
  );
}

export function levelMeter(label) {
  const role = label
    ? { role: "meter", "aria-label": label, "aria-valuenow": loudness }
    : { "aria-hidden": true };
  return h("span.meter", role, h("span"));
}

export function showLevel(level) {
  const decibels = Math.max(QUIETEST_DECIBELS, 20 * Math.log10(level || 1e-9));
  const before = loudness;
  loudness = Math.round(20 * (1 - decibels / QUIETEST_DECIBELS)) * 5;
  for (const meter of loudness === before ? [] : document.querySelectorAll(".meter")) {
    meter.style.setProperty("--level", loudness / 100);
    if (meter.hasAttribute("aria-valuenow")) meter.setAttribute("aria-valuenow", loudness);
  }
  if (level > SPEECH_LEVEL && !heard.speech) {
    heard.speech = true;
    redraw();
  }
}

on("state", ({ game }) => setClock(game?.clock ?? null));

on("pulse", (pulse) => {
  setClock(pulse.clock);
  if (pulse.level !== undefined) showLevel(pulse.level);
});

setInterval(() => clock && page.state?.game?.clock && secondsLeft() !== shown && redraw(), 100);
