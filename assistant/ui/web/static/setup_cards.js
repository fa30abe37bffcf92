// The set-up's choice of cards, and the decks that people bring.

import { announce } from "./announcer.js";
import { button, checkbox, problem, tiles } from "./controls.js";
import { edit, ownDecks, takeOwn } from "./deck_editor.js";
import { h } from "./dom.js";
import { canMix, cards, decksInPlay, draft, modeRules } from "./draft.js";
import { icon } from "./icons.js";
import { redraw } from "./store.js";
import { t } from "./words.js";

const LARGEST_DECK = 20 * 2 ** 20;

export function cardsPanel() {
  const sources = ["screens", "printed", "box"].map((source) => [
    source,
    h("span", t(`setup.source.${source}`)),
  ]);
  const onchange = ({ target }) => {
    [...target.files].forEach(upload);
    target.value = "";
  };
  const file = h("input", {
    type: "file",
    multiple: true,
    accept: ".csv,.tsv,.txt,.xlsx,.ods,.xls",
    "aria-describedby": "deck-hint",
    onchange,
  });
  return h(
    "section.panel",
    h("h2", t("setup.cards")),
    modeRules().secrets !== "none" && [
      tiles("cards", t("setup.cards"), sources, cards(), (source) => (draft.cards = source), {
        unseen: true,
        look: "slim",
      }),
      h("p.hint", t(`setup.source_hint.${cards()}`)),
    ],
    draft.decks.length > 0 && h("ul.decks", draft.decks.map(deckRow)),
    canMix() && checkbox(t("editor.mix"), Boolean(draft.mixed), (mixed) => (draft.mixed = mixed), "mix"),
    h("div.row", h("label.file", file, icon("plus"), h("span", t("setup.add_deck"))), ownButtons()),
    h(
      "p.hint",
      { id: "deck-hint" },
      t("setup.deck_hint"),
      " ",
      cards() !== "box" && decksInPlay().length === 0 && t("setup.built_in"),
    ),
  );
}

const newDeck = (name, more) => ({
  key: 1 + Math.max(0, ...draft.decks.map(({ key }) => key)),
  name,
  remarks: [],
  ...more,
});

function ownButtons() {
  const take = (name) => () => takeOwn(newDeck(name, { file: name }));
  return [
    button(t("editor.write"), () => edit(newDeck(t("editor.untitled"))), { look: "quiet", picture: "pen" }),
    ownDecks()
      .filter((name) => !draft.decks.some(({ file }) => file === name))
      .map((name) => button(t("editor.take", { name }), take(name), { key: name, look: "quiet", picture: "plus" })),
  ];
}

async function upload(file) {
  const deck = newDeck(file.name, { reading: true });
  draft.decks.push(deck);
  redraw();
  const query = new URLSearchParams({ name: file.name, game: draft.game, language: draft.language });
  try {
    if (file.size > LARGEST_DECK) throw new RangeError();
    Object.assign(deck, await (await fetch(`/decks?${query}`, { method: "POST", body: file })).json());
  } catch {
    deck.unsent = true;
  }
  deck.reading = false;
  announce(`${deck.name}. ${trouble(deck) || t("setup.deck_rows", { count: deck.rows })}`);
}

function trouble(deck) {
  if (deck.reading) return "";
  if (deck.unsent) return t("setup.deck_too_big");
  if (!deck.playable) return t("setup.deck_unplayable");
  return deck.game === draft.game ? "" : t("setup.deck_other_game", { game: t(`game.${deck.game}`) });
}

function deckRow(deck) {
  const label = t("setup.remove", deck);
  const remove = () => {
    draft.decks = draft.decks.filter((other) => other !== deck);
    document.querySelector(".file input").focus();
  };
  const size = deck.reading
    ? t("setup.deck_reading")
    : deck.playable && t("setup.deck_rows", { count: deck.rows });
  return h(
    "li",
    { key: deck.key },
    h("span", h("strong", deck.name), " ", h("span.hint", size)),
    deck.id &&
      deck.game === draft.game &&
      button(t("editor.edit", deck), () => edit(deck), { look: "bare quiet", picture: "pen" }),
    button(label, remove, { look: "bare quiet", picture: "cross", title: label }),
    trouble(deck) && problem(trouble(deck), deck.error, document.documentElement.lang),
    deck.remarks.length > 0 &&
      h(
        "details",
        { open: !deck.playable || deck.faulty },
        h("summary", t("setup.deck_remarks", { count: deck.remarks.length + deck.more })),
        h(
          "ul.remarks",
          deck.remarks.map((remark) => h("li", remark)),
          deck.more > 0 && h("li", "…"),
        ),
      ),
  );
}
