// The screen on which the host sets a game up.

import { announce } from "./announcer.js";
import { button, problem, select, tiles } from "./controls.js";
import { h } from "./dom.js";
import { addPlayers, cards, draft, mode, obstacle, order, regroup } from "./draft.js";
import { games } from "./games.js";
import { heard, levelMeter } from "./gauges.js";
import { icon } from "./icons.js";
import { phonesPanel } from "./invitation.js";
import { on, send } from "./link.js";
import { cardsPanel } from "./setup_cards.js";
import { optionsPanel } from "./setup_options.js";
import { playersPanel } from "./setup_players.js";
import { savedPanel } from "./setup_saved.js";
import { page } from "./store.js";
import { has, languageCodes, t, word } from "./words.js";

let tried = "";

function tryMicrophone(name) {
  draft.microphone = name;
  heard.speech = false;
  send({ type: "microphone", name });
}

on("open", () => (tried = ""));

on("state", ({ setup_page: setupPage }) => {
  if (!setupPage || setupPage.id === tried) return;
  tried = setupPage.id;
  tryMicrophone(draft.microphone);
});

export function setupScreen(setupPage) {
  const languages = languageCodes().map((language) => [
    language,
    h("span", { lang: language }, t(`language.${language}`)),
  ]);
  return h(
    "main.setup",
    { key: "setup" },
    h(
      "div.title",
      h("h1", { tabindex: -1, "data-home": true }, t("setup.title")),
      tiles("language", t("setup.language"), languages, draft.language, (to) => (draft.language = to), {
        unseen: true,
        look: "slim",
      }),
    ),
    setupPage.fault && problem("", setupPage.fault),
    setupPage.saved.length > 0 && savedPanel(setupPage.saved),
    h(
      "div.columns",
      gamePanel(setupPage),
      h(
        "div.column.people",
        playersPanel(),
        soundPanel(setupPage),
        h("section.panel", h("h2", t("phones.title")), phonesPanel()),
      ),
      h("div.column", cardsPanel(), optionsPanel()),
    ),
    startBar(),
  );
}

function gamePanel(setupPage) {
  const offers = Object.keys(setupPage.games).map((game) => [
    game,
    [
      games[game].emblem(),
      h("span", h("strong", t(`game.${game}`)), " ", h("small", t(`pitch.${game}`))),
    ],
  ]);
  const modes = Object.entries(setupPage.games[draft.game].modes).map(([name, { least, most }]) => [
    name,
    h(
      "span",
      h("strong", word(`mode.${draft.game}.${name}`)),
      " ",
      h("small", t(least === most ? "setup.exactly" : "setup.headcount", { least, most })),
    ),
  ]);
  const choose = (changes) => {
    Object.assign(draft, changes);
    regroup();
  };
  return h(
    "section.panel",
    h("h2.unseen", t("setup.game")),
    tiles("game", t("setup.game"), offers, draft.game, (game) => choose({ game, mode: "" }), {
      unseen: true,
      look: "games",
    }),
    tiles("mode", t("setup.mode"), modes, mode(), (name) => choose({ mode: name }), { look: "modes" }),
    h("p.hint", t(`mode_pitch.${draft.game}.${mode()}`)),
  );
}

function soundPanel({ microphone, devices }) {
  const state =
    microphone === "on" && heard.speech ? "heard" : has(`setup.check.${microphone}`) ? microphone : "lost";
  const named = (none, names, chosen) => [
    ["", none],
    ...[...new Set([...names, chosen])].filter(Boolean).map((name) => [name, name]),
  ];
  const microphones = named(t("setup.system_device"), devices.input, draft.microphone);
  const earpieces = named(t("setup.no_earpiece"), devices.output, draft.earpiece);
  return h(
    "section.panel",
    h("h2", t("setup.sound")),
    microphone !== "absent" && levelMeter(t("setup.level")),
    h(
      "p.check-result",
      icon({ heard: "found", on: "microphone", off: "clock" }[state] ?? "deaf"),
      h("span", t(`setup.check.${state}`)),
    ),
    h(
      "div.fields.wide",
      (microphones.length > 2 || draft.microphone) &&
        select(t("setup.microphone"), microphones, draft.microphone, tryMicrophone),
      (earpieces.length > 2 || draft.earpiece) &&
        select(t("setup.earpiece"), earpieces, draft.earpiece, (name) => (draft.earpiece = name)),
    ),
  );
}

function start(edition = null) {
  const names = document.getElementById("names");
  addPlayers(names.value);
  names.value = "";
  page.refusal = null;
  const invalid = document.querySelector(".options input:invalid");
  if (obstacle()) {
    announce(obstacle());
    names.focus();
  } else if (invalid) {
    invalid.closest("details").open = true;
    invalid.reportValidity();
  } else send({ ...order(), edition: cards() === "printed" ? edition : null });
}

function startBar() {
  const { refusal } = page;
  const editions = refusal?.editions ?? [];
  const status = h("p", obstacle() || t("setup.ready", { count: draft.players.length }));
  return h(
    "div.start",
    refusal?.reason === "setup" ? problem(refusal.text, refusal.detail) : status,
    button(t("setup.start"), start, { look: "big primary", picture: "start" }),
    editions.map(([number, label]) => button(label, () => start(number), { key: number, look: "reply" })),
  );
}
