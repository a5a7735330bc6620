// The functions that a test's helper calls in the page, as `sayso.NAME(element, ...details)`.

import { ELEMENT_CLAIMS, PAGE_CLAIMS, underBase } from "./claims.js";
import { access, choose, clickIfBox, closePicker, fileInput, focusField, guardSubmit } from "./controls.js";
import { holds, insert, isChecked, revealer, scroll, spot } from "./controls.js";
import { before } from "./outcome.js";
import { textIn } from "./places.js";
import { pageText, shown, valueOf } from "./sight.js";
import { activity, busy, watch } from "./watch.js";
import { collapse } from "./words.js";

/**
 * Why a claim does not hold; empty if it does.
 * @param {Element | null} element
 * @param {Omit<import("./places.js").Scene, "was"> & {was: string}} scene
 * @param {string[]} words the claim's name, then its details
 */
function doubt(element, scene, [claim, ...details]) {
  const isTrue = element
    ? ELEMENT_CLAIMS[claim](element, ...details)
    : PAGE_CLAIMS[claim]({ ...scene, was: JSON.parse(scene.was) }, ...details);
  if (isTrue !== scene.negated) return "";
  const seen = element?.matches("[type=password]") ? "a password" : collapse(element ? valueOf(element) : pageText());
  return `${element ? "it" : location.pathname} shows: ${seen}`;
}

/** To be called just before each action. The helper keeps the result for later claims. @param {Element | null} element @param {boolean} couldSubmit */
function begin(element, couldSubmit) {
  if (couldSubmit) guardSubmit(element);
  return JSON.stringify(before(element, couldSubmit));
}

/** @param {string} was */
const timeOf = (was) => JSON.parse(was).time;

/** @param {null} _ @param {string} address @param {string} base */
function resolve(_, address, base) {
  if (!base && !address.includes("://")) throw new Error("set BASE_URL to the app's address");
  return new URL(underBase(address, base), base || undefined).href;
}

/** What is asked of every frame. @type {Record<string, (element: null, was: string) => unknown>} */
const OF_FRAMES = {
  busy: (_, was) => busy(timeOf(was)),
  framed: (_, was) => ({ text: pageText(), appeared: activity(timeOf(was)).appeared }),
};

watch();
Object.defineProperty(window, "sayso", {
  value: {
    access,
    begin,
    choose,
    clickIfBox,
    closePicker,
    fileInput,
    resolve,
    doubt,
    focusField,
    holds,
    insert,
    isChecked,
    revealer,
    scroll,
    spot,
    origin: () => window.origin,
    ...OF_FRAMES,
    withFrames: (/** @type {null} */ _, /** @type {string} */ name, /** @type {string} */ was) => [
      OF_FRAMES[name](null, was),
      shown("iframe, frame"),
    ],
    focus: (/** @type {HTMLElement} */ element) => element.focus(),
    scrollTo: (/** @type {Element} */ element) => element.scrollIntoView({ block: "center", behavior: "instant" }),
    read: (/** @type {Element} */ element, /** @type {string[]} */ ...part) => collapse(textIn(element, ...part)),
  },
});
