// Views describe elements, and `patch` brings the page into line without disturbing the focus.
// Text only ever becomes text nodes, so nothing that people type is read as markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();

/** `h("p.note.big", {key, onclick, style: {"--x": 1}}, ...children)`. The attributes may be left out. */
export function h(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const given = children[0]?.constructor === Object && !children[0].tag ? children.shift() : {};
  const { key, class: more, ...attributes } = given;
  attributes.class = [...classes, more].filter(Boolean).join(" ") || null;
  return { tag, key, attributes, children };
}

export function patch(parent, children) {
  const wanted = flatten(children, "");
  const present = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.id, node]));
  const kept = new Set(wanted.map(({ id }) => id));
  for (const [id, node] of present) if (id && !kept.has(id)) node.remove();
  wanted.forEach(({ id, view }, index) => {
    const node = present.get(id) ?? create(view, parent);
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
    update(node, view, id);
  });
}

// An absent child keeps its place in the count, so that its siblings keep their elements.
function flatten(children, path) {
  return children.flatMap((view, index) => {
    if (Array.isArray(view)) return flatten(view, `${path}${index}.`);
    if (view === null || view === undefined || view === false || view === "") return [];
    return [{ id: `${view.tag} ${view.key === undefined ? path + index : `=${view.key}`}`, view }];
  });
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  const inSvg = tag === "svg" || parent.namespaceURI === SVG;
  return inSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, view, id) {
  const before = drawn.get(node)?.attributes ?? {};
  drawn.set(node, { id, attributes: view.attributes });
  if (!view.tag) {
    if (node.data !== String(view)) node.data = view;
    return;
  }
  patch(node, view.children);
  for (const name of Object.keys({ ...before, ...view.attributes })) {
    const value = view.attributes[name];
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (name === "style")
      for (const pair of Object.entries(value ?? {})) node.style.setProperty(...pair);
    else if (PROPERTIES.has(name)) setProperty(node, name, value);
    else if (value !== before[name]) setAttribute(node, name, value);
  }
}

function setProperty(node, name, value) {
  const beingTyped = node === document.activeElement && node.type === "number";
  if (!beingTyped && (node[name] != value || node.tagName === "OPTION")) node[name] = value;
}

function setAttribute(node, name, value) {
  const spelt = name.startsWith("aria-") && typeof value === "boolean";
  if (!spelt && (value === null || value === undefined || value === false)) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !spelt ? "" : value);
}
