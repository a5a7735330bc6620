// Paints over secrets for the moment of a screenshot.

import { allRoots } from "./dom.js";
import { isNativeField } from "./roles.js";

/** @type {HTMLElement | null} */
let maskLayer = null;

/** A secret may be split over several nodes. @param {import("./dom.js").Root} root @param {RegExp} secrets */
function textBoxes(root, secrets) {
  /** @type {{node: Text, start: number}[]} */
  const pieces = [];
  let text = "";
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = /** @type {Text} */ (walker.currentNode);
    pieces.push({ node, start: text.length });
    text += node.data;
  }
  return [...text.matchAll(secrets)].flatMap(({ index, 0: { length } }) => {
    const first = pieces.findLast(({ start }) => start <= index);
    const last = pieces.findLast(({ start }) => start < index + length);
    if (!first || !last) return [];
    const range = new Range();
    range.setStart(first.node, index - first.start);
    range.setEnd(last.node, index + length - last.start);
    return [...range.getClientRects()];
  });
}

/** @param {import("./dom.js").Root} root @param {RegExp} secrets */
function fieldBoxes(root, secrets) {
  const fields = [...root.querySelectorAll("input, textarea, select")].filter(isNativeField);
  /** @param {typeof fields[number]} field */
  const shown = (field) => `${field.value} ${field.getAttribute("placeholder") ?? ""} ${field.textContent}`;
  return fields.filter((field) => shown(field).search(secrets) >= 0).map((field) => field.getBoundingClientRect());
}

/** @param {string[]} texts none of them blank */
export function mask(texts) {
  unmask();
  const patterns = texts.map((text) =>
    text
      .trim()
      .replace(/[.*+?^${}()|[\]\\]/g, "\\$&")
      .replace(/\s+/g, "\\s+"),
  );
  const secrets = new RegExp(patterns.sort((one, other) => other.length - one.length).join("|"), "gi");
  const boxes = allRoots().flatMap((root) => [...textBoxes(root, secrets), ...fieldBoxes(root, secrets)]);
  if (boxes.length === 0) return;
  maskLayer = document.createElement("sayso-mask");
  maskLayer.style.cssText = "all: initial; position: fixed; left: 0; top: 0; pointer-events: none";
  for (const { x, y, width, height } of boxes) {
    const patch = maskLayer.appendChild(document.createElement("sayso-mask"));
    patch.style.cssText = `all: initial; position: fixed; background: #000;
      left: ${x - 1}px; top: ${y - 1}px; width: ${width + 2}px; height: ${height + 2}px`;
  }
  // Only the top layer is above a modal dialog.
  maskLayer.popover = "manual";
  document.documentElement.append(maskLayer);
  maskLayer.showPopover();
}

export function unmask() {
  maskLayer?.remove();
  maskLayer = null;
}
