// The page may change between aiming and clicking. The guard stops a click that would land on anything else.

import { centreOf, currentAim } from "./aim.js";
import { extentOf, hitAt } from "./dom.js";

export const PRESS_EVENTS = [
  "pointerdown",
  "mousedown",
  "pointerup",
  "mouseup",
  "click",
  "auxclick",
  "dblclick",
  "contextmenu",
];

/** @typedef {"unseen" | "pressed" | "landed" | "missed"} Verdict */
/** @type {{aim: NonNullable<ReturnType<typeof currentAim>>, verdict: Verdict} | null} */
let armed = null;
let listenersWork = false;

/** @param {Element | Text} node @param {import("./dom.js").Point} point */
function slidAway(node, { x, y }) {
  const box = extentOf(node).getBoundingClientRect();
  return box.width > 0 && (x < box.left - 1 || x > box.right || y < box.top - 1 || y > box.bottom);
}

/** @param {Event} event */
function check(event) {
  if (!armed || !event.isTrusted) return;
  const { surface, point } = armed.aim;
  const [first] = event.composedPath();
  const hit = first instanceof Element && first.shadowRoot ? hitAt(point) : first;
  const onTarget = () => hit instanceof Element && surface.accepts(hit);
  if (armed.verdict === "unseen") {
    armed.verdict = onTarget() ? "pressed" : "missed";
  } else if (armed.verdict === "pressed" && event.type === "pointerup") {
    // The press takes the focus from a field, whose error message may push the target from under the mouse.
    // A target that opened a menu over itself has not moved, and has had its click.
    const opened = surface.node instanceof Element && surface.node.matches("[aria-expanded=true]");
    armed.verdict = !onTarget() && !opened && slidAway(surface.node, point) ? "missed" : "landed";
  }
  if (armed.verdict === "missed") {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

export const isArmed = () => armed !== null;

function noteListenersWork() {
  listenersWork = true;
}

/** Called before the page's scripts run, so that the guard hears of a click before they do. */
export function postGuard() {
  for (const type of PRESS_EVENTS) addEventListener(type, check, true);
  addEventListener("sayso-echo", noteListenersWork);
}

/** Whether the last aim still holds, now that the mouse is there. If so, the next click is guarded. */
export function arm() {
  const aim = currentAim();
  const hit = aim && hitAt(aim.point);
  if (!aim || !hit || !aim.surface.node.isConnected || !aim.surface.accepts(hit)) return false;
  const centre = centreOf(aim.surface.node);
  // Hover styles nudge things by a pixel or two.
  if (Math.hypot(centre.x - aim.centre.x, centre.y - aim.centre.y) > 2) return false;
  postGuard();
  dispatchEvent(new Event("sayso-echo"));
  // No event is heard in a sandbox without scripts, nor from a click into a frame.
  const audible = listenersWork && !hit.matches("iframe, frame, embed, object, :disabled");
  armed = { aim, verdict: audible ? "unseen" : "landed" };
  return true;
}

/** Whether the click reached its target. If not, it reached nothing. */
export function disarm() {
  const verdict = armed?.verdict;
  armed = null;
  return verdict !== "unseen" && verdict !== "missed";
}
