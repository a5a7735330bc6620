// A CSS selector for an element within its document or shadow root.

import { rootOf } from "./dom.js";
import { descriptions, identifiers, stableClasses } from "./stable.js";

/** @param {Element} element @param {(text: string) => boolean} allowed */
function simpleSelectors(element, allowed) {
  const tag = CSS.escape(element.localName);
  const attributes = [...identifiers(element), ...descriptions(element)].filter(([, value]) => allowed(value));
  return [
    ...attributes.map(([name, value]) =>
      name === "id"
        ? `#${CSS.escape(value)}`
        : `${tag}[${name}="${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\a ")}"]`,
    ),
    tag,
    ...stableClasses(element)
      .filter(allowed)
      .map((name) => `${tag}.${name}`),
  ];
}

/** @param {Element} element @param {(text: string) => boolean} allowed @returns {string} */
export function cssPath(element, allowed) {
  const root = rootOf(element);
  /** @param {string} selector */
  const unique = (selector) => {
    const matches = root.querySelectorAll(selector);
    return matches.length === 1 && matches[0] === element;
  };
  const simple = simpleSelectors(element, allowed);
  const alone = simple.find(unique);
  if (alone) return alone;
  const parent = element.parentElement;
  const outer = parent ? cssPath(parent, allowed) : ":host";
  const within = simple.map((selector) => `${outer} > ${selector}`).find(unique);
  const kin = [...(parent ?? root).children].filter((sibling) => sibling.localName === element.localName);
  const placed = `${CSS.escape(element.localName)}:nth-of-type(${kin.indexOf(element) + 1})`;
  return within ?? (unique(placed) ? placed : `${outer} > ${placed}`);
}
