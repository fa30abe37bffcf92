// The catalogue's wording, in the language of the game.

import { redraw } from "./store.js";

const catalogues = new Map();
let entries = null;
let language = "";

/** Returns whether there are words to draw with. Those of another language do until these arrive. */
export function speak(wanted) {
  if (!catalogues.has(wanted)) {
    catalogues.set(wanted, null);
    fetch(`/words/${wanted}`)
      .then((response) => response.json())
      .then((loaded) => {
        catalogues.set(wanted, loaded);
        redraw();
      })
      .catch(() => catalogues.delete(wanted));
  }
  if (catalogues.get(wanted)) {
    [entries, language] = [catalogues.get(wanted), wanted];
    if (document.documentElement.lang !== wanted) document.documentElement.lang = wanted;
  }
  return entries !== null;
}

/** The codes of the languages that can be played in. */
export const languageCodes = () =>
  Object.keys(entries).flatMap((key) => key.match(/^table\.language\.(.+)/)?.[1] ?? []);

export const has = (key) => `table.${key}` in entries;

/** A text of the catalogue's `table` section. */
export const t = (key, values) => word(`table.${key}`, values);

export function word(key, values = {}) {
  let entry = entries?.[key];
  if (entry === undefined) throw new Error(`No wording for ${key}`);
  if (typeof entry === "object") {
    entry = new Intl.PluralRules(language).select(values.count) === "one" ? entry.one : entry.other;
  }
  return unbroken(entry).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function list(items) {
  if (items.length < 2) return items.join("");
  return word("list.and", { first: items.slice(0, -1).join(", "), last: items.at(-1) });
}

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** French puts a space before some marks, and a line must not end there. */
export const unbroken = (text) => text.replace(/ (?=[!?:;»])|(«) /g, "$1\u00a0");
