// Scrolling that the tester asked for.

import { allRoots, elementOf, lineage } from "./dom.js";
import { Eye, HIDDEN } from "./sight.js";

const SCREEN_SHARE = 0.85;

/** @param {Element} element */
const overflows = (element) => element.scrollHeight > element.clientHeight + 1;

/** @param {Element} element */
const isScroller = (element) => overflows(element) && /auto|scroll/.test(getComputedStyle(element).overflowY);

/** @param {Element[]} elements */
function largestScroller(elements) {
  /** @param {Element} element */
  const area = (element) => element.clientWidth * element.clientHeight;
  return elements.filter(isScroller).sort((one, other) => area(other) - area(one))[0];
}

/** @param {Element | null} target */
function scrollerFor(target) {
  const page = document.scrollingElement ?? document.documentElement;
  if (target) {
    const inner = isScroller(target) ? target : largestScroller([...target.querySelectorAll("*")]);
    // A list that draws its own scroll bar hides its overflow.
    const clips = (/** @type {Element} */ own) =>
      own.scrollHeight > own.clientHeight * 1.5 && getComputedStyle(own).overflowY === "hidden";
    return inner ?? lineage(target).find((own) => isScroller(own) || clips(own)) ?? page;
  }
  const locked = [page, document.body].some((element) => element && getComputedStyle(element).overflowY === "hidden");
  if (overflows(page) && !locked) return page;
  return largestScroller(allRoots().flatMap((root) => [...root.querySelectorAll("*")])) ?? page;
}

/** How far one scroll goes, at this element. @param {Element | null} target */
export const screenAt = (target) => Math.round(Math.min(scrollerFor(target).clientHeight, innerHeight) * SCREEN_SHARE);

/** @param {number | null} number @param {"top" | "bottom" | "up" | "down"} to */
export function scrollPart(number, to) {
  const target = number === null ? null : elementOf(number);
  const [scroller, screen] = [scrollerFor(target), screenAt(target)];
  const distance = { top: -scroller.scrollHeight, bottom: scroller.scrollHeight, up: -screen, down: screen }[to];
  scroller.scrollBy({ top: distance, behavior: "instant" });
}

/** False if the element is hidden. @param {number} number */
export function scrollToElement(number) {
  const element = elementOf(number);
  if (new Eye(false).levelOf(element) === HIDDEN) return false;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  return true;
}
