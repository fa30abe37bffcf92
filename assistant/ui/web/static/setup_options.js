// The set-up's options: only those that mean something in the chosen mode.

import { checkbox, number, select } from "./controls.js";
import { h } from "./dom.js";
import { draft, rule } from "./draft.js";
import { games } from "./games.js";
import { t } from "./words.js";

export const set = (name) => (value) => (draft.rules[name] = value);
export const label = (name) => t(`rule.${name}`);
export const count = (name, max = 1000) => number(label(name), rule(name), set(name), { key: name, max });
export const seconds = (name) => count(name, 3600);
export const flag = (name, change = set(name)) => checkbox(label(name), Boolean(rule(name)), change, name);
export const among = (name, values) =>
  select(
    label(name),
    values.map((value) => [value, t(`value.${value}`)]),
    rule(name),
    set(name),
    { key: name },
  );

export function optionsPanel() {
  const [fields, flags] = games[draft.game].options();
  return h(
    "details.panel.options",
    h("summary", h("h2", t("setup.options"))),
    h(
      "div.fields",
      fields,
      number(t("setup.turns"), draft.turns, (turns) => (draft.turns = turns), { key: "turns", max: 1000 }),
      among("verbosity", ["brief", "normal", "detailed"]),
    ),
    h("div", flags),
  );
}
