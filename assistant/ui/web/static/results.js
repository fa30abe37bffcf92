// The end of a game: the podium, the awards, and a chart of the scores.

import { colourOf } from "./board.js";
import { h } from "./dom.js";
import { avatar, icon } from "./icons.js";
import { t, unbroken, word } from "./words.js";

const STEPS = 3;
const CONFETTI = 28;
const CHART = { width: 440, height: 220, left: 34, right: 16, top: 14, bottom: 28 };
// Each line has its own dashes and its own marker, so that its colour is never needed.
const DASHES = ["none", "12 7", "1 8", "14 7 1 7"];
const MARKERS = [
  "m-5 0a5 5 0 1 0 10 0 5 5 0 1 0-10 0",
  "m-5-5h10v10h-10z",
  "m0-7 7 12h-14z",
  "m0-7 7 7-7 7-7-7z",
  "m0 7 7-12h-14z",
  "m-2-7h4v5h5v4h-5v5h-4v-5h-5v-4h5z",
  "m-6-6 12 12v-12l-12 12z",
  "m7 0-12 7v-14z",
];

export function podium(game) {
  // A tie-break gives no points, so its winner may have no more than the next.
  const ahead = (one, other) => one.winner - other.winner || one.score - other.score;
  const ranked = game.sides
    .map((side, index) => ({
      ...side,
      index,
      rank: 1 + game.sides.filter((other) => ahead(other, side) > 0).length,
    }))
    .sort((one, other) => one.rank - other.rank);
  const step = (side) =>
    h(
      "li",
      { class: `${colourOf(side.index)} rank-${side.rank}` },
      crowned(side) && h("span.crown", icon("crown"), h("span.unseen", t("end.winner"))),
      avatar(side.team, side.name),
      h("strong", side.name),
      h("div.step", ranked.length > 1 && medal(side), points(side)),
    );
  const other = (side) => h("li", `${side.rank}. `, h("strong", side.name), " ", points(side));
  return h(
    "section.podium",
    { key: "podium" },
    game.sides.some(crowned) && confetti(),
    h("h1", unbroken(game.prompt)),
    game.tie_break && h("p", t("end.tie_break")),
    h("ol.steps", { "aria-label": t("end.title") }, ranked.slice(0, STEPS).map(step)),
    ranked.length > STEPS && h("ul.others", ranked.slice(STEPS).map(other)),
  );
}

export const awards = (game) =>
  game.awards.length > 0 &&
  h(
    "section.panel",
    { key: "awards" },
    h("h2", t("end.awards")),
    h(
      "ul.awards",
      game.awards.map((text) => h("li", icon("crown"), h("span", unbroken(text)))),
    ),
  );

const crowned = (side) => side.winner && side.score > 0;

const medal = (side) => [
  h("span.rank", { "aria-hidden": true }, side.rank),
  h("span.unseen", t("end.rank", side)),
];

const points = (side) => h("span.points", word("unit.point", { count: side.score }));

function confetti() {
  const piece = (_, index) =>
    h("span", {
      class: colourOf(index),
      style: { "--across": (index * 37) % 97, "--wait": (index * 13) % 10 },
    });
  return h("div.confetti", { "aria-hidden": true }, Array.from({ length: CONFETTI }, piece));
}

export function chart(game) {
  const { width, height, left, right, top, bottom } = CHART;
  const turns = Math.max(1, ...game.sides.map((side) => side.history.length - 1));
  const rise = Math.ceil(Math.max(1, ...game.sides.flatMap((side) => side.history)) / 4);
  const x = (turn) => left + ((width - left - right) * turn) / turns;
  const y = (score) => height - bottom - ((height - top - bottom) * score) / (4 * rise);
  const level = (step) => [
    h("path.grid", { d: `M${left} ${y(step * rise)}H${width - right}` }),
    h("text", { x: left - 12, y: y(step * rise) + 5, "text-anchor": "end" }, step * rise),
  ];
  const tick = (_, turn) =>
    turn % Math.ceil(turns / 10) === 0 &&
    h("text", { x: x(turn), y: height - 4, "text-anchor": "middle" }, turn);
  const plotted = (side, index) =>
    series(
      index,
      side.history.map((score, turn) => [x(turn), y(score)]),
    );
  const key = (side, index) =>
    h(
      "li",
      h(
        "svg",
        { viewBox: "0 0 60 16", "aria-hidden": true },
        series(index, [
          [7, 8],
          [53, 8],
        ]),
      ),
      side.name,
    );
  const figures = (side) => h("li", h("strong", side.name), " ", side.history.join(", "));
  return h(
    "section.chart.panel",
    { key: "chart" },
    h("h2", t("end.chart")),
    h(
      "svg.plot",
      { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": t("end.chart") },
      [0, 1, 2, 3, 4].map(level),
      Array.from({ length: turns + 1 }, tick),
      game.sides.map(plotted),
    ),
    h("ul.legend", game.sides.map(key)),
    h("details", h("summary", t("end.numbers")), h("ul", game.sides.map(figures))),
  );
}

function series(index, places) {
  return h(
    "g",
    { class: colourOf(index) },
    h("polyline", { points: places.join(" "), "stroke-dasharray": DASHES[index % DASHES.length] }),
    h("path.marker", { d: places.map((place) => `M${place}${MARKERS[index % MARKERS.length]}`).join("") }),
  );
}
