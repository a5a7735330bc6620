// What lies behind a modal. Few modals declare themselves, so this looks for a backdrop and works out paint order.

import { hitAt, parentOf, rootOf } from "./dom.js";
import { ON_HOVER } from "./sight.js";

/** @typedef {import("./sight.js").Sight} Sight */
/**
 * The `z-index` and tree position of each stacking context that an element is painted in.
 * @typedef {[number, number][]} Layer
 */

/** A backdrop may leave a header or a side bar free. */
const BACKDROP_SHARE = 0.8;

/** @param {Sight[]} sights every element, in tree order @returns {Set<Element>} */
export function coveredAmong(sights) {
  const modals = sights.filter(({ element }) => element.localName === "dialog" && element.matches(":modal"));
  const hit = modals.length > 1 ? hitAt({ x: 1, y: 1 })?.closest(":modal") : null;
  const modal = hit ?? modals.at(-1)?.element;
  // Some libraries draw no backdrop, and turn off the pointer for all but their popup.
  const pointerOff = sights[0]?.style.pointerEvents === "none";
  const backdrops = sights.flatMap(asBackdrop);
  const layers = backdrops.length > 0 ? layersOf(sights) : null;

  /** @type {Set<Element | null>[]} */
  const [inert, inModal, inPopup] = [new Set(), new Set(), new Set()];
  /** @type {Set<Element>} */
  const covered = new Set();
  for (const sight of sights) {
    const { element } = sight;
    const parent = parentOf(element);
    if (element === modal || inModal.has(parent)) inModal.add(element);
    if (element.hasAttribute("inert") || (element !== modal && inert.has(parent))) inert.add(element);
    if (pointerOff && (inPopup.has(parent) || sight.style.pointerEvents !== "none")) inPopup.add(element);
    let beneath = false;
    for (const backdrop of backdrops) {
      if (element === backdrop.sight.element || backdrop.content.has(parent)) backdrop.content.add(element);
      else beneath ||= spans(backdrop, sight) && isBelow(layers?.get(element), layers?.get(backdrop.sight.element));
    }
    if (beneath || inert.has(element) || (modal && !inModal.has(element)) || (pointerOff && !inPopup.has(element))) {
      covered.add(element);
    }
  }
  return covered;
}

/** @typedef {{sight: Sight, box: DOMRect, fixed: boolean, content: Set<Element | null>}} Backdrop */

/** @param {Sight} sight @returns {Backdrop[]} */
function asBackdrop(sight) {
  const { element, position, style } = sight;
  if ((position !== "fixed" && position !== "absolute") || sight.level >= ON_HOVER) return [];
  const drawnBefore = position === "fixed" && hitAt({ x: 1, y: 1 }) === element && isFixed(element, "::before");
  const box = drawnBefore ? new DOMRect(0, 0, innerWidth, innerHeight) : sight.box;
  const width = Math.min(box.right, innerWidth) - Math.max(box.left, 0);
  const height = Math.min(box.bottom, innerHeight) - Math.max(box.top, 0);
  if (width <= 0 || width * height < BACKDROP_SHARE * innerWidth * innerHeight || style.pointerEvents === "none")
    return [];
  const there = rootOf(element)
    .elementsFromPoint(innerWidth / 2, innerHeight / 2)
    .includes(element);
  return there ? [{ sight, box, fixed: position === "fixed", content: new Set() }] : [];
}

/** @param {Element} element @param {string} pseudo */
function isFixed(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  return style.content !== "none" && style.position === "fixed";
}

/**
 * Scrolling brings a thing from off screen to beneath a fixed backdrop.
 * @param {Backdrop} backdrop
 * @param {Sight} sight
 */
function spans({ box, fixed }, sight) {
  if (sight.boxless) return fixed;
  const [x, y] = [sight.box.x + sight.box.width / 2, sight.box.y + sight.box.height / 2];
  const across = (x >= box.left && x <= box.right) || (fixed && (x < 0 || x > document.documentElement.clientWidth));
  const down = (y >= box.top && y <= box.bottom) || (fixed && (y < 0 || y > document.documentElement.clientHeight));
  return across && down;
}

/** @param {Sight[]} sights */
function layersOf(sights) {
  /** @type {Map<Element | null, Layer>[]} */
  const [layers, contexts] = [new Map(), new Map()];
  /** @type {Set<Element | null>} */
  const flexible = new Set();
  sights.forEach(({ element, style, display, position }, order) => {
    const parent = parentOf(element);
    if (/flex|grid/.test(display)) flexible.add(element);
    const z = position !== "static" || flexible.has(parent) ? parseInt(style.zIndex) : NaN;
    const stacks = !isNaN(z) || position === "fixed" || position === "sticky" || isFlattened(style);
    const context = contexts.get(parent) ?? [];
    /** @type {Layer} */
    let layer = stacks || position !== "static" ? [...context, [z || 0, order]] : (layers.get(parent) ?? []);
    const topmost = position !== "static" && element.matches(":modal, :popover-open");
    if (topmost) layer = [[Number.MAX_SAFE_INTEGER, order]];
    layers.set(element, layer);
    contexts.set(element, stacks || topmost ? layer : context);
  });
  return layers;
}

/** @param {CSSStyleDeclaration} style */
const isFlattened = (style) =>
  style.opacity !== "1" || style.transform !== "none" || style.filter !== "none" || style.isolation === "isolate";

/** @param {Layer} one @param {Layer} other */
function isBelow(one = [], other = []) {
  for (let depth = 0; depth < Math.max(one.length, other.length); depth++) {
    // A context's own content is painted above its negative layers and below all the others.
    const [[z, order], [otherZ, otherOrder]] = [one[depth] ?? [0, -1], other[depth] ?? [0, -1]];
    if (z !== otherZ || order !== otherOrder) return z === otherZ ? order < otherOrder : z < otherZ;
  }
  return false;
}
