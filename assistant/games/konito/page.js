// Konito's parts of the table page and of the phones. games.js says what each is for.

import { levelBadge } from "/static/cards.js";
import { select } from "/static/controls.js";
import { cursor } from "/static/cursor.js";
import { h } from "/static/dom.js";
import { draft, mode, regroup, rule } from "/static/draft.js";
import { disc, icon, shape, svg } from "/static/icons.js";
import { among, count, flag, label, seconds, set } from "/static/setup_options.js";
import { redraw } from "/static/store.js";
import { t, word } from "/static/words.js";

const opening = (line) => `${line.opening.replace(/[\s,.…:;]+$/, "")}…`;

export const buttons = { call: { look: "reply call" } };

export const emblem = () =>
  svg(
    "picture emblem",
    48,
    shape("bubble", "M11 5h26a9 9 0 0 1 9 9v13a9 9 0 0 1-9 9H22L10 45v-9a9 9 0 0 1-8-9V14a9 9 0 0 1 9-9z"),
    [13, 24, 35].map((x) => disc("dark", x, 21, 3.5)),
  );

export function options() {
  const readers = [["", t("setup.by_lot")], ...draft.players.map(({ name }) => [name, name])];
  const chosen = readers.find(([name]) => name === rule("konito.first_reader"))?.[0] ?? "";
  const reader = select(label("konito.first_reader"), readers, chosen, set("konito.first_reader"));
  const goal = rule("konito.ending") === "red" ? "konito.red_faces_to_stop" : "konito.faces_to_win";
  const inTeams = (on) => {
    draft.rules["konito.quiz_teams"] = on;
    regroup();
  };
  const teams = select(
    label("konito.team_count"),
    [2, 3, 4].map((number) => [number, String(number)]),
    rule("konito.team_count"),
    (number) => {
      draft.rules["konito.team_count"] = number;
      regroup();
    },
  );
  const [fields, flags] = {
    teams: [[teams, among("konito.ending", ["faces", "red"]), count(goal), reader], [flag("konito.challenges")]],
    coop: [[count("konito.coop_turns"), count("konito.coop_faces_to_win"), reader], []],
    board: [[teams, reader], [flag("konito.challenges")]],
    quiz: [
      [rule("konito.quiz_teams") && teams, count("konito.quiz_turns_each")],
      [flag("konito.quiz_teams", inTeams)],
    ],
  }[mode()];
  return [
    [seconds("konito.turn_seconds"), fields],
    [flags, mode() !== "quiz" && flag("spoken_clues_only")],
  ];
}

/** The first reader may have left the list since they were chosen. */
export function ordered(rules) {
  const reader = rule("konito.first_reader");
  return { ...rules, "konito.first_reader": draft.players.some(({ name }) => name === reader) ? reader : "" };
}

export function secretCard(card) {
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
    if (!line.how) cursor.moveTo(index);
    redraw();
  };
  return h(
    "li",
    {
      class: line.how ? "found" : current && "current",
      "aria-current": current || null,
      "data-to-read": (current && !line.how) || null,
      onclick: choose,
    },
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

export function recapLine(line) {
  const how = line.how ? word(`how.${line.how}`) : t("play.not_found");
  return h(
    "p.line",
    icon(line.how ? "found" : "cross"),
    h(
      "span",
      opening(line),
      " ",
      h("strong", line.answer),
      " ",
      h("em", { class: line.how !== "assumed" && "unseen" }, `(${how})`),
    ),
  );
}
