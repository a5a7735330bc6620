// One document's part of an `Address`.

import { cssPath } from "./css-path.js";
import { nodeOf, rootOf } from "./dom.js";
import { allowing } from "./stable.js";
import { xpathOf } from "./xpath.js";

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

/** @param {number} number @param {string[]} anchors @param {string[]} avoid */
export function address(number, anchors, avoid) {
  const [element, allowed] = [addressedElement(number), allowing(avoid)];
  const through = shadowHops(element, allowed);
  return through.length > 0
    ? { through, css: cssPath(element, allowed) }
    : { xpath: xpathOf(element, anchors, allowed) };
}

/** The hops that lead into a frame. @param {number} number @param {string[]} avoid */
export function frameHops(number, avoid) {
  const [frame, allowed] = [addressedElement(number), allowing(avoid)];
  return [...shadowHops(frame, allowed), { frame: cssPath(frame, allowed) }];
}
