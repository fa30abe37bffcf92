// With large text the page is longer than the screen. This keeps what matters now in sight.

import { cursor } from "./cursor.js";
import { page } from "./store.js";

const IN_SIGHT = 0.85; // Below this part of the screen, buttons may cover it.
// A reader's clock is running, so their card comes back soon after a message.
const GLANCE_MS = 2500;

let place = "";
let message = "";
let glance = 0;

/** The line to read, or the thing to do. */
function showLine() {
  clearTimeout(glance);
  glance = 0;
  const line = document.querySelector("[data-to-read]");
  const box = line?.getBoundingClientRect();
  if (box && (box.top < 0 || box.bottom > innerHeight * IN_SIGHT)) line.scrollIntoView();
}

/** After each redraw. */
export function followScroll() {
  const line = document.querySelector("[data-to-read]");
  const toast = document.querySelector(".toast");
  const [placeBefore, messageBefore] = [place, message];
  place = line ? `${line.dataset.toRead} ${cursor.place} ${page.state.game?.moment}` : "";
  message = toast && getComputedStyle(toast).position === "static" ? toast.textContent : "";
  if (message && message !== messageBefore) {
    toast.scrollIntoView();
    clearTimeout(glance);
    glance = document.querySelector("main.reading") && setTimeout(showLine, GLANCE_MS);
  } else if ((place !== placeBefore && !glance) || (messageBefore && !message)) showLine();
}
