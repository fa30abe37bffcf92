import { h } from "/static/dom.js";
import { disc, svg } from "/static/icons.js";
import { count } from "/static/setup_options.js";

export const emblem = () => svg("picture emblem", 48, disc("bubble", 24, 24, 20));
export const options = () => [[count("riddles.words")], []];
export const recapLine = (line) => h("p.line", `${line.opening}: ${line.answer}`);
export const secretCard = (card) => h("section.card", card.lines.map(recapLine));
