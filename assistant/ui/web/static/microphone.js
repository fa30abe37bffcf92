// Lending this phone's microphone: the button, the browser's warning explained, the meter and the mute.

import { closeDevice, giveBack, interrupted, lend, microphone, mute } from "./capture.js";
import { comfort } from "./comfort.js";
import { button, problem } from "./controls.js";
import { h } from "./dom.js";
import { levelMeter } from "./gauges.js";
import { icon } from "./icons.js";
import { on, send } from "./link.js";
import { page, recall, remember } from "./store.js";
import { t } from "./words.js";

const secure = location.protocol === "https:";
const browser = /iPhone|iPad|Macintosh/.test(navigator.userAgent) ? "safari" : "chrome";

// The secure page is another site to the browser, and would know neither the seat nor the text size.
const CARRIED = ["pass", "phone", "comfort"];

function goSecure() {
  const carried = JSON.stringify(Object.fromEntries(CARRIED.map((name) => [name, recall(name, {})])));
  const place = `${location.hostname}:${page.state.microphone.port}`;
  location.assign(`https://${place}/phone#${new URLSearchParams({ carried })}`);
}

export function takeCarried() {
  const given = secure && new URLSearchParams(location.hash.slice(1)).get("carried");
  if (!given) return;
  history.replaceState(null, "", location.pathname);
  try {
    const carried = JSON.parse(given);
    for (const name of CARRIED) remember(name, { ...recall(name, {}), ...carried[name] });
    Object.assign(comfort, recall("comfort"));
    lend();
  } catch {
    // A mangled address: the page asks for the code.
  }
}

/** A `busy` player is not led away to the browser's warning. */
export function microphonePanel(busy = false) {
  if (page.state.game?.live === false || (busy && !secure)) return null;
  const explain = () => (page.dialog = "warning");
  const offer = button(t("microphone.lend"), secure ? lend : explain, {
    key: "lend",
    look: "quiet",
    picture: "microphone",
  });
  return h(
    "section.lending",
    { key: "lending", "aria-label": t("microphone.title") },
    microphone.lent ? controls() : offer,
    microphone.fault && problem(t(`microphone.${microphone.fault}`)),
  );
}

/** For the top bar, where it is always in sight. */
export function sendingMark() {
  const { muted, heard } = microphone;
  const state = muted ? "muted" : interrupted() ? "interrupted" : heard ? "listening" : "waiting";
  return h(
    "p.ear.sending",
    { key: "sending", class: state, role: "status" },
    icon(heard ? "microphone" : "deaf"),
    h("span.label", t(`microphone.${state}`)),
  );
}

function controls() {
  const { muted } = microphone;
  return [
    levelMeter(t("microphone.level")),
    interrupted() && !muted
      ? button(t("microphone.again"), closeDevice, { key: "again", look: "small primary" })
      : button(t(muted ? "microphone.unmute" : "microphone.mute"), () => mute(!muted), {
          key: "mute",
          look: "small",
        }),
    button(t("microphone.stop"), giveBack, { key: "stop", look: "small quiet" }),
  ];
}

/** What the browser is about to show, with the button to press at each step. */
export function warningPanel() {
  if (!page.state.microphone.port) return problem(t("microphone.no_https"));
  const step = (name) => {
    const title = t(`microphone.${browser}.title`);
    const label = t(`microphone.${browser}.${name}`, { address: location.hostname });
    return h(
      "li",
      h("p", t("microphone.press", { label })),
      h("div.sketch", { "aria-hidden": true }, icon("warning"), h("strong", title), h("span.target", label)),
    );
  };
  return [
    h("p", t("microphone.why")),
    h(
      "ol.warning-steps",
      step("details"),
      step("proceed"),
    ),
    h("p", t("microphone.then")),
    h("p.hint", t("microphone.privacy")),
    button(t("microphone.go"), goSecure, { look: "primary" }),
  ];
}

/** For `arbitre doctor --phone`, which has one seat and no game. */
export function trialScreen() {
  return h(
    "main.centred",
    { key: "check" },
    h("h1", { tabindex: -1, "data-home": true }, t("microphone.check")),
    h("p", t("microphone.check_hint")),
    microphonePanel(),
  );
}

on("state", (state) => {
  const player = state.microphone?.free_seat;
  if (player) send({ type: "sit", player });
});
