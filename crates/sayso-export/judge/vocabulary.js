// What words and class names mean. `sayso export` puts its own lists in the place of this empty table.

import { contains, fold } from "./words.js";

/** @type {Record<string, string[]>} */
const LISTS = {};

/** @param {string} text @param {string} list */
export function mentions(text, list) {
  const singular = fold(text).replace(/s\b/g, "");
  const has = (/** @type {string} */ words) => singular.includes(words) && contains(singular, words);
  return LISTS[list].some((phrase) => has(phrase.replace(/s\b/g, "")));
}

/** The tone that a text has by its words alone. @param {string} text */
export function toneOfWords(text) {
  if (mentions(text, "error-words")) return "error";
  return mentions(text, "success-words") && !mentions(text, "not") ? "success" : "";
}

/** @param {Element} element */
export const markup = (element) =>
  `${element.id} ${element.getAttribute("class") ?? ""}`
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z\d]+/);

/** Whether its id or a class says that it is of this kind. @param {Element} element @param {string} kind */
export const marked = (element, kind) => markup(element).some((word) => LISTS[`class:${kind}`].includes(word));
