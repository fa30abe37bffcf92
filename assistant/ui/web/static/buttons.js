// The game's choices as buttons: which go where, and what a press sends.

import { button, checkbox, entry } from "./controls.js";
import { cursor } from "./cursor.js";
import { h } from "./dom.js";
import { gameInPlay } from "./games.js";
import { icon } from "./icons.js";
import { send } from "./link.js";
import { showCardFirst } from "./peek.js";
import { isHost, page, redraw } from "./store.js";
import { has, t, unbroken } from "./words.js";

const PICTURES = {
  start: "start",
  resume: "start",
  found: "found",
  pass: "pass",
  foul: "foul",
  guess: "cross",
  undo: "undo",
  pause: "pause",
};
const LOOKS = {
  start: "primary",
  resume: "primary",
  found: "good",
  foul: "bad",
};
const MOST_BIG_BUTTONS = 4;
const GROUPS = ["ask", "correct", "manage", "system"];

// Buttons that may be pressed together, by the name of their action, once people ask for that.
const together = { name: "", ids: new Set() };
// What a button meant when the finger came down, which is what counts if the card changes under it.
let aimed = null;

const styleOf = (one) => gameInPlay().buttons?.[one.name] ?? {};

export const messageFor = (one) => ({
  type: "press",
  keys: [one.key],
  ...(one.advances && cursor.onLine()),
});

function press(one, event) {
  if (one.name === "start" && showCardFirst()) return;
  const message = event?.detail && aimed?.id === one.id ? aimed.message : messageFor(one);
  aimed = null;
  send(message);
  if (page.dialog === "commands" && one.group !== "system") redraw({ dialog: "" });
}

function labelOf(one) {
  const own = one.value ? `mine.${one.name}_${one.value}` : `mine.${one.name}`;
  return one.players[0] === page.state.you?.player && has(own) ? t(own) : unbroken(one.label);
}

export function gameButton(
  one,
  { look = "", label = labelOf(one), picture = PICTURES[one.name] ?? styleOf(one).picture, phrase } = {},
) {
  if (one.takes) {
    const take = (text) => send({ type: "press", keys: [one.key], text });
    return entry(label, t("confirm"), take, {
      key: one.id,
      inputmode: one.takes === "number" ? "numeric" : null,
      maxlength: one.takes === "text" ? 200 : 60,
    });
  }
  const hears = ["listening", "behind"].includes(page.state.game.hearing);
  const obvious = one.reply && one.phrase.toLowerCase() === one.label.toLowerCase();
  const said =
    phrase && hears && one.phrase && !obvious && t(one.reply ? "reply" : "say", { phrase: one.phrase });
  return h(
    "button",
    {
      key: one.id,
      type: "button",
      class: look,
      "aria-description": said || null,
      "data-id": one.id,
      "data-settling": !one.settled,
      // Not under the keyboard's focus, where a screen reader would say so after every find.
      "aria-disabled": (!one.settled && document.querySelector(":focus-visible")?.dataset.id !== one.id) || null,
      onpointerdown: () => (aimed = { id: one.id, message: messageFor(one) }),
      onkeydown: (event) => void (event.repeat && event.key === "Enter" && event.preventDefault()),
      onclick: (event) => press(one, event),
    },
    picture && icon(picture),
    h("span", label, said && h("small", { "aria-hidden": true }, said)),
  );
}

/** These buttons, and a way to take several at once if some allow it. */
export function combining(buttons, draw) {
  const combinable = buttons.filter((one) => one.combinable);
  if (combinable.length < 2) return buttons.map(draw);
  const name = combinable[0].name;
  const picked = combinable.filter((one) => together.ids.has(one.id));
  const choose = (on) => Object.assign(together, { name: on ? name : "", ids: new Set() });
  const pick = (one) => (on) => together.ids[on ? "add" : "delete"](one.id);
  const confirm = () => {
    if (picked.length) send({ type: "press", keys: picked.map((one) => one.key) });
    choose(false);
  };
  const several = together.name === name;
  return [
    buttons.map((one) =>
      several && one.combinable ? checkbox(one.label, picked.includes(one), pick(one), one.id) : draw(one),
    ),
    several && button(t("confirm"), confirm, { look: "primary" }),
    button(t("play.several"), () => choose(!several), {
      key: "several",
      look: "quiet",
      "aria-pressed": several,
    }),
  ];
}

function placeOf(one) {
  const { game, you } = page.state;
  const theirs = !you || !one.seats.length || one.seats.includes(you.player);
  if (one.corrects || !theirs) return "";
  const own = gameInPlay().placeOf?.(one);
  if (own !== undefined) return own;
  if (one.name === "foul" && you) {
    const side = game.sides.find(({ playing }) => playing);
    if (side?.team && !side.players.includes(you.player)) return "buzzer";
    // Those who guess for the holder have no reason to accuse them.
    return you.secret || !side?.players.includes(you.player) || !side.team ? "quick" : "";
  }
  if (one.reply || one.group === "play") return one.takes ? "entry" : "main";
  if (one.name === "practise" && isHost && !you) return "quick";
  const replays = one.name === "repeat" && game.phase === "review";
  const runsTheTurn = isHost || (game.turn > 0 && (you.secret || game.player === you.player));
  return replays || one.name === "wake" || (runsTheTurn && ["pause", "undo"].includes(one.name)) ? "quick" : "";
}

/** The buttons of the moment. The screen's own go `above` them, `first` among them, or in the `small` row. */
export function actions({ above, first, small } = {}) {
  const { buttons, you, typed } = page.state;
  const at = (place) => buttons.filter((one) => placeOf(one) === place);
  const many = at("main").length > MOST_BIG_BUTTONS;
  const main = (one) =>
    gameButton(one, {
      look: `${many ? "" : "big"} ${LOOKS[one.name] ?? styleOf(one).look ?? (one.reply ? "reply" : "")}`,
      phrase: !you && !many,
    });
  const quick = (one) =>
    gameButton(one, {
      look: "quiet",
      ...(one.name === "repeat" && { label: t("play.replay"), picture: "repeat" }),
    });
  const row = (className, content) =>
    content.flat(2).some(Boolean) && h("div", { class: className, key: className }, content);
  return h(
    "section.actions",
    { key: "actions" },
    h("h2.unseen", { tabindex: -1, "data-home": true }, t("play.actions")),
    above,
    row(many ? "row main many" : "row main", [first, combining(at("main"), main)]),
    row(
      "row buzzers",
      at("buzzer").map((one, _, all) => gameButton(one, { look: all.length > 1 ? "bad" : "bad buzzer" })),
    ),
    row(
      "row entries",
      at("entry").map((one) => gameButton(one)),
    ),
    // The field outlasts the bell while it is being typed in.
    ((typed && !you) || document.activeElement.id === "guess") &&
      entry(t("play.guess"), t("send"), (text) => send({ type: "guess", text }), { key: "guess", id: "guess" }),
    row("row redraws", at("redraw").length ? [h("p.hint", t("play.redraw")), at("redraw").map(quick)] : []),
    row("row quick", [small, at("quick").map(quick)]),
  );
}

/** Every other command, with what to say for it. */
export function commandsPanel() {
  const buttons = page.state?.buttons.filter((one) => !one.corrects && !one.reply) ?? [];
  return GROUPS.map((group) => {
    const own = buttons.filter((one) => one.group === group).map((one) => gameButton(one, { phrase: true }));
    return own.length > 0 && h("section", h("h3", t(`group.${group}`)), h("div.command-grid", own));
  });
}
