// This phone's microphone, sent to the referee while the game listens and at no other time.

import { showLevel } from "./gauges.js";
import { on, send } from "./link.js";
import { openSocket } from "./socket.js";
import { page, recall, redraw } from "./store.js";

// The referee compares the phones' levels, so no phone may adjust its own.
const UNTOUCHED = { channelCount: 1, echoCancellation: false, noiseSuppression: false, autoGainControl: false };
const RETRY_MS = 1000;
// Sound that waits longer than this for the network would come too late to be used.
const BACKLOG_SECONDS = 0.4;
const SECRET_TAIL_MS = 300;

// Its owner's wishes are kept with the tab's history, so that they outlast a reload and nothing more.
export const microphone = {
  lent: false,
  muted: false,
  heard: false, // The referee is taking its sound.
  fault: "",
  ...history.state,
};

let device = null;
let socket = null;
let sent = 0;
let retryAt = 0;
let withheldUntil = 0;
let told = false;

function wish(lent, muted) {
  Object.assign(microphone, { lent, muted, fault: "" });
  history.replaceState({ lent, muted }, "");
}

export const lend = () => wish(true, false);
export const mute = (muted) => wish(true, muted);
export const giveBack = () => wish(false, false);

async function openDevice() {
  if (navigator.audioSession) navigator.audioSession.type = "play-and-record";
  const mine = (device = { audio: new AudioContext() });
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio: UNTOUCHED });
    [mine.track] = stream.getAudioTracks();
    await mine.audio.audioWorklet.addModule("/static/capture_worklet.js");
    const packets = new AudioWorkletNode(mine.audio, "packets");
    packets.port.onmessage = ({ data }) => device === mine && take(data);
    mine.source = mine.audio.createMediaStreamSource(stream);
    mine.source.connect(packets).connect(mine.audio.destination);
    mine.audio.onstatechange = mine.track.onmute = mine.track.onunmute = mine.track.onended = () => redraw();
    mine.audio.resume();
  } catch (error) {
    if (device === mine) {
      giveBack();
      microphone.fault = error.name === "NotAllowedError" ? "denied" : "failed";
    }
  }
  if (device !== mine) mine.track?.stop();
  redraw();
}

/** While it is lent, the next redraw opens it afresh. */
export function closeDevice() {
  hangUp();
  device?.track?.stop();
  device?.audio.close();
  device = null;
}

/** Headphones leak, and the referee must not hear the secret that this phone is speaking. */
export function withholdSound(speaking) {
  withheldUntil = speaking ? Infinity : Math.min(withheldUntil, performance.now() + SECRET_TAIL_MS);
}

/** A locked screen or a call stops the capture. */
export const interrupted = () =>
  Boolean(device?.source) &&
  (device.audio.state !== "running" || device.track.muted || device.track.readyState === "ended");

const isOn = () => Boolean(device) && !microphone.muted && !document.hidden && !interrupted();
const wanted = () => isOn() && page.link === "open" && page.state?.microphone?.wanted;

/** After each redraw. */
export function followMicrophone() {
  const { link, state } = page;
  if (microphone.lent && (link === "outside" || (state?.game && !state.you))) giveBack();
  if (!microphone.lent || link === "closed" || (state?.seats && !state.you)) closeDevice();
  else if (!device && link === "open" && !document.hidden) openDevice();
  if (!wanted()) hangUp();
  if (link === "open" && told !== isOn()) send({ type: "lending", on: (told = isOn()) });
}

on("open", () => (told = false));
on("seated", ({ token }) => token || giveBack());

function take({ frames, peak }) {
  showLevel(microphone.muted ? 0 : peak);
  if (!wanted()) return;
  if (!socket && performance.now() > retryAt) call();
  if (!microphone.heard) return;
  const first = sent;
  sent += frames.length;
  const backlog = socket.bufferedAmount / frames.BYTES_PER_ELEMENT / device.audio.sampleRate;
  if (backlog > BACKLOG_SECONDS || performance.now() < withheldUntil) return;
  const packet = new ArrayBuffer(4 + frames.byteLength);
  new DataView(packet).setUint32(0, first, true);
  new Int16Array(packet, 4).set(frames);
  socket.send(packet);
}

// Each socket is a new stream, which the referee places afresh on its time line.
function call() {
  const rate = Math.round(device.audio.sampleRate);
  [socket, sent] = [openSocket("/live/microphone"), 0];
  socket.onopen = () => socket.send(JSON.stringify({ token: recall("pass", {}).token ?? "", rate }));
  socket.onmessage = () => {
    microphone.heard = true;
    redraw();
  };
  socket.onclose = () => {
    retryAt = performance.now() + RETRY_MS;
    hangUp();
  };
}

function hangUp() {
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  [socket, microphone.heard] = [null, false];
  redraw();
}

document.addEventListener("visibilitychange", () => {
  if (device?.track?.readyState === "ended") closeDevice();
  else if (!document.hidden) device?.audio.resume();
  redraw();
});
