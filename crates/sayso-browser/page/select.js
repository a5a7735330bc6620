// Selectors that the tester wrote.

import { allRoots, numberOf } from "./dom.js";

/** @param {string} xpath */
export function matchXPath(xpath) {
  const result = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: result.snapshotLength }, (_, index) => result.snapshotItem(index));
}

/** Null if the selector is malformed. @param {{css: string} | {xpath: string}} selector */
export function matchSelector(selector) {
  try {
    const nodes =
      "css" in selector
        ? allRoots().flatMap((root) => [...root.querySelectorAll(selector.css)])
        : matchXPath(selector.xpath);
    return nodes.filter((node) => node instanceof Element || node instanceof Text).map(numberOf);
  } catch {
    return null;
  }
}
