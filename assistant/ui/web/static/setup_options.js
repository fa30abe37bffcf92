// The set-up's options: only those that mean something in the chosen mode.

import { checkbox, number, select } from "./controls.js";
import { h } from "./dom.js";
import { draft, mode, regroup, rule } from "./draft.js";
import { page } from "./store.js";
import { t } from "./words.js";

const set = (name) => (value) => (draft.rules[name] = value);
const label = (name) => t(`rule.${name}`);
const count = (name, max = 1000) => number(label(name), rule(name), set(name), { key: name, max });
const seconds = (name) => count(name, 3600);
const flag = (name, change = set(name)) => checkbox(label(name), Boolean(rule(name)), change, name);
const among = (name, values) =>
  select(
    label(name),
    values.map((value) => [value, t(`value.${value}`)]),
    rule(name),
    set(name),
    { key: name },
  );

function konito() {
  const readers = [["", t("setup.by_lot")], ...draft.players.map(({ name }) => [name, name])];
  const chosen = readers.find(([name]) => name === rule("konito.first_reader"))?.[0] ?? "";
  const reader = select(label("konito.first_reader"), readers, chosen, set("konito.first_reader"));
  const goal = rule("konito.ending") === "red" ? "konito.red_faces_to_stop" : "konito.faces_to_win";
  const inTeams = (on) => {
    draft.rules["konito.quiz_teams"] = on;
    regroup();
  };
  const [fields, flags] = {
    teams: [[among("konito.ending", ["faces", "red"]), count(goal), reader], [flag("konito.challenges")]],
    coop: [[count("konito.coop_turns"), count("konito.coop_faces_to_win"), reader], []],
    board: [[reader], [flag("konito.challenges")]],
    quiz: [[count("konito.quiz_turns_each")], [flag("konito.quiz_teams", inTeams)]],
  }[mode()];
  return [
    [seconds("konito.turn_seconds"), fields],
    [flags, mode() !== "quiz" && flag("spoken_clues_only")],
  ];
}

function watzit() {
  const draws = !rule("watzit.describe");
  const bonus = (on) =>
    set("watzit.finisher_points")(on ? page.state.setup_page.rules["watzit.finisher_points"] || 1 : 0);
  return [
    [
      count("watzit.rounds", 3),
      draws && seconds("watzit.drawing_seconds"),
      seconds("watzit.guessing_seconds"),
    ],
    [flag("watzit.describe"), draws && mode() !== "coop" && flag("watzit.finisher_points", bonus)],
  ];
}

export function optionsPanel() {
  const [fields, flags] = draft.game === "konito" ? konito() : watzit();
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
