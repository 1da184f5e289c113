// Builds and updates elements. Strings only ever become text, so a name cannot become markup.

const words = JSON.parse(document.body.dataset.words);

/**
 * By a view's kind, its `table`. Each game's script adds its own, and optionally the players' `standings`, a `heading`,
 * another kind whose `layout` it shares, the earlier view at which it is still `paced`,
 * its own buttons for some `moves`, how to `act` on a tap at an element with `data-act` (and `data-quick`, if several
 * in a row count), what should `follow` once it is drawn, and the kinds of question that it `asks` with no words.
 */
export const views = {};

/** By command, the drawing on a button whose choice names none. Games add theirs. */
export const pictures = {
  play: "i-play", resume: "i-resume", players: "person", settings: "i-gear", history: "i-book", doctor: "i-sound",
  teach: "i-microphone", ear_check: "i-microphone", done: "tick", ready: "tick", start: "i-play", continue: "i-play",
  skip: "i-skip", next: "right", back: "left", cancel: "cross", spell: "i-pencil", usual: "i-play", lesson: "i-bulb",
  hint: "i-bulb", keys: "i-keyboard", "one-switch": "i-switch", "two-switches": "i-switches",
  undo: "i-undo", repeat: "i-sound", stop: "i-hush", pause: "i-pause", menu: "house", quit: "i-power", help: "i-help",
  status: "i-book", choices: "i-more", yes: "tick", no: "cross", unfinished: "i-resume", slow: "i-tortoise",
  slowest: "i-snail", retell: "i-sound", delete: "cross", record: "i-camera", results: "star",
};

export const $ = (id) => document.getElementById(id);

/** Gives the lines of a game, or of the page itself. A line with `one` and `other` is chosen by `n`. */
export const linesOf = (owner) => (key, values = {}) => {
  const entry = words[owner][key];
  const line = typeof entry === "string" ? entry : entry[values.n === 1 ? "one" : "other"];
  return line.replace(/\{(\w+)\}/g, (_, name) => values[name]);
};

export const say = linesOf("page");

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    // The content security policy forbids the attribute `style`, but not its properties.
    if (name === "style") for (const entry of Object.entries(value)) element.style.setProperty(...entry);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);

export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const times = (n, make) => Array.from({ length: n }, (_, index) => make(index));

/** The names whose condition holds. */
export const classes = (always, conditions = {}) => [always, ...Object.keys(conditions).filter((name) => conditions[name])].join(" ");

/** A drawing from the sprites, centred on x and y. */
export const figure = (name, x, y, size, attributes = {}) =>
  svg("use", { href: `#${name}`, x: x - size / 2, y: y - size / 2, width: size, height: size, ...attributes });

/** A drawing that may be crossed off. */
export const symbol = ({ name, crossed }, x, y, size) =>
  [figure(name, x, y, size, { class: crossed && "spent" }), crossed && figure("crossed", x, y, size)];

/** A drawing within text. Without a label it is decoration. */
export function icon(name, { label, crossed } = {}) {
  const meaning = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  return svg("svg", { class: "art", viewBox: "0 0 100 100", ...meaning }, symbol({ name, crossed }, 50, 50, 100));
}

/** Text that shrinks to stay within a width. */
export function label(text, x, y, size, width, attributes = {}) {
  const fitted = Math.min(size, width / (0.64 * String(text).length));
  return svg("text", { x, y, "font-size": fitted.toFixed(1), ...attributes }, String(text));
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Makes an element's children like these, keeping those that stay: so focus, open groups and animations survive. */
export function update(parent, ...children) {
  const old = new Map();
  for (const node of parent.childNodes) {
    if (!old.has(identity(node))) old.set(identity(node), []);
    old.get(identity(node)).push(node);
  }
  const wanted = present(children).map((child) => {
    const fresh = child instanceof Node ? child : document.createTextNode(child);
    const kept = old.get(identity(fresh))?.shift();
    return kept ? patch(kept, fresh) : fresh;
  });
  for (const node of [...old.values()].flat()) node.remove();
  wanted.forEach((node, index) => {
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function patch(kept, fresh) {
  if (kept.isEqualNode(fresh)) return kept;
  if (kept instanceof Text) return Object.assign(kept, { data: fresh.data });
  for (const name of kept.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) kept.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name === "style") kept.style.cssText = value;
    else if (name !== "open" && kept.getAttribute(name) !== value) kept.setAttribute(name, value);
  }
  update(kept, ...fresh.childNodes);
  return kept;
}

/** Falls over a table when a game is won. */
export function confetti() {
  const PIECES = 28;
  const piece = (n) => html("i", { style: { "--n": n, "--x": `${(n * 37) % 100}%`, "--y": `${(n * 53) % 97}%` } });
  return html("div", { class: "confetti", "data-key": "confetti" }, times(PIECES, piece));
}
