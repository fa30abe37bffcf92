// The page's one live region. It tells what the referee marks with a tone alone. It is silent while the
// referee speaks, does not repeat the referee unless asked to, and is never given a secret.

import { comfort, textSize } from "./comfort.js";
import { on } from "./link.js";
import { page, redraw } from "./store.js";

const LINES_KEPT = 20;
const TOAST_MS = 8000;
const SAME_MOMENT_MS = 1000;

export const region = document.getElementById("announcer");

let waiting = [];
let lastCaption = null;
let toastTimer = 0;
let toastedAt = 0;

export function announce(text) {
  waiting = [...waiting, text].slice(-LINES_KEPT);
  redraw();
}

/** Show a passing message, and announce it. */
export function toast(text, announced = true) {
  clearTimeout(toastTimer);
  toastedAt = performance.now();
  toastTimer = setTimeout(() => redraw({ toast: "" }), (TOAST_MS * textSize()) / 100);
  redraw({ toast: text });
  if (announced) announce(text);
}

// A passing message is about the moment at which it came.
let stage = "";

on("state", ({ game }) => {
  const latest = `${game?.id} ${game?.moment}`;
  if (latest !== stage && performance.now() - toastedAt > SAME_MOMENT_MS) page.toast = "";
  stage = latest;
});

/** After each redraw. */
export function followCaptions() {
  const game = page.state?.game;
  if (game) {
    const fresh = game.captions.filter(({ number }) => lastCaption !== null && number > lastCaption);
    const unheard = fresh.filter(({ spoken }) => !spoken || !game.speaks || comfort.screenReader);
    waiting.push(...unheard.map(({ text }) => text));
  }
  if (page.state) lastCaption = game?.captions.at(-1)?.number ?? 0;
  if (page.link === "open" && game?.speaks && game.speaking) return;
  for (const text of waiting.splice(0).slice(-LINES_KEPT)) {
    region.append(Object.assign(document.createElement("p"), { textContent: text }));
  }
  while (region.childElementCount > LINES_KEPT) region.firstElementChild.remove();
}
