// Watzit's parts of the table page and of the phones. games.js says what each is for.

import { h } from "/static/dom.js";
import { mode, rule } from "/static/draft.js";
import { disc, shape, svg } from "/static/icons.js";
import { count, flag, seconds, set } from "/static/setup_options.js";
import { isHost, page } from "/static/store.js";
import { list, t } from "/static/words.js";

const stretches = (text) => text.split(/\*\*(.+?)\*\*/);
const marked = (text) => stretches(text).map((part, index) => (index % 2 ? h("strong", part) : part));

export const buttons = { finished: { look: "primary", picture: "pen" } };

export const emblem = () =>
  svg(
    "picture emblem",
    48,
    disc("road-sign", 24, 24, 19.5),
    shape("dark", "M11 24q9-11 19-2l6-5v14l-6-5q-10 9-19-2z"),
    disc("pale", 17, 23, 1.4),
    shape("bar", "M37 10L11 38"),
  );

export function options() {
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

export function secretCard(card) {
  const now = card.lines.find((line) => line.current) ?? card.lines[0];
  const later = card.lines.filter((line) => line !== now);
  const required = stretches(now.answer).filter((_, index) => index % 2);
  return h(
    "section.card.sign",
    { key: card.kind === "redraw" ? "redraw" : "sign" },
    h("div.band", h("h2", t(`card.${card.kind}`))),
    h("p.prohibition", { "data-to-read": true }, t("card.forbidden"), " ", marked(now.answer)),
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

export const recapLine = (line) => h("p.prohibition", t("card.forbidden"), " ", marked(line.answer));

export function placeOf({ name }) {
  const { you } = page.state;
  if (name === "redraw") return you ? "redraw" : "";
  if (name === "swap_all") return you ? "" : "quick";
  if (name === "swap" || (name === "keep" && !you)) return "quick";
  // While the screen is passed round, one player must not start the others' drawing by mistake.
  const hesitates = you?.secret?.cards.some((card) => card.kind === "redraw");
  return name === "start" && you && (isHost || hesitates) ? "" : undefined;
}
