// A secret, as its owner sees it.

import { cursor } from "./cursor.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { redraw } from "./store.js";
import { list, t, word } from "./words.js";

const PIPS = { easy: 1, medium: 2, hard: 3 };
const IN_SIGHT = 0.85; // Below this part of the screen, buttons may cover it.

const stretches = (text) => text.split(/\*\*(.+?)\*\*/);

/** A prohibition, with its `**bold**` words in bold. */
export const marked = (text) => stretches(text).map((part, index) => (index % 2 ? h("strong", part) : part));

export const opening = (line) => `${line.opening.replace(/[\s,.…:;]+$/, "")}…`;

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

export const secretCards = (secret) =>
  secret.cards.map((card) => (card.level ? face(card) : prohibition(card)));

let scrolledTo = "";

/** After each redraw: with large text, the line to read may be off the screen. */
export function followCard() {
  const line = document.querySelector(".face .current, .sign .prohibition");
  const place = line ? cursor.place : "";
  if (place && place !== scrolledTo) {
    const { top, bottom } = line.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight * IN_SIGHT) line.scrollIntoView();
  }
  scrolledTo = place;
}

function face(card) {
  return h(
    "section.card.face",
    { key: "face", class: card.level },
    h("div.band", h("h2", t(`card.${card.kind}`)), levelBadge(card.level)),
    h(
      "ol",
      card.lines.map((line, index) => expression(line, index, card.kind === "face")),
    ),
  );
}

// A tap on an expression makes it the one that "found" is about. The arrows do the same from a keyboard.
function expression(line, index, inPlay) {
  const current = inPlay && index === cursor.index;
  const mark = line.how ? icon("found") : current ? icon("start") : index + 1;
  const state = line.how ? t("card.found") : current ? t("card.now") : "";
  const choose = () => {
    if (!line.how) cursor.index = index;
    redraw();
  };
  return h(
    "li",
    { class: line.how ? "found" : current && "current", "aria-current": current || null, onclick: choose },
    h("span.mark", { "aria-hidden": true }, mark),
    h(
      "p",
      state && h("span.unseen", `${state}. `),
      h("span.opening", opening(line)),
      h("span.unseen", ` ${t("card.answer")}`),
      " ",
      h("strong", line.answer),
    ),
  );
}

function prohibition(card) {
  const now = card.lines.find((line) => line.current) ?? card.lines[0];
  const later = card.lines.filter((line) => line !== now);
  const required = stretches(now.answer).filter((_, index) => index % 2);
  return h(
    "section.card.sign",
    { key: card.kind === "redraw" ? "redraw" : "sign" },
    h("div.band", h("h2", t(`card.${card.kind}`))),
    h("p.prohibition", t("card.forbidden"), " ", marked(now.answer)),
    h("p.required", t("card.required", { words: list(required) })),
    later.length > 0 &&
      h(
        "details",
        h("summary", t("card.later")),
        h(
          "ul",
          later.map((line) => h("li", marked(line.answer))),
        ),
      ),
  );
}
