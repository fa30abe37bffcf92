// The game being set up, and what is wrong with it so far.

import { announce } from "./announcer.js";
import { gameNames, games } from "./games.js";
import { on, send } from "./link.js";
import { page, recall, remember } from "./store.js";
import { list, t } from "./words.js";

// The settings may write a name in another case, or without its accents.
const NAMES = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });
const PLAIN = { group: 0, extra_seconds: 0, text_size: 100, speech_rate: 1 };

// Until a `mode` is chosen, it follows the number of players. `rules` holds only those that were changed.
// `id` is that of the set-up it belongs to, and `absent` are the players who were taken off it.
export const draft = {
  id: "",
  game: gameNames[0],
  mode: "",
  players: [],
  absent: [],
  decks: [],
  rules: {},
  turns: null,
  ...recall("draft", {}),
};

// An upload does not outlast a reload.
draft.decks = draft.decks.filter((deck) => !deck.reading);

let shared = "";

const setupPage = () => page.state.setup_page;
export const chosenGame = () => setupPage().games[draft.game];

on("open", () => (shared = ""));

on("state", ({ setup_page: latest, language, run }) => {
  if (!latest) return;
  if (latest.id !== draft.id) begin(latest, language, run);
  const entered = addNames(latest.entered);
  if (entered.length) announce(t("setup.added", { players: list(entered) }));
});

/** A new set-up starts from the settings. It keeps the last one's names and, until a restart, its choices. */
function begin({ id, last, printed, sound, kept }, language, run) {
  // Version 0.1.0 kept the players' needs in the browser alone.
  const renewed = (player) => newPlayer(player.name, draft.id ? { group: player.group } : player);
  const fresh = { cards: printed ? "printed" : "screens", ...sound, mode: "", decks: [], rules: {}, turns: null };
  const players = draft.players.map(renewed);
  Object.assign(draft, run === draft.run ? {} : fresh, { id, run, language, players, absent: [] });
  for (const name of kept) delete draft.rules[name];
  if (last) {
    const group = (name) => last.teams.findIndex((team) => team.includes(name)) + 1;
    draft.players = last.players.map((name) => newPlayer(name, { group: group(name) }));
    Object.assign(draft, { game: last.game, mode: last.mode });
  }
  shared = "";
  regroup();
}

/** After each redraw: a reload loses nothing, and phones follow the language and the names. */
export function followDraft() {
  if (!page.state?.setup_page || page.link !== "open") return;
  remember("draft", draft);
  const message = { type: "draft", language: draft.language, players: draft.players.map(({ name }) => name) };
  if (JSON.stringify(message) !== shared) send(message);
  shared = JSON.stringify(message);
}

function newPlayer(name, known = {}) {
  const isTheirs = ([other]) => NAMES.compare(other, name) === 0;
  const set = Object.entries(setupPage().people).flatMap(([option, byName]) =>
    Object.entries(byName)
      .filter(isTheirs)
      .map(([, value]) => [option, value]),
  );
  return { ...PLAIN, ...known, ...Object.fromEntries(set), name };
}

export const rule = (name) => (name in draft.rules ? draft.rules[name] : setupPage().rules[name]);

export function mode() {
  const modes = Object.entries(chosenGame().modes);
  const count = draft.players.length;
  const fitting = count > 0 && modes.find(([, { least, most }]) => least <= count && count <= most);
  return draft.mode || (fitting || modes[0])[0];
}

export const modeRules = () => chosenGame().modes[mode()];
export const inDuos = () => modeRules().groups === "duos";

/** How many teams or duos there are. */
export function groupCount() {
  if (inDuos()) return Math.min(8, Math.max(1, Math.floor(draft.players.length / 2)));
  const { groups, groups_option: option, count_option: count } = modeRules();
  if (!groups || (option && !rule(option))) return 0;
  return count ? rule(count) : 2;
}

const groupSizes = () =>
  Array.from(
    { length: groupCount() },
    (_, index) => draft.players.filter(({ group }) => group === index + 1).length,
  );

function wellGrouped() {
  const sizes = groupSizes();
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const placed = draft.players.every(({ group }) => group >= 1 && group <= sizes.length);
  return placed && (inDuos() ? least >= 2 && most <= 3 : most - least <= 1);
}

/** Deal everybody into groups afresh, unless they are fine as they are. */
export function regroup(anyway = false) {
  const count = groupCount();
  if (count && !anyway && wellGrouped()) return;
  draft.players.forEach((player, index) => {
    player.group = !count
      ? 0
      : inDuos()
        ? Math.min(count, Math.floor(index / 2) + 1)
        : (index % count) + 1;
  });
}

export function shuffle() {
  const lots = new Map(draft.players.map((player) => [player, Math.random()]));
  draft.players.sort((one, other) => lots.get(one) - lots.get(other));
  regroup(true);
}

/** Returns the names that were new. */
export const addPlayers = (typed) =>
  addNames(typed.split(/[,;]/).map((part) => part.trim().replace(/\s+/g, " ").slice(0, 60)));

function addNames(names) {
  const added = [];
  for (const name of names) {
    if (!name || draft.players.some((player) => player.name === name)) continue;
    const sizes = groupSizes();
    const before = draft.absent.findLast((player) => NAMES.compare(player.name, name) === 0);
    draft.players.push({ ...(before ?? newPlayer(name)), name, group: sizes.indexOf(Math.min(...sizes)) + 1 });
    added.push(name);
    regroup();
  }
  return added;
}

export function removePlayer(player) {
  draft.players = draft.players.filter((other) => other !== player);
  draft.absent.push(player);
  regroup();
}

export const cards = () => (modeRules().secrets === "none" ? "screens" : draft.cards);

export const decksInPlay = () => draft.decks.filter((deck) => deck.playable && deck.game === draft.game);

export const canMix = () => cards() !== "box" && decksInPlay().length > 0;

/** Empty when the game can start. */
export function obstacle() {
  const { least, most, smallest_team: smallest } = modeRules();
  const count = draft.players.length;
  const needed = Math.max(least, groupCount() * smallest);
  if (count < needed) return t("setup.missing", { count: needed - count });
  if (count > most) return t("setup.surplus", { count: count - most });
  if (groupCount() && !wellGrouped()) return t(inDuos() ? "setup.bad_duos" : "setup.uneven");
  if (draft.decks.some((deck) => deck.reading)) return t("setup.deck_reading");
  // The built-in cards must not stand in unnoticed for a deck that was refused.
  const refused = !decksInPlay().length && draft.decks.find((deck) => !deck.playable);
  if (refused) return t("setup.deck_in_the_way", refused);
  return "";
}

/** The message that starts the game. */
export function order() {
  const { game, language, players, turns, microphone, earpiece } = draft;
  const rules = Object.fromEntries(Object.entries(draft.rules).filter(([, value]) => value !== null));
  const sent = (player) => ({
    ...Object.fromEntries(["name", ...Object.keys(PLAIN)].map((field) => [field, player[field]])),
    marks: chosenGame().marks.filter((mark) => player[mark]),
  });
  const decks = decksInPlay().map(({ id }) => id);
  return {
    type: "start",
    game,
    mode: mode(),
    language,
    players: players.map(sent),
    cards: cards(),
    decks,
    with_built_in: canMix() && Boolean(draft.mixed),
    rules: games[game].ordered?.(rules) ?? rules,
    turns,
    microphone,
    earpiece,
  };
}
