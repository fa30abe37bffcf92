// The unfinished games, above the set-up: each can be resumed or discarded.

import { announce } from "./announcer.js";
import { button, problem } from "./controls.js";
import { h } from "./dom.js";
import { draft } from "./draft.js";
import { on, send } from "./link.js";
import { t, unbroken } from "./words.js";

let doomed = null; // The number of the game whose discarding awaits a second press.
let discarded = null;

on("state", ({ setup_page: setupPage }) => {
  if (!setupPage) doomed = discarded = null;
  if (discarded === null || setupPage.saved.some(({ number }) => number === discarded)) return;
  discarded = null;
  announce(t("saved.discarded"));
});

export function savedPanel([latest, ...others]) {
  return h(
    "section.panel.saved",
    h("h2", t("saved.title", { count: others.length + 1 })),
    h("ul", savedRow(latest)),
    others.length > 0 &&
      h("details", h("summary", t("saved.others", { count: others.length })), h("ul", others.map(savedRow))),
  );
}

function savedRow({ number, words, fault }) {
  const [title, details] = words[draft.language].map(unbroken);
  const id = `saved-${number}`;
  const about = { "aria-describedby": id };
  const asking = doomed === number;
  const discard = () => {
    [doomed, discarded] = [null, number];
    send({ type: "discard", number });
  };
  const toggle = () => {
    doomed = asking ? null : number;
    if (!asking) announce(t("saved.sure"));
  };
  // "Keep it" takes the place of "Discard", so that a double press deletes nothing.
  return h(
    "li",
    { key: number },
    h("p", { id }, h("strong", title), " ", h("span.hint", details)),
    asking
      ? button(t("saved.for_good"), discard, { key: "for-good", picture: "cross", ...about })
      : !fault &&
          button(t("setup.resume"), () => send({ type: "resume", number }), {
            look: "reply",
            picture: "start",
            ...about,
          }),
    button(t(asking ? "saved.keep" : "saved.discard"), toggle, { look: "quiet", ...about }),
    fault && problem("", fault),
  );
}
