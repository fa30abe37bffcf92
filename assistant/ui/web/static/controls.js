// Buttons and fields, each with its label.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { redraw } from "./store.js";

// The second half of a double click must not land on a button that has taken the first one's place.
let clicked = null;

addEventListener(
  "click",
  (event) => {
    const target = event.target.closest("button");
    if (event.detail > 1 && target && clicked && !clicked.isConnected) event.stopPropagation();
    else clicked = target;
  },
  { capture: true },
);

function redrawing(change, read) {
  return ({ target }) => {
    change(read(target));
    redraw();
  };
}

/** `look` holds its classes, and `picture` names its icon. */
export function button(label, act, { look = "", picture, ...attributes } = {}) {
  const onclick = redrawing(act, () => undefined);
  return h(
    "button",
    { type: "button", class: look, onclick, ...attributes },
    picture && icon(picture),
    h("span", label),
  );
}

/** `options` are pairs of a value and its label. */
export function select(label, options, value, change, { unseen = false, key } = {}) {
  const onchange = redrawing(change, ({ selectedIndex }) => options[selectedIndex][0]);
  return h(
    "label.field",
    { key },
    h("span", { class: unseen && "unseen" }, label),
    h(
      "select",
      { onchange, value: String(value) },
      options.map(([one, text]) => h("option", { value: String(one) }, text)),
    ),
  );
}

export function checkbox(label, checked, change, key) {
  const onchange = redrawing(change, (input) => input.checked);
  return h("label.check", { key }, h("input", { type: "checkbox", checked, onchange }), h("span", label));
}

/** An empty field gives null. */
export function number(label, value, change, { key, ...limits }) {
  const oninput = redrawing(change, (input) => (input.value === "" ? null : Number(input.value)));
  const input = h("input", {
    type: "number",
    inputmode: "numeric",
    min: 1,
    ...limits,
    value: value ?? "",
    oninput,
  });
  return h("label.field", { key }, h("span", label), input);
}

/** Radio buttons that look like tiles. `options` are pairs of a value and its content. */
export function tiles(name, legend, options, value, change, { look = "", unseen = false } = {}) {
  const tile = ([one, content]) =>
    h(
      "label.tile",
      { key: one },
      h("input", { type: "radio", name, checked: one === value, onchange: redrawing(change, () => one) }),
      content,
      icon("found"),
    );
  return h(
    "fieldset",
    h("legend", { class: unseen && "unseen" }, legend),
    h("div.tiles", { class: look }, options.map(tile)),
  );
}

/** A line to type and its button. The line is emptied once it is taken. */
export function entry(label, verb, take, { key, hint, look = "", ...attributes } = {}) {
  const onsubmit = (event) => {
    event.preventDefault();
    const input = event.target.elements[0];
    if (input.value.trim()) take(input.value.trim());
    input.value = "";
    redraw();
  };
  const described = hint && `${attributes.id}-hint`;
  const input = h("input", {
    type: "text",
    autocomplete: "off",
    maxlength: 60,
    "aria-describedby": described,
    ...attributes,
  });
  return h(
    "form.entry",
    { key, onsubmit },
    h("label.field", h("span", label), input),
    h("button", { class: look }, verb),
    hint && h("p.hint", { id: described }, hint),
  );
}

/** What went wrong. The `detail` of a fault is in English, unless told otherwise. */
export const problem = (text, detail, lang = "en") =>
  h("p.problem", icon("warning"), h("span", text, detail && [" ", h("span.detail", { lang }, detail)]));

export const percent = (value) =>
  new Intl.NumberFormat(document.documentElement.lang, { style: "percent" }).format(value / 100);

const including = (steps, value) => [...new Set([...steps, value])].sort((one, other) => one - other);

export const textSizes = (value) =>
  including([100, 125, 150, 200, 300, 400], value).map((size) => [size, percent(size)]);

export const speechRates = (value) =>
  including([0.6, 0.8, 1, 1.25, 1.5, 2, 2.5], value).map((rate) => [rate, percent(rate * 100)]);

export const delays = (value) => including([0, 15, 30, 45, 60, 120], value);
