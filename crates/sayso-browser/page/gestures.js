// Keeps what a person does until Rust asks for it, and lets them point at an element without clicking it.

import { isOnBar, showPointing } from "./bar.js";
import { hitAt, lineage, numberOf } from "./dom.js";
import { PRESS_EVENTS } from "./guard.js";
import { report } from "./report.js";

const DEEPEST_LINEAGE = 12;

/** @type {object[]} */
const gestures = [];
let isPointing = false;

/** @param {object} gesture */
export function noteGesture(gesture) {
  gestures.push(gesture);
  report("gesture");
}

export const takeGesture = () => gestures.shift();

/** @param {Element | null} element */
export const numbersAround = (element) => lineage(element).slice(0, DEEPEST_LINEAGE).map(numberOf);

/** @param {Event} event */
export function targetOf(event) {
  const [first] = event.composedPath();
  return first instanceof Element ? first : null;
}

/** With its default, a `pointerdown` would lose its `mousedown`, whose own default moves the focus. @param {Event} event */
export function swallow(event) {
  if (event.type !== "pointerdown") event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {boolean} isOn */
export function setPointing(isOn) {
  isPointing = isOn;
  showPointing(isOn);
}

/** @param {Event} event */
function point(event) {
  if (!isPointing || !event.isTrusted || isOnBar(event)) return;
  swallow(event);
  // A disabled control has no click.
  const isLast = event.type === "click" || (event.type === "pointerup" && targetOf(event)?.closest(":disabled"));
  if (isLast && event instanceof MouseEvent) noteGesture({ did: "point", on: numbersAround(hitAt(event)) });
}

/** Called before the page's scripts run, so that it hears of a click before they do. */
export function listenForPointing() {
  for (const type of PRESS_EVENTS) addEventListener(type, point, true);
}
