// Where a node can be clicked: on itself, or on what a page draws in its place.

import { elementAt, extentOf, holds, lineage, parentOf } from "./dom.js";
import { isEditor } from "./editors.js";
import { Namer } from "./names.js";
import { FIELD_ROLES, hasClickHandler, isControl, isNativeField, isTickBox, roleOf } from "./roles.js";
import { ON_HOVER, VISIBLE } from "./sight.js";

/** @typedef {import("./dom.js").Point} Point */
/**
 * A node to aim at, and which elements under the mouse mean that the target gets the click.
 * @typedef {{node: Element | Text, accepts: (hit: Element) => boolean}} Surface
 */

/** Anything taller is a part of the page, not the frame around one field. */
const TALLEST_WRAPPER = 100;
const ITEM_ROLES = new Set(["option", "menuitem", "tab", "treeitem"]);
const REMOVERS = /clear|remove|close|delete/i;

/**
 * The elements from `hit` up to, but without, `outer`; null if it is elsewhere.
 * @param {Element} outer
 * @param {Element} hit
 */
function between(outer, hit) {
  const line = lineage(hit);
  const depth = line.indexOf(outer);
  return depth < 0 ? null : line.slice(0, depth);
}

/** @param {Element} element */
const takesClicks = (element) =>
  isControl(element) || hasClickHandler(element) || (element instanceof HTMLLabelElement && element.control !== null);

/**
 * Whether a nested control is how `outer` itself is worked, as the link that fills a tab is.
 * @param {Element} inner
 * @param {Element} outer
 */
function standsFor(inner, outer) {
  if (outer instanceof HTMLLabelElement) return inner === outer.control;
  const role = roleOf(outer);
  if (role === "combobox" || isEditor(outer)) return FIELD_ROLES.has(roleOf(inner));
  const sameWords = inner.textContent?.trim() === outer.textContent?.trim();
  if (FIELD_ROLES.has(role)) return isTickBox(inner) || (sameWords && inner.localName === "label");
  if (outer.shadowRoot?.contains(inner)) return outer.shadowRoot.querySelectorAll("a, button, input").length === 1;
  return sameWords && (ITEM_ROLES.has(role) || (role === "link" && roleOf(inner) === "button"));
}

/**
 * @param {Element | Text} node
 * @param {boolean} clicks false for a hover, which nested controls do not spoil
 * @returns {Surface}
 */
function ownSurface(node, clicks) {
  const element = elementAt(node);
  // With `display: contents` there is no box to hit.
  const passesThrough =
    getComputedStyle(element).pointerEvents === "none" || getComputedStyle(element).display === "contents";
  /** @param {Element} hit */
  const accepts = (hit) => {
    const nested = between(element, hit);
    if (nested) return !clicks || nested.every((inner) => !takesClicks(inner) || standsFor(inner, element));
    if (!passesThrough || (clicks && isControl(element))) return false;
    if (holds(hit, element)) return !clicks || (between(hit, element) ?? []).every((inner) => !isControl(inner));
    // A placeholder that is drawn over its field.
    return isNativeField(hit) && !isTickBox(hit) && wrappersOf(hit).some((wrapper) => holds(wrapper, element));
  };
  return { node, accepts };
}

/** The small boxes around a field that hold no other field, innermost first. @param {Element} field */
function wrappersOf(field) {
  const wrappers = [];
  for (let box = parentOf(field); box && wrappers.length < 4; box = parentOf(box)) {
    if (box.matches("body, form, tr, dialog, a[href]") || box.getBoundingClientRect().height > TALLEST_WRAPPER) break;
    const fields = box.querySelectorAll("input:not([type=hidden], [aria-hidden=true]), select, textarea");
    if ([...fields].some((other) => other !== field)) break;
    wrappers.push(box);
  }
  return wrappers;
}

/** @param {Element} field @param {Element} wrapper @param {Element} node @returns {Surface} */
function wrapperSurface(field, wrapper, node) {
  /** @param {Element} inner */
  const harmless = (inner) => {
    if (inner === field || roleOf(inner) === "combobox") return true;
    if (inner instanceof HTMLLabelElement && inner.control === field) return true;
    return !takesClicks(inner) && !REMOVERS.test(/\S+$/.exec(inner.getAttribute("class") ?? "")?.[0] ?? "");
  };
  return { node, accepts: (hit) => between(wrapper, hit)?.every(harmless) ?? false };
}

/**
 * Best first.
 * @param {Element | Text} node
 * @param {boolean} clicks
 * @param {import("./sight.js").Eye} eye
 * @returns {Surface[]}
 */
export function surfacesOf(node, clicks, eye) {
  const level = eye.levelOf(node);
  if (node instanceof Text || !isNativeField(node)) return level === VISIBLE ? [ownSurface(node, clicks)] : [];
  /** @param {Element} element */
  const visible = (element) => eye.levelOf(element) === VISIBLE;
  const surfaces = level < ON_HOVER ? [ownSurface(node, clicks)] : [];
  const drawnByOthers = isTickBox(node) || node.type === "file";
  if (level === ON_HOVER || (level > ON_HOVER && !drawnByOthers) || roleOf(node) === "button") return surfaces;
  const labels = new Namer().labelsOf(node).filter(visible);
  if (drawnByOthers && (level !== VISIBLE || labels.length > 0))
    surfaces.push(...labels.map((label) => ownSurface(label, clicks)));
  const wrappers = wrappersOf(node).filter(visible);
  if (level < ON_HOVER) surfaces.push(...wrappers.map((wrapper) => wrapperSurface(node, wrapper, node)));
  if (level !== VISIBLE || node.getBoundingClientRect().width < 20) {
    for (const wrapper of wrappers.slice(0, drawnByOthers ? 1 : undefined)) {
      const boxes = drawnByOthers ? [node.nextElementSibling, node.previousElementSibling, wrapper] : [wrapper];
      for (const box of boxes) if (box && visible(box)) surfaces.push(wrapperSurface(node, wrapper, box));
    }
  }
  return surfaces;
}

/** A surface for the mouse to rest on. @param {Element} element */
export const restingSurface = (element) => ownSurface(element, false);

const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.08, 0.5],
  [0.92, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.02, 0.1],
  [0.98, 0.9],
];

/** Points on screen worth trying, best first. @param {Element | Text} node @returns {Generator<Point>} */
export function* pointsOn(node) {
  let boxes = [...extentOf(node).getClientRects()].filter((box) => box.width > 0 && box.height > 0);
  if (boxes.length === 0 && node instanceof Element) {
    // All that it shows is floated or placed.
    const content = new Range();
    content.selectNodeContents(node);
    boxes = [...content.getClientRects()];
  }
  for (const [across, down] of SPOTS) {
    for (const box of boxes.slice(0, 8)) {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
      // Whole pixels, so that the hit test and the real event agree.
      if (width >= 1 && height >= 1) yield { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
    }
  }
}
