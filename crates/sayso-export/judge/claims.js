// What a test can claim of the page or of an element. A claim that cannot be judged throws, so it fails either way.

import { control, isChecked, isDisabled } from "./controls.js";
import { accepted, pageStatus, signedIn } from "./outcome.js";
import { rowsOf, textIn, textsAt } from "./places.js";
import {
  FIELDS,
  labelsOf,
  linesOf,
  namesOf,
  pageText,
  PRESSABLES,
  shown,
  textOf,
  upward,
  valueOf,
  visible,
} from "./sight.js";
import { isSorted } from "./sorted.js";
import { marked } from "./vocabulary.js";
import { collapse, contains, equal, occurrences, quantity, same } from "./words.js";

/** @typedef {import("./places.js").Scene} Scene */

/** @type {Record<string, string>} */
const CONTROLS = {
  clickable: PRESSABLES,
  field: `:is(${FIELDS}, [contenteditable], [role=combobox]):not([type=checkbox], [type=radio])`,
  checkbox: "[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]",
  image: "img, [role=img]",
};

/** @param {number} found @param {string} bound @param {string} number */
function admits(found, bound, number) {
  if (!/^\s*\d+\s*$/.test(number)) throw new Error(`"${number}" is no number`);
  const excess = found - Number(number);
  return (
    { "at least": excess >= 0, "at most": excess <= 0, "more than": excess > 0, "fewer than": excess < 0 }[bound] ??
    excess === 0
  );
}

/** @param {Scene} scene @param {string} kind @param {string} name */
function count(scene, kind, name) {
  if (kind === "text") return occurrences(textsAt({ ...scene, negated: true }, "page").join("\n"), name).length;
  if (kind === "tabs") return scene.tabs;
  if (kind === "css") return shown(name).length;
  if (kind === "xpath") {
    const found = document.evaluate(name, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
    return Array.from(
      { length: found.snapshotLength },
      (_, at) => /** @type {Element} */ (found.snapshotItem(at)),
    ).filter(visible).length;
  }
  const named = shown(CONTROLS[kind]).filter((element) => !name || namesOf(element).some((own) => same(own, name)));
  return named.filter((inner) => !named.some((outer) => outer !== inner && outer.contains(inner))).length;
}

/** The address, without the query and fragment unless `wanted` has them. @param {string} wanted */
function addresses(wanted) {
  const url = decoded(location.href);
  const own = wanted.includes("://") ? url : url.slice(location.origin.length);
  const cut = (/** @type {string} */ text) =>
    wanted.includes("#") ? text : text.split(wanted.includes("?") ? "#" : /[?#]/)[0];
  return [own, cut(own)].map(bare);
}

/** A path is taken from the base URL's own path on, unless it starts with that already. @param {string} path @param {string} base */
export function underBase(path, base) {
  const folder = base ? new URL(base).pathname.replace(/\/([^/]*\.[^/]*)?$/, "") : "";
  const hasFolder = folder !== "" && path.startsWith(folder) && /^([/?#]|$)/.test(path.slice(folder.length));
  return path.startsWith("/") && !hasFolder ? folder + path.replace(/^\/+/, "/") : path;
}

/** @param {string} text */
const decoded = (text) => new URLSearchParams(`u=${text.replaceAll("&", "%26").replaceAll("+", "%2B")}`).get("u") ?? "";
/** @param {string} text */
const bare = (text) => text.replace(/^\/+|\/+$/g, "");
/** @param {string} text @param {string} wanted */
const saysOnly = (text, wanted) => [text, ...linesOf(text)].some((part) => equal(part, wanted));

/** @param {Scene} scene @param {string[]} texts */
function isInOrder(scene, texts) {
  const placesIn = (/** @type {string[]} */ rows) => texts.map((text) => rows.findIndex((row) => contains(row, text)));
  const lists = shown("tbody, ul, ol").filter((list) => !list.closest("nav"));
  const inLists = lists.map((list) => placesIn(rowsOf(list).map((row) => textOf(row))));
  const content = textsAt(scene, "rows").join("\n");
  const places =
    inLists.find((own) => !own.includes(-1) && new Set(own).size > 1) ??
    texts.map((text) => occurrences(content, text)[0] ?? -1);
  if (places.includes(-1)) throw new Error("not all of them are listed");
  return places.every((place, at) => at === 0 || places[at - 1] < place);
}

/** @param {Scene} scene */
function isAccepted({ was }) {
  const taken = accepted(was);
  if (taken === null) throw new Error("the page shows neither success nor refusal");
  return taken;
}

/** @param {string} text */
function filledIn(text) {
  if (!text.trim()) throw new Error("the text to look for is empty");
  return text;
}

/** @type {Record<string, (scene: Scene, ...details: string[]) => boolean>} */
export const PAGE_CLAIMS = {
  show: (scene, text, place = "page") =>
    filledIn(text) !== "" && textsAt(scene, place).some((own) => contains(own, text)),
  "show exactly": (scene, text, place = "page") => textsAt(scene, place).some((own) => saysOnly(own, text)),
  "show a": (scene, place) => textsAt(scene, place).some(Boolean),
  "have title": (_, text) => same(document.title, text),
  "have title containing": (_, text) => contains(document.title, text),
  "have URL": ({ base }, url) =>
    addresses(url).includes(bare(decoded(underBase(url, base)))) ||
    (location.hash !== "" && bare(decoded(location.hash.slice(1))) === bare(decoded(url))),
  "have URL containing": (_, part) => decoded(location.href).includes(decoded(part)),
  "have URL starting with": (_, start) =>
    decoded(location.href).startsWith((start.includes("://") ? "" : location.origin) + decoded(start)),
  "have URL ending with": (_, end) =>
    addresses(end).some((own) => `/${own}`.endsWith(decoded(end).replace(/(.)\/+$/, "$1"))) ||
    location.href.endsWith(end),
  "have a": (scene, kind, name = "") => count(scene, kind, name) > 0,
  count: (scene, bound, number, kind, name = "") => admits(count(scene, kind, name), bound, number),
  "list in order": (scene, ...texts) => isInOrder(scene, texts),
  "be sorted by": (_, name, direction) => isSorted(name, direction),
  "accept the submit": isAccepted,
  "be signed in": ({ was }, user) =>
    signedIn(was) &&
    (!user || [pageText(), ...shown(PRESSABLES).flatMap(namesOf)].some((text) => contains(text, user))),
  "be loaded": () => pageStatus() < 400 && (pageText() !== "" || shown(`${FIELDS}, ${PRESSABLES}`).length > 0),
  "be scrolled": (_, to) =>
    to === "bottom"
      ? document.documentElement.scrollHeight - scrollY - innerHeight <= 5
      : scrollY > 5 === (to === "down"),
};

/** @param {Element} field @param {string} value */
function hasValue(field, value) {
  const held = valueOf(field);
  if (!value && field instanceof HTMLSelectElement) return field.value === "";
  if (!value || field.matches("[type=password]")) return held === value;
  const isPlainText = field instanceof HTMLInputElement && field.type === "text" && !quantity(value);
  return collapse(held) === collapse(value) || (!isPlainText && equal(held, value));
}

/** @type {Record<string, (element: Element, ...details: string[]) => boolean>} */
export const ELEMENT_CLAIMS = {
  show: (element, text, ...part) => contains(textIn(element, ...part), filledIn(text)),
  "show exactly": (element, text, how, name) =>
    !how || how === "labelled"
      ? equal(textIn(element, how, name), text)
      : contains(textIn(element, how, name), text) &&
        [element, ...shown("*", element)].some((inner) => saysOnly(textOf(inner), text)),
  "show something": (element, ...part) => visible(element) && textIn(element, ...part) !== "",
  "have value": hasValue,
  "have value containing": (field, value) => contains(valueOf(field), value),
  offer: (select, label) => [...select.querySelectorAll("option")].some((option) => same(option.label, label)),
  "have rows": (list, bound, number) => admits(rowsOf(list).length, bound, number),
  "be visible": (element) => [element, ...labelsOf(element)].some(visible),
  "be checked": isChecked,
  "be enabled": (element) => !isDisabled(element),
  "be focused": (element) => control(element).matches(":focus"),
  "be expanded": (element) => element.matches("[aria-expanded=true], details[open], details[open] > summary"),
  "be required": (element) => element.matches(":required, [aria-required=true]"),
  "be read-only": (element) => element.matches("[readonly], [aria-readonly=true]"),
  "be invalid": (element) =>
    element.matches(":invalid, [aria-invalid=true]") ||
    upward(element)
      .slice(0, 3)
      .some((box) => marked(box, "error")),
};
