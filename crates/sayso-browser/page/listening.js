// Asks `listeners.js` which elements listen for clicks.

import { numberOf } from "./dom.js";

export function listening() {
  /** @type {number[]} */
  const listeners = [];
  /** @param {Event} event */
  const note = (event) => {
    const [element] = event.composedPath();
    if (element instanceof Element) listeners.push(numberOf(element));
  };
  addEventListener("sayso-listens", note, true);
  const isUnwatched = dispatchEvent(new Event("sayso-who-listens", { cancelable: true }));
  removeEventListener("sayso-listens", note, true);
  return isUnwatched && document.body ? [numberOf(document.body)] : listeners;
}
