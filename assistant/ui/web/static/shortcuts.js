// Single-key shortcuts. A letter is one only when it stands alone: in a word, it is somebody typing.

import { messageFor } from "./buttons.js";
import { comfort } from "./comfort.js";
import { send } from "./link.js";
import { page } from "./store.js";

const SHORTCUTS = {
  f: "found",
  p: "pass",
  x: "foul",
  z: "undo",
  b: "pause resume",
  s: "score",
  t: "time",
  r: "repeat",
};
const SAME_WORD_MS = 1000;
const NEXT_LETTER_MS = 500;

let word = "";
let typedAt = -Infinity;
let pending = [];

function messageOf(letter) {
  const names = (comfort.shortcuts && SHORTCUTS[letter.toLowerCase()]?.split(" ")) || [];
  const meant = page.state?.buttons.filter((one) => names.includes(one.name)) ?? [];
  return meant.length === 1 ? messageFor(meant[0]) : null;
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const inField = target.closest?.("input:not([type=checkbox], [type=radio]), textarea, select, dialog");
  if (inField || !/^\p{L}$/u.test(key) || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.timeStamp - typedAt > SAME_WORD_MS) [word, pending] = ["", []];
  typedAt = event.timeStamp;
  const message = messageOf(key);
  if (!page.state?.takes_guesses) {
    if (message) send(message);
    return;
  }
  word += key;
  if (message && [...word].every((letter) => letter === key)) {
    const take = () => {
      word = word.slice(1);
      send(message);
    };
    pending.push(setTimeout(take, NEXT_LETTER_MS));
    return;
  }
  pending.splice(0).forEach(clearTimeout);
  const field = document.getElementById("guess");
  if (!field) return;
  event.preventDefault();
  field.value += word;
  field.focus();
  word = "";
});
