// The big moments: a find, a card won or a sign revealed takes the prompt's place for a few seconds.
// It is decoration. The captions hold the same words, and the clock and the buttons stay where they are.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { on } from "./link.js";
import { redraw } from "./store.js";
import { unbroken } from "./words.js";

// By the caption's kind. Of several that come together, the last here is shown.
const MOMENTS = {
  practice_found: { picture: "found", ms: 1200 },
  found: { picture: "found", ms: 1500 },
  point: { picture: "crown", ms: 2000 },
  reveal: { picture: "eye", ms: 5000 },
};
const rank = ({ kind }) => Object.keys(MOMENTS).indexOf(kind);

let seen = null;
let shown = null;
let timer = 0;

function show(caption) {
  shown = caption;
  clearTimeout(timer);
  if (caption) timer = setTimeout(() => show(null), MOMENTS[caption.kind].ms);
  redraw();
}

on("state", ({ game }) => {
  const fresh = game?.captions.filter(({ number }) => seen !== null && number > seen) ?? [];
  seen = game?.captions.at(-1)?.number ?? 0;
  const best = fresh.findLast((one) => rank(one) === Math.max(0, ...fresh.map(rank)));
  // Whatever needs an answer, or takes a ruling back, must be seen at once.
  const asks = ["undone", "turn_started", "ask_finder", "review"];
  if (fresh.some(({ kind }) => asks.includes(kind))) show(null);
  else if (best) show(best);
});

export const moment = () =>
  shown &&
  h(
    "div.moment",
    { key: shown.number, class: shown.kind, "aria-hidden": true },
    icon(MOMENTS[shown.kind].picture),
    h("p", unbroken(shown.text)),
  );
