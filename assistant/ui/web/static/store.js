// What the page knows, and the one way to redraw it.

export const isHost = document.documentElement.dataset.role === "host";

export const page = {
  state: null, // The referee's last word.
  link: "connecting", // Then "open", "lost" or "closed". A guest who must give the code is "outside".
  refusal: null, // Why the set-up, the code or the phones were refused.
  toast: "",
  dialog: "",
};

let draw = () => {};
let due = false;

export function drawWith(drawing) {
  draw = drawing;
}

export function redraw(changes = {}) {
  Object.assign(page, changes);
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

// A browser may refuse to store anything. It is then kept until the page closes.
const remembered = new Map();

export function recall(name, otherwise = null) {
  try {
    return remembered.get(name) ?? JSON.parse(localStorage.getItem(`arbitre.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  remembered.set(name, value);
  try {
    localStorage.setItem(`arbitre.${name}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}
