// How this device shows and says things. It is remembered from one evening to the next.

import { button, checkbox, select, speechRates, textSizes, tiles } from "./controls.js";
import { h } from "./dom.js";
import { on, send } from "./link.js";
import { isHost, recall, remember } from "./store.js";
import { t } from "./words.js";

const THEMES = ["party", "day", "dark", "light"];

// A size or a rate left at null follows what the host set for the player.
export const comfort = {
  theme: matchMedia("(prefers-contrast: more)").matches ? "dark" : "party",
  textSize: null,
  speechRate: null,
  still: false,
  listen: false,
  keepShown: false,
  screenReader: false,
  shortcuts: true,
  ...recall("comfort", {}),
};

// What the host set for this phone's player. It is kept for the screens that come before a seat.
let hosts = {};

on("state", ({ you }) => {
  if (you || isHost) hosts = { textSize: you?.text_size, speechRate: you?.speech_rate };
});

/** A phone's own choice holds until the host's settings say something new. */
function need(name) {
  const own = hosts[name] && hosts[name] !== comfort.madeOver?.[name] ? null : comfort[name];
  return own ?? hosts[name];
}

export const speechRate = () => need("speechRate") ?? 1;

export const textSize = () =>
  isHost ? Math.max(comfort.textSize ?? 100, hosts.textSize ?? 100) : (need("textSize") ?? 100);

export const setComfort = (name) => (value) => {
  const changes = { [name]: value };
  if (hosts[name]) changes.madeOver = { ...comfort.madeOver, [name]: hosts[name] };
  Object.assign(comfort, changes);
  remember("comfort", { ...recall("comfort", {}), ...changes });
  if (name === "screenReader") claimAnnouncing();
};

function claimAnnouncing() {
  if (isHost) send({ type: "screen_reader", on: comfort.screenReader });
}

on("open", claimAnnouncing);

export function applyComfort() {
  const root = document.documentElement;
  root.dataset.theme = comfort.theme;
  root.toggleAttribute("data-still", comfort.still);
  root.toggleAttribute("data-large", textSize() > 100);
  root.style.setProperty("--text-size", textSize() / 100);
}

export function comfortPanel() {
  const themes = THEMES.map((theme) => [theme, h("span", t(`comfort.themes.${theme}`))]);
  const fullScreen = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
  return [
    select(t("comfort.text_size"), textSizes(textSize()), textSize(), setComfort("textSize")),
    tiles("theme", t("comfort.theme"), themes, comfort.theme, setComfort("theme")),
    h(
      "div",
      checkbox(t("comfort.still"), comfort.still, setComfort("still")),
      checkbox(
        t(`comfort.${isHost ? "host" : "guest"}_reader`),
        comfort.screenReader,
        setComfort("screenReader"),
      ),
      !isHost && checkbox(t("comfort.listen"), comfort.listen, setComfort("listen")),
      !isHost && checkbox(t("comfort.keep_shown"), comfort.keepShown, setComfort("keepShown")),
      checkbox(t("comfort.shortcuts"), comfort.shortcuts, setComfort("shortcuts")),
      h("p.hint", t("comfort.shortcuts_hint")),
    ),
    !isHost &&
      select(t("comfort.speech_rate"), speechRates(speechRate()), speechRate(), setComfort("speechRate")),
    document.fullscreenEnabled && button(t("comfort.full_screen"), fullScreen),
  ];
}
