// Finds the point at which the mouse reaches a node, or says what is in the way.

import { movingElements } from "./busy.js";
import { attribute, elementAt, elementOf, extentOf, hitAt, lineage, nodeOf, numberOf, tidy } from "./dom.js";
import { contentText } from "./names.js";
import { isControl, roleOf } from "./roles.js";
import { Eye, HIDDEN, VISIBLE } from "./sight.js";
import { pointsOn, restingSurface, surfacesOf } from "./surfaces.js";
import { activity } from "./watch.js";

/** @typedef {import("./dom.js").Point} Point */
/** @typedef {import("./surfaces.js").Surface} Surface */
/** @typedef {{covered: {by: string, node: number}}} Covered */
/**
 * @typedef {{ready: {point: Point, restless: boolean}} | {hover: Point} | Covered | "hidden" | "disabled" | "moving"} Aim
 */

/** The middle comes first, being farthest from sticky headers and footers. @type {ScrollLogicalPosition[]} */
const ALIGNMENTS = ["center", "end", "start"];
const RECENT_CHANGE = 20;

/** The last point found, kept for the guard to check. @type {{surface: Surface, point: Point, centre: Point} | null} */
let lastAim = null;
export const currentAim = () => lastAim;

/** @param {Element | Text} node */
export function centreOf(node) {
  const box = extentOf(node).getBoundingClientRect();
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @param {Element | Text} node @param {number} attempt */
export function bringIntoView(node, attempt) {
  const element = lineage(elementAt(node)).find((outer) => outer.getClientRects().length > 0);
  element?.scrollIntoView({ block: ALIGNMENTS[attempt % ALIGNMENTS.length], inline: "nearest", behavior: "instant" });
  const { y } = centreOf(node);
  if (node instanceof Text && (y < 0 || y > innerHeight)) scrollBy({ top: y - innerHeight / 2, behavior: "instant" });
}

/** @param {Surface} surface */
function freePoint({ node, accepts }) {
  for (const point of pointsOn(node)) {
    const hit = hitAt(point);
    if (hit && accepts(hit)) return point;
  }
  return null;
}

/** It is on screen, and the mouse goes through it. @param {Surface} surface */
function ignoresPointer({ node }) {
  const [element, hit] = [elementAt(node), hitAt(centreOf(node))];
  if (!hit || getComputedStyle(element).pointerEvents !== "none" || !lineage(element).includes(hit)) return false;
  const { y } = centreOf(node);
  return lineage(element).every((outer) => {
    const box = outer.getBoundingClientRect();
    return getComputedStyle(outer).overflowY === "visible" || (y > box.top && y < box.bottom);
  });
}

/** @param {Surface[]} surfaces @param {number} attempt */
function reach(surfaces, attempt) {
  // A frame cannot tell whether it is on screen itself, so after a miss it scrolls whatever it sees.
  for (const scrolls of attempt > 0 && window !== top ? [true] : [false, true]) {
    // A list may turn the pointer off while it scrolls, and to scroll it again would keep it so.
    if (scrolls && window === top && surfaces.every(ignoresPointer)) break;
    for (const surface of surfaces) {
      if (scrolls) bringIntoView(surface.node, attempt);
      const point = freePoint(surface);
      if (point) return { surface, point };
    }
  }
  return null;
}

/** @param {Element} element */
export function isDisabled(element) {
  const control = element instanceof HTMLLabelElement ? element.control : null;
  if (element.matches(":disabled") || control?.matches(":disabled")) return true;
  return lineage(element).some((outer) => outer.matches("[aria-disabled=true], button:disabled"));
}

/**
 * Names the whole banner or dialog that was hit, rather than a piece of it.
 * @param {Element} hit
 * @param {Element} target
 * @returns {Covered}
 */
function coveredBy(hit, target) {
  const around = lineage(target);
  const apart = lineage(hit).filter((element) => !around.includes(element));
  const cover =
    apart.findLast((element) => /fixed|sticky|absolute/.test(getComputedStyle(element).position)) ??
    apart.find(isControl) ??
    hit;
  const role = roleOf(cover);
  const words = attribute(cover, "aria-label") || (around.includes(cover) ? "" : contentText(cover, null));
  const kind =
    role === "generic"
      ? `<${tidy(`${cover.localName} ${attribute(cover, "id", "class").split(" ")[0]}`)}>`
      : `the ${role}`;
  return { covered: { by: words ? `${kind} "${words}"` : kind, node: numberOf(cover) } };
}

/**
 * Where to rest the mouse so that a hidden node may show.
 * @param {Element | Text} node
 * @param {Eye} eye
 * @param {number} attempt
 */
function revealingPoint(node, eye, attempt) {
  const line = lineage(elementAt(node));
  const shown = line.filter(
    (element) => eye.levelOf(element) === VISIBLE && element.getBoundingClientRect().height > 0,
  );
  // A menu may be shown by hovering the button before it.
  const trigger = line[line.indexOf(shown[0]) - 1]?.previousElementSibling;
  const resting = attempt % 4 === 3 && trigger ? [trigger, ...shown] : shown;
  for (const element of resting.slice(0, 3)) {
    const found = reach([restingSurface(element)], attempt);
    if (found) return found.point;
  }
  return null;
}

/** @param {number} number @param {"use" | "hover"} purpose @param {number} attempt @returns {Aim} */
export function aim(number, purpose, attempt) {
  const node = nodeOf(number);
  const element = elementAt(node);
  const eye = new Eye();
  const uses = purpose === "use";
  let surfaces = surfacesOf(node, uses, eye);
  if (surfaces.length === 0 && eye.levelOf(node) !== HIDDEN) {
    // It may be out of sight only until it is scrolled to.
    if (attempt > 0) bringIntoView(node, 0);
    const later = new Eye();
    surfaces = surfacesOf(node, uses, later);
    const point = surfaces.length === 0 && revealingPoint(node, later, attempt);
    if (point) return { hover: point };
  }
  if (surfaces.length === 0) return "hidden";
  if (uses && isDisabled(element)) return "disabled";
  const moving = movingElements();
  if (lineage(element).some((outer) => moving.includes(outer))) return "moving";
  const found = reach(surfaces, attempt);
  if (found) {
    lastAim = { ...found, centre: centreOf(found.surface.node) };
    return { ready: { point: found.point, restless: performance.now() - activity.anyChange < RECENT_CHANGE } };
  }
  const [point] = surfaces.flatMap((surface) => [...pointsOn(surface.node)]);
  const hit = point && hitAt(point);
  if (!hit) return "hidden";
  const switchedOff =
    getComputedStyle(element).pointerEvents === "none" && getComputedStyle(document.body).pointerEvents !== "none";
  return switchedOff && lineage(element).includes(hit) ? "disabled" : coveredBy(hit, element);
}

/** @param {number} number @param {boolean} scrolls whether to bring it on screen, as an action on it would */
export function boxOf(number, scrolls) {
  const node = nodeOf(number);
  const centre = centreOf(node);
  if (scrolls && (centre.x < 0 || centre.y < 0 || centre.x > innerWidth || centre.y > innerHeight)) bringIntoView(node, 0);
  const { x, y, width, height } = extentOf(node).getBoundingClientRect();
  return [x, y, width, height];
}

/** Where a frame's document begins, and how much it is scaled. @param {number} number */
export function frameOrigin(number) {
  const frame = /** @type {HTMLElement} */ (elementOf(number));
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = frame.offsetWidth ? box.width / frame.offsetWidth : 1;
  const x = box.left + (frame.clientLeft + (parseFloat(style.paddingLeft) || 0)) * scale;
  const y = box.top + (frame.clientTop + (parseFloat(style.paddingTop) || 0)) * scale;
  return { x, y, scale };
}

/**
 * Carries a point in a frame out to this document, where it must not be covered either.
 * @param {number} number
 * @param {Point} inner
 * @param {number} attempt
 * @returns {Aim}
 */
export function aimThrough(number, inner, attempt) {
  const frame = elementOf(number);
  if (new Eye(false).levelOf(frame) !== VISIBLE) return "hidden";
  const moving = movingElements();
  if (lineage(frame).some((outer) => moving.includes(outer))) return "moving";
  const locate = () => {
    const { x, y, scale } = frameOrigin(number);
    return { x: x + inner.x * scale, y: y + inner.y * scale };
  };
  if (hitAt(locate()) !== frame && frame.getBoundingClientRect().height < innerHeight) bringIntoView(frame, attempt);
  const point = locate();
  const hit = hitAt(point);
  if (hit === frame) return { ready: { point, restless: false } };
  return hit ? coveredBy(hit, frame) : "hidden";
}
