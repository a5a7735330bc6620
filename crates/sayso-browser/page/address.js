// One document's part of an `Address`.

import { cssPath } from "./css-path.js";
import { nodeOf, rootOf, tidy } from "./dom.js";
import { revealerOf, standInOf, widgetOf } from "./handling.js";
import { locatorDialect } from "./locators.js";
import { Router } from "./route.js";
import { screenAt } from "./scroll.js";
import { allowing } from "./stable.js";
import { xpathDialect } from "./xpath.js";

/** @typedef {import("./route.js").Inquiry} Inquiry */

const MOST_TEXTS_READ = 60;
const TALLEST_ROW = 300;

/** Slotted text belongs to its host, not to the slot. @param {number} number */
function addressedElement(number) {
  const node = nodeOf(number);
  return node instanceof Element ? node : (node.parentElement ?? /** @type {ShadowRoot} */ (node.parentNode).host);
}

/** @param {Element} element @param {(text: string) => boolean} allowed @returns {{shadow: string}[]} */
function shadowHops(element, allowed) {
  const root = rootOf(element);
  return root instanceof ShadowRoot ? [...shadowHops(root.host, allowed), { shadow: cssPath(root.host, allowed) }] : [];
}

/** Empty if there is no way. @param {Inquiry} inquiry @param {(text: string) => boolean} allowed @param {Element | null} revealed */
function addressOf(inquiry, allowed, revealed) {
  const [element] = inquiry.elements;
  const through = shadowHops(element, allowed);
  const dialect = locatorDialect(allowed, revealed);
  let locators = new Router(dialect, allowed).find(inquiry);
  const isSeveral = locators !== null && locators.length > 0 && dialect.run(locators).length > 1;
  if (locators && isSeveral && inquiry.sought === "text") locators = dialect.at(locators, 0, false);
  if (through.length > 0) {
    const css = inquiry.sought === "set" ? "" : cssPath(element, allowed);
    return {
      address: { through, css, locators: locators?.length ? locators : [{ by: "css", text: css }] },
      is_several: false,
    };
  }
  const byPath = xpathDialect(allowed, revealed);
  const paths = new Router(byPath, allowed).find(inquiry);
  if (!paths) return { address: {}, is_several: false };
  const xpath = paths.join("") || "//body";
  const fallback = paths.length > 0 ? { by: "xpath", text: xpath } : { by: "css", text: "body" };
  const is_several = isSeveral || (paths.length > 0 && byPath.run(paths).length > 1) || /^\/\/\*\[preceding-sibling/.test(xpath);
  return { address: { xpath, locators: locators?.length ? locators : [fallback] }, is_several };
}

/** @param {any} asked an `Inquiry` of sayso-page, which names elements by their numbers */
export function locate(asked) {
  const allowed = allowing(asked.avoid);
  const optional = (/** @type {number | null} */ number) => (number === null ? null : addressedElement(number));
  /** @type {Inquiry} */
  const inquiry = {
    ...asked,
    elements: [...new Set(asked.elements.map(addressedElement))],
    label: optional(asked.label),
    bearings: asked.bearings.map((/** @type {any} */ own) => ({
      ...own,
      container: addressedElement(own.container),
      heading: optional(own.heading),
      among: own.among.map(addressedElement),
    })),
  };
  const [element] = inquiry.elements;
  const revealer = revealerOf(element);
  const around = (/** @type {Element} */ own, /** @type {string} */ sought) => {
    const bearings = inquiry.bearings.filter(({ container }) => container.contains(own));
    return addressOf({ ...inquiry, sought, elements: [own], bearings }, allowed, null).address;
  };
  const handling = () => {
    const [row, standIn] = [inquiry.bearings.at(-1)?.container, standInOf(element)];
    const hovered = revealer && row?.contains(revealer) && row.clientHeight < TALLEST_ROW ? row : revealer;
    return {
      hover: hovered && around(hovered, "element"),
      surface: standIn && around(standIn, "element"),
      widget: widgetOf(element),
      screen: screenAt(element),
    };
  };
  const read = inquiry.sought === "set" || inquiry.sought === "holder" ? inquiry.elements : [];
  return {
    ...addressOf(inquiry, allowed, revealer && element),
    texts:
      read.length > MOST_TEXTS_READ ? [] : read.map((own) => tidy(/** @type {HTMLElement} */ (own).innerText ?? "")),
    document_text: inquiry.sought === "place" ? tidy(element.ownerDocument.body?.innerText ?? "") : "",
    style: asked.style ? getComputedStyle(element).getPropertyValue(asked.style) : "",
    handling: inquiry.sought === "target" ? handling() : {},
  };
}

/** The hops that lead into a frame. @param {number} number @param {string[]} avoid */
export function frameHops(number, avoid) {
  const [frame, allowed] = [addressedElement(number), allowing(avoid)];
  return [...shadowHops(frame, allowed), { frame: cssPath(frame, allowed) }];
}
