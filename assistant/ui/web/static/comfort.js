// How this device shows and says things. It is remembered from one evening to the next.

import { button, checkbox, select, speechRates, textSizes, tiles } from "./controls.js";
import { h } from "./dom.js";
import { on, send } from "./link.js";
import { isHost, page, recall, remember } from "./store.js";
import { t } from "./words.js";

const THEMES = ["party", "day", "dark", "light"];

// A size or a rate left at null follows what the host set for the player.
export const comfort = {
  theme: matchMedia("(prefers-contrast: more)").matches ? "dark" : "party",
  textSize: null,
  speechRate: null,
  still: false,
  listen: false,
  screenReader: false,
  shortcuts: true,
  ...recall("comfort", {}),
};

export const speechRate = () => comfort.speechRate ?? page.state?.you?.speech_rate ?? 1;

function textSize() {
  const theirs = page.state?.you?.text_size ?? 100;
  return isHost ? Math.max(comfort.textSize ?? 100, theirs) : (comfort.textSize ?? theirs);
}

export const setComfort = (name) => (value) => {
  comfort[name] = value;
  remember("comfort", { ...recall("comfort", {}), [name]: value });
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
      checkbox(t("comfort.shortcuts"), comfort.shortcuts, setComfort("shortcuts")),
      h("p.hint", t("comfort.shortcuts_hint")),
    ),
    !isHost &&
      select(t("comfort.speech_rate"), speechRates(speechRate()), speechRate(), setComfort("speechRate")),
    document.fullscreenEnabled && button(t("comfort.full_screen"), fullScreen),
  ];
}
