// Describing the page, and bringing the document into line with that. Strings only ever become text
// nodes, so no label or message can be markup. An element that stays is changed in place, so it
// keeps its focus, its scrolling and a tap that is under way.

/** @type {WeakMap<Node, Shape>} */
const drawnAs = new WeakMap();

/** These are state that the user changes too, and not only attributes. */
const LIVE = ["value", "checked"];

/**
 * The pieces of `content` that show, in one list.
 * @param {Content} content
 * @returns {(Shape | string)[]}
 */
export function present(content) {
  if (Array.isArray(content)) return content.flatMap(present);
  if (content == null || content === false || content === "") return [];
  return [typeof content === "object" ? content : String(content)];
}

/**
 * An HTML element. `key` tells it from its like, and `drawn` is called with it after each drawing.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Content} children
 * @returns {Shape}
 */
export function h(tag, attributes, ...children) {
  return { space: "http://www.w3.org/1999/xhtml", tag, attributes, children };
}

/** @type {typeof h} */
export const svg = (...shape) => ({ ...h(...shape), space: "http://www.w3.org/2000/svg" });

/** @param {Shape | string | undefined} shape */
const identity = (shape) =>
  typeof shape === "object" ? `${shape.tag} ${shape.attributes.key ?? shape.attributes.class}` : "text";

/**
 * Makes `content` the children of `parent`.
 * @param {Element} parent
 * @param {Content} content
 */
export function patch(parent, content) {
  /** @type {Record<string, ChildNode[]>} */
  const spare = {};
  for (const node of parent.childNodes) {
    (spare[node instanceof Text || drawnAs.has(node) ? identity(drawnAs.get(node)) : "foreign"] ??= []).push(
      node,
    );
  }
  const nodes = present(content).map((shape) => update(spare[identity(shape)]?.shift(), shape));
  for (const node of Object.values(spare).flat()) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {ChildNode | undefined} node
 * @param {Shape | string} shape
 * @returns {ChildNode}
 */
function update(node, shape) {
  if (typeof shape === "string") {
    if (node && node.nodeValue !== shape) node.nodeValue = shape;
    return node ?? new Text(shape);
  }
  const element = /** @type {HTMLElement} */ (node ?? document.createElementNS(shape.space, shape.tag));
  const [before, { drawn, ...now }] = [drawnAs.get(element)?.attributes ?? {}, shape.attributes];
  drawnAs.set(element, shape);
  patch(element, shape.children);
  for (const name of Object.keys({ ...before, ...now })) {
    const isOverruled = LIVE.includes(name) && !element.matches("input:not([type=checkbox]):focus");
    if (name !== "drawn" && (isOverruled || now[name] !== before[name])) set(element, name, now[name]);
  }
  if (drawn) queueMicrotask(() => drawn(element));
  return element;
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {any} value
 */
function set(element, name, value) {
  if (name.startsWith("on") || LIVE.includes(name)) {
    const wanted = name === "value" ? String(value) : value;
    if (Reflect.get(element, name) !== wanted) Reflect.set(element, name, wanted);
  } else if (name === "style") {
    for (const [property, setting] of Object.entries(value ?? {}))
      element.style.setProperty(property, setting);
  } else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
  else element.setAttribute(name === "key" ? "data-key" : name, value);
}

/** @param {string} selector Of an element that the page always has. */
export const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const revealed = new WeakSet();

/**
 * For `drawn`: scrolls to an element when it first shows `news`, which on a phone is below the fold.
 * @param {object} news
 */
export const revealOnce = (news) => (/** @type {Element} */ element) => {
  if (!revealed.has(news)) element.scrollIntoView({ block: "nearest" });
  revealed.add(news);
};

let draw = () => {};
let isDue = false;

/** @param {() => void} drawing Draws the whole page. */
export function drawsWith(drawing) {
  draw = drawing;
}

/** Draws the page again, once the change in hand is complete. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}
