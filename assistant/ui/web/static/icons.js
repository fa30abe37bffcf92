// Pictures. All are decoration: whatever they mean is also written.

import { h } from "./dom.js";
import { page } from "./store.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";
const STROKES = {
  found: "M4 13l5 5L20 7",
  pass: "M5 6l6 6-6 6M13 6l6 6-6 6",
  foul: "M6 21V4M6 5h13l-3 4 3 4H6",
  cross: "M6 6l12 12M18 6L6 18",
  start: "M8 5v14l11-7z",
  pause: "M8 5v14M16 5v14",
  undo: "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3",
  repeat: "M20 4v5h-5M20 9a8.5 8.5 0 1 0 .5 5",
  microphone: "M12 3a3 3 0 0 0-3 3v5a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11a7 7 0 0 0 14 0M12 18v3",
  deaf: "M15 9V6a3 3 0 0 0-5.5-1.6M9 9.5V11a3 3 0 0 0 4.5 2.6M5 11a7 7 0 0 0 11.5 5.4M12 18v3M3 3l18 18",
  phone: "M8 2h8a2 2 0 0 1 2 2v16a2 2 0 0 1-2 2H8a2 2 0 0 1-2-2V4a2 2 0 0 1 2-2zM11 18h2",
  comfort: "M2 19L8 5l6 14M4 15h8M22 12v7M22 15.5a3 3.5 0 1 0 0 .1",
  menu: "M4 6h16M4 12h16M4 18h16",
  eye: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0zM12 9.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  hide: "M3 9c5 7 13 7 18 0M6 13l-2 3M12 15v3M18 13l2 3",
  headphones: "M4 15v-3a8 8 0 0 1 16 0v3M4 14h4v7H4zM16 14h4v7h-4z",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
  plus: "M12 5v14M5 12h14",
  shuffle: "M3 7h4l9 10h5M3 17h4l9-10h5M18 4l3 3-3 3M18 14l3 3-3 3",
  bolt: "M13 2L5 14h6l-1 8 9-13h-6z",
  crown: "M4 19L3 7l5 4 4-7 4 7 5-4-1 12z",
  clock: `${RING}M12 7v5l3 2`,
  warning: `${RING}M12 7v6M12 16.5v.5`,
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  pawn: "M12 3a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM10 10c0 5-2 7-4 11h12c-2-4-4-6-4-11",
  pen: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
};

const EMBLEM_STROKES = {
  star: "M12 2.5l2.9 6 6.6.9-4.8 4.6 1.2 6.5-5.9-3.2-5.9 3.2 1.2-6.5L2.5 9.4l6.6-.9z",
  heart: "M12 21C1 13 2 5 7.5 5c2 0 3.5 1.2 4.5 3 1-1.8 2.5-3 4.5-3C22 5 23 13 12 21z",
  moon: "M20 15A9 9 0 1 1 10 3a8 8 0 0 0 10 12z",
  bolt: STROKES.bolt,
  crown: STROKES.crown,
  leaf: "M6 18C2 8 11 4 21 3c-1 10-5 19-15 15zM3 21l11-11",
  note: "M9 18V5l11-2v13M9 18a3 3 0 1 1 0-.1M20 16a3 3 0 1 1 0-.1",
  boat: "M3 17h18l-4 4H7zM11 17V2l8 11h-8",
  cat: "M4 3l5 4h6l5-4v11a8 7 0 0 1-16 0zM9 12v1M15 12v1M11 16.5h2",
};
export const EMBLEMS = Object.keys(EMBLEM_STROKES);

export const svg = (className, size, ...shapes) =>
  h("svg", { class: className, viewBox: `0 0 ${size} ${size}`, "aria-hidden": true }, shapes);
export const shape = (className, d) => h("path", { class: className, d });
export const disc = (className, cx, cy, r) => h("circle", { class: className, cx, cy, r });

export const icon = (name) => svg("icon", 24, shape(null, STROKES[name]));

export const whistle = () =>
  svg(
    "picture whistle",
    48,
    shape("body", "M17 16h7v6h6v-6h16v9l-15.2 5A14 14 0 1 1 17 16z"),
    disc("hole", 17, 30, 5),
    shape("rays", "M27 10V3M19.5 11l-4-5.5M34.5 11l4-5.5"),
  );

const owl = () =>
  svg(
    "picture mascot",
    48,
    shape("body", "M6 4l11 6h14l11-6v23a18 18 0 0 1-36 0z"),
    [16, 32].map((x) => [disc("pale", x, 22, 7.5), disc("dark", x, 22, 3.5)]),
    shape("dark", "M20.5 30h7L24 37z"),
  );

const fox = () =>
  svg(
    "picture mascot",
    48,
    shape("body", "M6 3l13 10h10L42 3l3 24-21 18L3 27z"),
    shape("pale", "M3 27q15-1 21 14 6-15 21-14L24 45z"),
    [16, 32].map((x) => disc("dark", x, 24, 2.8)),
    disc("dark", 24, 41.5, 3.5),
  );

const bear = () =>
  svg(
    "picture mascot",
    48,
    [10, 38].map((x) => disc("body", x, 11, 7.5)),
    disc("body", 24, 27, 19),
    disc("pale", 24, 34, 8.5),
    [16, 32].map((x) => disc("dark", x, 22, 2.6)),
    disc("dark", 24, 32, 3.5),
  );

const lion = () =>
  svg(
    "picture mascot",
    48,
    shape("body", "M24 1l6 5 8 0 2 8 7 5-3 7 2 8-7 4-3 7-8-1-4 3-4-3-8 1-3-7-7-4 2-8-3-7 7-5 2-8 8 0z"),
    disc("pale", 24, 25, 13),
    [18.5, 29.5].map((x) => disc("dark", x, 22, 2.2)),
    shape("dark", "M20 28h8l-4 5z"),
  );

/** With no `emblem`, the initial of the name. */
export function emblemDisc(emblem, name) {
  const initial = name.match(/[\p{L}\p{N}]/u)?.[0].toUpperCase() ?? "?";
  const drawing = EMBLEMS.includes(emblem)
    ? h("path.emblem-lines", { d: EMBLEM_STROKES[emblem], transform: "translate(9 9) scale(1.25)" })
    : h("text.dark", { x: 24, y: 33.5, "text-anchor": "middle" }, initial);
  return svg("picture mascot", 48, disc("body", 24, 24, 22), drawing);
}

/** A team's animal, or else a player's emblem. */
export function avatar(team, name) {
  if (team) return [owl, fox, bear, lion][team - 1]();
  return emblemDisc(page.state?.seats?.find((seat) => seat.player === name)?.emblem, name);
}
