// Add and mend the rows of a deck. The referee saves each change, and checks the deck again.

import { announce } from "./announcer.js";
import { button, problem, select } from "./controls.js";
import { h } from "./dom.js";
import { draft } from "./draft.js";
import { redraw } from "./store.js";
import { capital, has, t } from "./words.js";

const ROWS_SHOWN = 30;

// `at` is the rank of the row in the form, or null for a new one. `removed` can be put back.
let editor = null;
let shelf = { about: "", columns: [], files: [] };

async function ask(route, fields = {}) {
  const body = JSON.stringify({ game: draft.game, language: draft.language, ...fields });
  try {
    return await (await fetch(`/decks/${route}`, { method: "POST", body })).json();
  } catch {
    return { error: t("editor.unsent") };
  }
}

/** The names of the game's decks that are kept on this machine. */
export function ownDecks() {
  const about = `${draft.game} ${draft.language}`;
  if (shelf.about !== about) {
    shelf = { about, columns: [], files: [] };
    ask("shelf").then((found) => {
      if (shelf.about === about) Object.assign(shelf, found);
      redraw();
    });
  }
  return shelf.files;
}

/** Bring one of them into the game. */
export async function takeOwn(deck) {
  Object.assign(deck, { reading: true });
  draft.decks.push(deck);
  const { cells, ...found } = await ask("edit", { file: deck.file });
  Object.assign(deck, found, { reading: false });
  redraw();
}

export async function edit(deck) {
  Object.assign(shelf, await ask("shelf"));
  const { cells = [], error, ...found } = deck.id ? await ask("edit", { id: deck.id, file: deck.file }) : {};
  Object.assign(deck, found);
  editor = { deck, cells, at: null, row: {}, search: "", removed: null, error, closed: Boolean(error) };
  startRow();
  redraw();
}

/** A card's rows are typed one after the other, so its number and colour stay. */
function startRow() {
  const lasting = shelf.columns.filter(({ lasts }) => lasts);
  const cells = lasting.map(({ name, options }) => [name, editor.row[name] ?? options[0] ?? ""]);
  Object.assign(editor, { at: null, row: Object.fromEntries(cells) });
}

const focusOn = (selector) => setTimeout(() => document.querySelector(`.editor ${selector}`)?.focus());

async function save(rows, done) {
  const mine = editor;
  if (mine.saving) return;
  const { id = "", file = "", name, version = "" } = mine.deck;
  mine.saving = true;
  const { cells, ...saved } = await ask("edit", { id, file, name, version, rows });
  Object.assign(mine, { saving: false, error: saved.error });
  if (!saved.error) {
    mine.cells = cells;
    Object.assign(mine.deck, saved);
    if (!draft.decks.includes(mine.deck)) draft.decks.push(mine.deck);
    if (!shelf.files.includes(saved.file)) shelf.files.push(saved.file);
    if (editor === mine) done();
  }
  announce(saved.error ?? t("editor.saved", { count: cells.length }));
  redraw();
}

function keepRow(event) {
  event.preventDefault();
  const { cells, at, row } = editor;
  save(cells.toSpliced(at ?? cells.length, 1, row), () => {
    startRow();
    focusOn("input[data-first]");
  });
}

function remove(at) {
  const row = editor.cells[at];
  save(editor.cells.toSpliced(at, 1), () => {
    editor.removed = { at, row };
    if (editor.at === at) startRow();
    else if (editor.at > at) editor.at -= 1;
    focusOn("[data-restore]");
  });
}

function restore() {
  const { at, row } = editor.removed;
  save(editor.cells.toSpliced(at, 0, row), () => {
    editor.removed = null;
    if (editor.at !== null && editor.at >= at) editor.at += 1;
    focusOn("h1");
  });
}

function mend(at) {
  Object.assign(editor, { at, row: { ...editor.cells[at] } });
  focusOn("input[data-first]");
}

function text(label, value, change, attributes = {}) {
  const oninput = ({ target }) => (change(target.value), redraw());
  const input = h("input", { type: "text", autocomplete: "off", value, oninput, ...attributes });
  return h("label.field", h("span", label), input);
}

function field({ name, heading, options }, isFirst) {
  const value = editor.row[name] ?? "";
  const change = (to) => (editor.row[name] = to);
  if (options.length === 0) return text(capital(heading), value, change, { "data-first": isFirst });
  const pairs = [...new Set([...options, value])].map((option) => [option, option || "—"]);
  return select(capital(heading), pairs, value, change);
}

function rowForm() {
  const first = shelf.columns.find(({ required, options }) => required && options.length === 0);
  const adding = editor.at === null;
  return h(
    "form.panel",
    { onsubmit: keepRow },
    h("h2", adding ? t("editor.new_row") : t("editor.row", { number: editor.at + 2 })),
    has(`editor.hint.${draft.game}`) && h("p.hint", t(`editor.hint.${draft.game}`)),
    h(
      "div.fields.wide",
      shelf.columns.map((column) => field(column, column === first)),
    ),
    h(
      "div.row",
      h("button.primary", t(adding ? "editor.add" : "editor.keep")),
      !adding && button(t("editor.cancel"), startRow, { look: "quiet" }),
    ),
  );
}

// Rows are numbered as in a spreadsheet and in the remarks, under the header. The latest come first.
function rowList() {
  const wanted = editor.search.trim().toLowerCase();
  const rows = editor.cells
    .map((row, at) => ({ at, number: at + 2, words: shelf.columns.map(({ name }) => row[name]).filter(Boolean) }))
    .filter(({ number, words }) => `${number}` === wanted || words.join(" ").toLowerCase().includes(wanted))
    .reverse();
  const item = ({ at, number, words }) =>
    h(
      "li",
      { key: at },
      h("span", h("span.hint", `${number}. `), words.join(" · ")),
      button(t("editor.mend", { number }), () => mend(at), { look: "bare quiet", picture: "pen" }),
      button(t("editor.remove", { number }), () => remove(at), { look: "bare quiet", picture: "cross" }),
    );
  return h(
    "section.panel",
    h("h2", t("setup.deck_rows", { count: editor.cells.length })),
    text(t("editor.search"), editor.search, (to) => (editor.search = to)),
    editor.removed && button(t("editor.restore"), restore, { look: "quiet", picture: "undo", "data-restore": true }),
    h("ul.decks", rows.slice(0, ROWS_SHOWN).map(item)),
    rows.length > ROWS_SHOWN && h("p.hint", t("editor.more", { count: rows.length - ROWS_SHOWN })),
  );
}

/** Null unless a deck is being edited. */
export function editorScreen() {
  if (!editor) return null;
  const { deck, error, closed } = editor;
  return h(
    "main.setup.editor",
    { key: "editor" },
    h(
      "div.title",
      h("h1", { tabindex: -1, "data-home": true }, t("editor.title")),
      button(t("editor.done"), () => (editor = null), { look: "primary", picture: "found" }),
    ),
    error && problem("", error, document.documentElement.lang),
    !closed && [
      deck.file
        ? h("p.hint", t("editor.kept_as", deck))
        : text(t("editor.name"), deck.name, (name) => (deck.name = name), { maxlength: 60 }),
      rowForm(),
      deck.remarks.length > 0 &&
        h(
          "section.panel",
          h("h2", t("setup.deck_remarks", { count: deck.remarks.length + deck.more })),
          h(
            "ul.remarks",
            deck.remarks.map((remark) => h("li", remark)),
          ),
        ),
      (editor.cells.length > 0 || editor.removed) && rowList(),
    ],
  );
}
