// The rendered tree, in which open shadow roots and slots are in place, and the numbers by which Rust names its nodes.

/** @typedef {Document | ShadowRoot} Root */
/** @typedef {{x: number, y: number}} Point */

/** @type {WeakMap<Node, number>} */
const numbers = new WeakMap();
/** @type {WeakRef<Element | Text>[]} */
const numbered = [];

/** Thrown when a node has left the page. */
export class Stale extends Error {}

/** @param {Element | Text} node */
export function numberOf(node) {
  let number = numbers.get(node);
  if (number === undefined) {
    number = numbered.push(new WeakRef(node));
    numbers.set(node, number);
  }
  return number;
}

/** @param {number} number */
export function nodeOf(number) {
  const node = numbered[number - 1]?.deref();
  if (!node?.isConnected || node.ownerDocument !== document) throw new Stale();
  return node;
}

/** A text node stands for its parent. @param {Element | Text} node */
export function elementAt(node) {
  const element = node instanceof Text ? parentOf(node) : node;
  if (!element) throw new Stale();
  return element;
}

/** @param {number} number */
export const elementOf = (number) => elementAt(nodeOf(number));

/** @param {Element | Text} node @returns {Element | null} */
export function parentOf(node) {
  const parent = node.assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** The element itself, then its ancestors. @param {Element | null} element */
export function lineage(element) {
  const line = [];
  for (let at = element; at; at = parentOf(at)) line.push(at);
  return line;
}

/** @param {Element} outer @param {Element} inner */
export const holds = (outer, inner) => lineage(inner).includes(outer);

/** @param {Element} element @returns {(Element | Text)[]} */
export function childrenOf(element) {
  const nodes = element instanceof HTMLSlotElement ? /** @type {(Element | Text)[]} */ (element.assignedNodes()) : [];
  if (nodes.length > 0) return nodes;
  for (let node = (element.shadowRoot ?? element).firstChild; node; node = node.nextSibling) {
    if (node instanceof Element || node instanceof Text) nodes.push(node);
  }
  return nodes;
}

/** @param {Node} node */
export const rootOf = (node) => /** @type {Root} */ (node.getRootNode());

/** The document and every open shadow root in it. @param {Root} root @returns {Root[]} */
export function allRoots(root = document) {
  const hosts = [...root.querySelectorAll("*")].filter((element) => element.shadowRoot);
  return [root, ...hosts.flatMap((host) => allRoots(/** @type {ShadowRoot} */ (host.shadowRoot)))];
}

/** The elements that an attribute such as `aria-labelledby` lists. @param {Element} element @param {string} name */
export function referenced(element, name) {
  const ids = element.getAttribute(name)?.split(/\s+/);
  return ids?.flatMap((id) => rootOf(element).getElementById(id) ?? []) ?? [];
}

/** The first of these attributes that is not blank. @param {Element} element @param {string[]} names */
export function attribute(element, ...names) {
  for (const name of names) {
    const value = element.getAttribute(name);
    if (value?.trim()) return tidy(value);
  }
  return "";
}

/** @param {string} text */
export const tidy = (text) => text.replace(/\s+/g, " ").trim();

export function focusedElement() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** What a click here would land on. @param {Point} point */
export function hitAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (inner === hit) return slotShowing(hit, x, y) ?? hit;
    if (!inner || !hit.shadowRoot.contains(inner)) break;
    hit = inner;
  }
  return hit;
}

/**
 * Slotted text is hit as its host, although its events pass through the slot.
 * @param {Element} host
 * @param {number} x
 * @param {number} y
 */
function slotShowing(host, x, y) {
  /** @param {DOMRect} box */
  const spansPoint = (box) => x >= box.left - 1 && x <= box.right && y >= box.top - 1 && y <= box.bottom;
  const texts = [...host.childNodes].filter((node) => node instanceof Text);
  return texts.find((text) => [...extentOf(text).getClientRects()].some(spansPoint))?.assignedSlot;
}

const measure = new Range();

/**
 * What has a node's boxes. The range is shared, as every live one slows the page's changes.
 * @param {Element | Text} node
 */
export function extentOf(node) {
  if (node instanceof Element) return node;
  measure.selectNodeContents(node);
  return measure;
}

export const UNRENDERED = new Set(["script", "style", "template", "noscript", "link", "meta", "title", "datalist"]);
/** Their children are data or fallback, not part of the page. */
export const OPAQUE = new Set([
  "select",
  "textarea",
  "iframe",
  "frame",
  "video",
  "audio",
  "canvas",
  "progress",
  "meter",
]);
export const TEST_IDS = ["data-testid", "data-test-id", "data-test", "data-cy", "data-qa"];

/** @param {Element | Text} node */
const isRendered = (node) => node instanceof Text || !UNRENDERED.has(node.localName);

/** The children that a person could come to see. @param {Element} element */
export function contentOf(element) {
  const tag = element.localName;
  if (OPAQUE.has(tag)) return [];
  if (tag === "svg") return [...element.querySelectorAll("text, foreignObject")];
  const children = childrenOf(element);
  return children.every(isRendered) ? children : children.filter(isRendered);
}
