// Whether the document is still working on what the last action started.

import { activity, animations, scan } from "./watch.js";

const LONGEST_DEBOUNCE = 500;
const LONGEST_ANIMATION = 1000;
/** Longer than the gap between the steps of a scripted animation. */
const QUIET_SPELL = { quick: 18, patient: 50 };
const MOVES =
  /^(transform|translate|scale|rotate|top|left|right|bottom|inset|margin|gridTemplate|(max|min)?(height|width))/i;
const REVEALS = /^(opacity|visibility|clip|display)/;

let lastFrame = 0;
/** When the last frame began, and the one before it. */
let frameStart = 0;
let frameBefore = Infinity;

/** Whether the page has asked for frames or quick ticks, which `timers.js` knows. */
const isTicking = () => !dispatchEvent(new Event("sayso-ticking", { cancelable: true }));

/** Resolves after the next frame, and after the tasks that were queued before it. */
export function nextFrame() {
  activity.used = false;
  // A sandbox without scripts runs no callback, not even ours.
  if (matchMedia("(scripting: none)").matches) return Promise.resolve();
  return new Promise((resolve) => {
    // A tab in the background draws no frames.
    const fallback = setTimeout(resolve, 100);
    if (document.hidden) frameBefore = Infinity;
    requestAnimationFrame((start) => {
      clearTimeout(fallback);
      [frameBefore, frameStart, lastFrame] = [frameStart, start, performance.now()];
      setTimeout(resolve);
    });
  });
}

/**
 * A form is sent a task after its click, in its frame's own process. Frames that had no input are not waited for, since
 * those out of sight draw nothing.
 */
export const nextFrameIfUsed = () => (activity.used ? nextFrame() : null);

/** The elements that a short animation is changing in one of these ways. @param {RegExp[]} ways */
function animated(...ways) {
  return animations().flatMap(({ effect, startTime }) => {
    if (!(effect instanceof KeyframeEffect) || !effect.target || effect.pseudoElement) return [];
    if (!(Number(effect.getComputedTiming().endTime) <= LONGEST_ANIMATION)) return [];
    const properties = effect.getKeyframes().flatMap(Object.keys);
    if (!properties.some((property) => ways.some((way) => way.test(property)))) return [];
    return [{ element: effect.target, start: Number(startTime ?? Infinity) }];
  });
}

export const movingElements = () => animated(MOVES).map(({ element }) => element);

/** Ripples and spinners hold nothing to read or use, and block nothing. @param {Element} element */
function matters(element) {
  if (element.textContent?.trim() || element.querySelector("input, textarea, select, button, a, iframe")) return true;
  const style = getComputedStyle(element);
  return style.position === "fixed" && style.pointerEvents !== "none";
}

/** @param {number} longest in seconds */
function refreshesWithin(longest) {
  const content = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content") ?? "";
  return parseFloat(content) <= longest && /[;,]\s*\S/.test(content);
}

/** @param {boolean} patient @returns {"timer" | "motion" | null} */
export function busyWith(patient) {
  const now = performance.now();
  for (const [id, { set, delay }] of activity.timers) {
    // `clearInterval` cancels a timer too, and is not watched.
    if (now > set + delay + 500) activity.timers.delete(id);
    else if (set >= activity.began && (patient || delay <= LONGEST_DEBOUNCE)) return "timer";
  }
  // A window that has been told to close lives on for a moment.
  if (window.closed || refreshesWithin(patient ? 1 : 0)) return "timer";
  // On a busy machine, one frame can outlast the spell.
  const hasJustChanged = activity.freshChange > Math.min(frameBefore, now - QUIET_SPELL[patient ? "patient" : "quick"]);
  // A change that a whole frame has followed is over, unless a script is stepping it on.
  if (hasJustChanged && (patient || activity.freshChange >= lastFrame || isTicking())) return "motion";
  // An animation's start is the time of its frame, which may be a little before the action.
  if (animated(MOVES, REVEALS).some(({ element, start }) => start >= activity.began - 20 && matters(element)))
    return "motion";
  scan();
  return null;
}
