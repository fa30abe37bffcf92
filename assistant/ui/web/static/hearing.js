// A card spoken on its owner's phone. A phone cannot tell whether headphones are in, so it speaks only
// after a check, and only while a button is held. A screen reader cannot hold one, so a tap speaks one line.

import { toast } from "./announcer.js";
import { microphone, withholdSound } from "./capture.js";
import { comfort, speechRate } from "./comfort.js";
import { button } from "./controls.js";
import { cursor } from "./cursor.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { on, send } from "./link.js";
import { page, redraw } from "./store.js";
import { t } from "./words.js";

const TAP_MS = 250;

let audio = null;
let playing = null;
let asked = 0;
let liftedAt = -Infinity;
// `by` is the finger or the key, and is null after a tap. `place` is the line being spoken, and is null for the check.
let held = null;
let check = "due"; // Then "played", then "passed".

export const headphonesChecked = () => check === "passed";

function unlockAudio() {
  // Otherwise an iPhone's silent switch mutes the headphones too. A lent microphone has its own type.
  if (navigator.audioSession && !microphone.lent) navigator.audioSession.type = "playback";
  audio ??= new AudioContext();
  audio.resume();
}

function stopSpeaking() {
  asked += 1;
  if (playing) send({ type: "silent" });
  playing?.stop();
  playing = null;
  withholdSound(false);
}

function ask() {
  stopSpeaking();
  send({ type: "hear", number: asked, rate: speechRate(), ...(held.place && cursor.wish) });
}

function hold(by) {
  if (held) {
    if (held.by === null) release();
    liftedAt = performance.now();
    return;
  }
  unlockAudio();
  held = { by, since: performance.now(), place: headphonesChecked() ? cursor.place : null };
  ask();
  redraw();
}

function release() {
  if (!held) return;
  held = null;
  stopSpeaking();
  redraw();
}

function lift(by) {
  if (held?.by !== by) return;
  liftedAt = performance.now();
  if (performance.now() - held.since < TAP_MS) held.by = null;
  else release();
}

/** After each redraw: a button that is still held goes on to the next expression. */
export function followHold() {
  if (!held) return;
  if (!document.querySelector(".hold")) release();
  else if (held.by === null && held.place && held.place !== cursor.place) release();
  else if (held.place && held.place !== cursor.place) {
    held.place = cursor.place;
    ask();
  }
}

on("speech", async ({ number, wav }) => {
  const buffer = await audio.decodeAudioData(
    Uint8Array.from(atob(wav), (letter) => letter.charCodeAt(0)).buffer,
  );
  if (!held || number !== asked) return;
  // A finger's press does not unlock sound, though its release does: the next hold will be heard.
  if (audio.state !== "running") {
    if (held.by === null) release();
    toast(t("hear.again"));
    return;
  }
  const line = (playing = new AudioBufferSourceNode(audio, { buffer }));
  line.onended = () => {
    if (playing !== line) return;
    playing = null;
    withholdSound(false);
    if (held?.by === null) release();
  };
  withholdSound(true);
  playing.connect(audio.destination);
  playing.start();
  if (check === "due") check = "played";
  redraw();
});

on("lost", release);
on("refused", ({ reason }) => reason === "no_voice" && release());
addEventListener("pointerup", (event) => {
  if (comfort.listen) unlockAudio();
  lift(event.pointerId);
});
addEventListener("pointercancel", release);
addEventListener("keyup", (event) => lift(event.key));
addEventListener("blur", release);
addEventListener("click", () => comfort.listen && unlockAudio());
document.addEventListener("visibilitychange", release);
navigator.mediaDevices?.addEventListener("devicechange", () => {
  release();
  check = "due";
  redraw();
});

function holdButton(key, label) {
  const onkeydown = (event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) hold(event.key);
  };
  return h(
    "button.hold.big.primary",
    {
      key,
      type: "button",
      class: held && "held",
      "aria-describedby": "hold-hint",
      onpointerdown: (event) => void (event.button === 0 && hold(event.pointerId)),
      onkeydown,
      onblur: () => typeof held?.by === "string" && release(),
      // A screen reader's own activation is a click with no press before it.
      onclick: (event) => void (event.detail === 0 && performance.now() - liftedAt > TAP_MS && hold(null)),
      oncontextmenu: (event) => event.preventDefault(),
    },
    icon("headphones"),
    h("span", label),
  );
}

/** Buttons that step through the lines. */
export function stepper() {
  const count = cursor.lines.length;
  return (
    count > 1 &&
    h(
      "div.row.stepper",
      button(t("hear.previous"), () => cursor.step(-1), { look: "quiet", picture: "left" }),
      h("span", t("hear.position", { number: cursor.index + 1, count })),
      button(t("hear.next"), () => cursor.step(1), { look: "quiet", picture: "right" }),
    )
  );
}

export function hearingPanel() {
  const hint = h("p.hint", { id: "hold-hint" }, t("hear.hold_hint"));
  if (!headphonesChecked()) {
    const pass = () => {
      release();
      check = "passed";
    };
    return h(
      "div.hearing",
      { key: "check" },
      h("h3", t("hear.check")),
      h("p", t("hear.check_hint")),
      holdButton("check", t("hear.check_hold")),
      hint,
      check === "played" && button(t("hear.check_passed"), pass, { look: "good", picture: "found" }),
    );
  }
  return (
    page.state.you.secret &&
    h("div.hearing", { key: "hear" }, holdButton("hear", t("hear.hold")), hint, stepper())
  );
}

addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.metaKey || event.target.closest?.("input, select, dialog")) return;
  cursor.step(by);
  redraw();
});
