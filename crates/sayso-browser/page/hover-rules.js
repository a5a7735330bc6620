// Which elements the style sheets reveal under the mouse.

import { rootOf } from "./dom.js";

/** @typedef {"display" | "visibility" | "opacity" | "place"} Means */
/** @typedef {{means: Means, selector: string}} Reveal */

// The look-behind passes over class names such as `md\:hover\:block`.
const HOVER = /(?<!\\):hover(?![\w-])/g;
const NOT_HOVER = /:not\(:hover\)/g;
const HOVER_ON_ANCESTOR = /(?<!\\):hover[^\s,>+~]*[\s>+~]/;
const PLACING = [
  "left",
  "right",
  "top",
  "height",
  "max-height",
  "width",
  "max-width",
  "transform",
  "clip",
  "clip-path",
];

/** @type {WeakMap<CSSStyleSheet, {rules: number, reveals: Reveal[]}>} */
const readSheets = new WeakMap();

/** @param {CSSStyleSheet} sheet @returns {Reveal[]} */
function revealsIn(sheet) {
  let rules;
  try {
    rules = sheet.cssRules;
  } catch {
    return []; // A sheet from another origin cannot be read.
  }
  const known = readSheets.get(sheet);
  if (known?.rules === rules.length) return known.reveals;
  const reveals = revealsAmong(rules, "");
  readSheets.set(sheet, { rules: rules.length, reveals });
  return reveals;
}

/** @param {CSSRuleList} rules @param {string} outer the selector that they are nested in @returns {Reveal[]} */
function revealsAmong(rules, outer) {
  /** @type {Reveal[]} */
  const found = [];
  // A sheet may have thousands of rules, and each property that is read makes an object.
  for (let at = 0, count = rules.length; at < count; at++) {
    const rule = rules[at];
    const parts = /** @type {Partial<CSSStyleRule>} */ (rule);
    let selector = outer;
    if (rule instanceof CSSStyleRule) {
      selector = outer ? rule.selectorText.replace(/(?<!\\)&/g, () => `:is(${outer})`) : rule.selectorText;
    } else if (rule instanceof CSSImportRule) {
      found.push(...(rule.styleSheet ? revealsIn(rule.styleSheet) : []));
    } else if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) continue;
    if (selector.includes(":hover") && parts.style) found.push(...revealsOf(selector, parts.style));
    const nested = parts.cssRules;
    if (nested?.length) found.push(...revealsAmong(nested, selector));
  }
  return found;
}

/** @param {string} selector @param {CSSStyleDeclaration} style @returns {Reveal[]} */
function revealsOf(selector, style) {
  const hides = selector.search(NOT_HOVER) >= 0;
  /** @type {Means[]} */
  const found = [];
  if (style.display && (style.display === "none") === hides) found.push("display");
  if (style.visibility && (style.visibility === "hidden") === hides) found.push("visibility");
  if (style.opacity && (style.opacity === "0") === hides) found.push("opacity");
  if (HOVER_ON_ANCESTOR.test(selector) && PLACING.some((name) => style.getPropertyValue(name))) found.push("place");
  const hovered = found.length > 0 ? selectorList(selector).filter((part) => part.search(HOVER) >= 0) : [];
  if (hovered.length === 0) return [];
  const always = hovered.join(",").replace(NOT_HOVER, ":where(*)").replace(HOVER, ":where(*)");
  return found.map((means) => ({ means, selector: always }));
}

/** Splits at the commas that are outside brackets. @param {string} selector */
function selectorList(selector) {
  const parts = [""];
  let depth = 0;
  for (const [token] of selector.matchAll(/\\.|./gs)) {
    if (token === "(" || token === "[") depth++;
    if (token === ")" || token === "]") depth--;
    if (token === "," && depth === 0) parts.push("");
    else parts[parts.length - 1] += token;
  }
  return parts;
}

/** Answers for one moment of the page, and reads the sheets only if it is asked. */
export class HoverRules {
  /** @type {Map<Node, Record<Means, Set<Element>>>} */
  #revealed = new Map();

  /** @param {Element} element @param {Means} means */
  reveal(element, means) {
    const root = rootOf(element);
    let revealed = this.#revealed.get(root);
    if (!revealed) {
      revealed = { display: new Set(), visibility: new Set(), opacity: new Set(), place: new Set() };
      for (const reveal of [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(revealsIn)) {
        // `:is()` forgives a selector that cannot be queried, such as one for a pseudo-element.
        for (const match of root.querySelectorAll(`:is(${reveal.selector})`)) revealed[reveal.means].add(match);
      }
      this.#revealed.set(root, revealed);
    }
    return revealed[means].has(element);
  }
}
