// The connection to the referee. It comes back by itself after a lock screen or a lost network.

import { openSocket } from "./socket.js";
import { isHost, page, recall, redraw, remember } from "./store.js";

const SILENCE_MS = 6000; // The referee sends something every second.
const WAKING_MS = 2000;
const RETRY_MS = 1000;

const listeners = {};
let socket = null;
let heardAt = 0;
let retry = 0;

/** Listen for a type of message, or for "open" or "lost". */
export function on(type, listener) {
  (listeners[type] ??= []).push(listener);
}

/** A press made while the link is down is dropped: by the time it is back, play has moved on. */
export function send(message) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

// It outlasts the seat, so that the referee knows which secrets this phone has been sent.
function phoneName() {
  if (!recall("phone")) remember("phone", { name: crypto.getRandomValues(new Uint32Array(3)).join("-") });
  return recall("phone").name;
}

export function connect() {
  hangUp();
  const pass = recall("pass", {});
  if (!isHost && !pass.code && !pass.token) {
    redraw({ link: "outside" });
    return;
  }
  socket = openSocket(`/live/${isHost ? "host" : "guest"}`);
  heardAt = performance.now();
  socket.onopen = () => {
    if (!isHost) send({ type: "hello", code: pass.code ?? "", token: pass.token ?? "", phone: phoneName() });
    emit({ type: "open" });
  };
  socket.onmessage = ({ data }) => {
    heardAt = performance.now();
    emit(JSON.parse(data));
  };
  socket.onclose = lose;
}

export function join(code) {
  remember("pass", { ...recall("pass", {}), code });
  redraw({ refusal: null });
  connect();
}

function emit(message) {
  for (const listener of listeners[message.type] ?? []) listener(message);
}

function hangUp() {
  clearTimeout(retry);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lose() {
  hangUp();
  retry = setTimeout(connect, RETRY_MS);
  if (page.link === "closed" || page.link === "lost") return;
  redraw({ link: "lost" });
  emit({ type: "lost" });
}

// A phone that slept may hold a connection that died without a word.
function checkPulse(patience) {
  if (!socket || performance.now() - heardAt < patience) return;
  lose();
  connect();
}

// This listener is the first, so that the others find the state in place.
on("state", (state) =>
  redraw({ state, link: "open", refusal: state.game && !page.dialog ? null : page.refusal }),
);

on("seated", ({ token }) => remember("pass", { ...recall("pass", {}), token }));

on("dismissed", ({ reason }) => {
  if (reason === "closed") {
    redraw({ link: "closed" });
    return;
  }
  hangUp();
  remember("pass", {});
  redraw({ link: "outside", state: null, dialog: "", refusal: { reason } });
});

setInterval(() => document.hidden || checkPulse(SILENCE_MS), RETRY_MS);
document.addEventListener("visibilitychange", () => document.hidden || checkPulse(WAKING_MS));
addEventListener("online", () => checkPulse(WAKING_MS));
