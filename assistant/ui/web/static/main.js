// Picks the screen, and keeps it in step with the referee.

import { announce, followCaptions, toast } from "./announcer.js";
import { followMicrophone, microphone } from "./capture.js";
import { applyComfort } from "./comfort.js";
import { editorScreen } from "./deck_editor.js";
import { h, patch } from "./dom.js";
import { draft, followDraft } from "./draft.js";
import { dialog, followDialog, notices, topBar } from "./frame.js";
import { loadGames } from "./games.js";
import { followHold } from "./hearing.js";
import { whistle } from "./icons.js";
import { codeScreen, lobbyScreen, unseatedScreen } from "./joining.js";
import { connect, on } from "./link.js";
import { takeCarried, trialScreen } from "./microphone.js";
import { followEarpiece, peekScreen } from "./peek.js";
import { guestScreen } from "./phone.js";
import { followScroll } from "./scrolling.js";
import { setupScreen } from "./setup.js";
import "./shortcuts.js";
import { drawWith, isHost, page, recall, redraw, remember } from "./store.js";
import { tableScreen } from "./table.js";
import { speak, t } from "./words.js";

const BUZZ_MS = 400;

const app = document.getElementById("app");

function screen() {
  const { state, link } = page;
  if (!isHost && !state && link !== "connecting") return codeScreen();
  if (state?.game)
    return isHost ? (peekScreen(state.game) ?? tableScreen(state.game)) : guestScreen(state.game);
  if (state?.microphone?.trial) return trialScreen();
  if (state?.setup_page) return editorScreen() ?? setupScreen(state.setup_page);
  if (state?.seats && !isHost) return state.you ? lobbyScreen(state.you) : unseatedScreen();
  return h(
    "main.centred.waiting",
    { key: "waiting" },
    whistle(),
    h(
      "h1",
      { tabindex: -1, "data-home": true },
      t(!state ? "link.connecting" : isHost ? "wait.host" : "wait.guest"),
    ),
    state?.progress && h("p", state.progress),
  );
}

function title() {
  const { game, you } = page.state ?? {};
  return [!isHost && you?.player, game && t(`game.${game.game}`), "Arbitre"].filter(Boolean).join(" · ");
}

function draw() {
  const { state } = page;
  if (!speak(state?.setup_page ? draft.language : (state?.language ?? document.documentElement.lang))) return;
  const [focused, before] = [document.activeElement, document.querySelector("main")];
  applyComfort();
  patch(app, [topBar(), screen(), notices(), dialog()]);
  if (document.title !== title()) document.title = title();
  followDialog();
  if (before && !before.isConnected) scrollTo(0, 0);
  // The focus goes to a heading and not to a button, so that a key pressed late starts nothing.
  if (!focused.isConnected && document.activeElement === document.body) {
    document.querySelector("dialog[open] button, main [data-home]")?.focus({ preventScroll: true });
  }
  followDraft();
  followScroll();
  followCaptions();
  followHold();
  followEarpiece();
  followMicrophone();
  stayAwake();
}

// Nobody touches the table's screen during a game, and it must not go dark.
let awake = null;

function stayAwake() {
  const wanted = (page.state?.game || microphone.lent) && page.link === "open" && !document.hidden;
  if (wanted) awake ??= navigator.wakeLock?.request("screen").catch(() => null);
  else {
    awake?.then((lock) => lock?.release());
    awake = null;
  }
}

function takeCodeFromAddress() {
  const code = location.hash.slice(1);
  if (isHost || !/^\d{1,64}$/.test(code)) return;
  remember("pass", { ...recall("pass", {}), code });
  history.replaceState(null, "", location.pathname);
}

on("lost", () => page.state && announce(t("link.lost")));
on(
  "dismissed",
  ({ reason }) =>
    speak(document.documentElement.lang) &&
    announce(t(reason === "closed" ? "link.closed" : `refused.${reason}`)),
);

on("refused", (refusal) => {
  const text = refusal.reason === "setup" ? refusal.text : t(`refused.${refusal.reason}`, refusal);
  if (["setup", "no_network"].includes(refusal.reason)) {
    redraw({ refusal });
    announce(text);
  } else toast(text);
});

on("notice", ({ text, buzz }) => {
  // A notice in a game is also one of its captions, and is announced as such.
  toast(text, !page.state?.game || !(isHost || page.state.you));
  if (buzz) navigator.vibrate?.(BUZZ_MS);
});

addEventListener("hashchange", () => {
  takeCodeFromAddress();
  connect();
});

document.addEventListener("visibilitychange", stayAwake);

drawWith(draw);
takeCodeFromAddress();
takeCarried();
loadGames().then(connect);
redraw();
