// What Playwright's locators find, by its own rules for roles, names and texts, which are not quite sayso's.

import { allRoots, referenced, tidy } from "./dom.js";
import { Namer } from "./names.js";
import { matchXPath } from "./select.js";

/**
 * As `Locator` in sayso-page.
 * @typedef {object} Locator
 * @property {string} by
 * @property {string} [role]
 * @property {string} [text]
 * @property {boolean} [partial]
 * @property {string[]} [having]
 * @property {string[]} [mentioning]
 * @property {boolean} [visible]
 * @property {number} [nth]
 */

const IMPLIED_ROLES = Object.entries({
  button: "button, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])",
  link: "a[href], area[href]",
  checkbox: "input[type=checkbox]",
  radio: "input[type=radio]",
  slider: "input[type=range]",
  spinbutton: "input[type=number]",
  listbox: "select:is([multiple], [size]:not([size='1'], [size='0']))",
  combobox: "select, input[list]",
  searchbox: "input[type=search]",
  textbox: "textarea, input:not([type=hidden])",
  option: "option",
  heading: "h1, h2, h3, h4, h5, h6",
  img: "img:not([alt='']), svg",
  table: "table",
  row: "tr",
  gridcell: ":is([role=grid], [role=treegrid]) td",
  cell: "td",
  columnheader: "th[scope=col], thead th:not([scope=row])",
  list: "ul, ol, menu",
  listitem: "li",
  article: "article",
  dialog: "dialog",
  group: "fieldset, details, optgroup, address",
  navigation: "nav",
  main: "main",
  complementary: "aside",
  status: "output",
  banner: "header:not(:is(article, aside, main, nav, section) *)",
  contentinfo: "footer:not(:is(article, aside, main, nav, section) *)",
});
const ROLES_NAMED_BY_TEXT =
  /^(button|cell|checkbox|columnheader|heading|link|menuitem\w*|option|radio|switch|tab|treeitem)$/;
const SILENT = "script, style, noscript, template";

/** @param {Element} element */
export function ariaRole(element) {
  const declared = element.getAttribute("role")?.trim().split(" ")[0];
  const isVoid = declared === "none" || declared === "presentation";
  if (declared && !isVoid) return declared;
  if (isVoid && !element.matches("a[href], button, input, select, textarea")) return "";
  return IMPLIED_ROLES.find(([, selector]) => element.matches(selector))?.[0] ?? "";
}

/** @param {Element} element */
const isDisplayed = (element) =>
  element.checkVisibility({ visibilityProperty: true }) || getComputedStyle(element).display === "contents";

/** @param {Element} element */
export function hasVisibleBox(element) {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && isDisplayed(element);
}

/** @param {Node} node @returns {Element | null} */
export const hostOrParent = (node) =>
  node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;

/** @param {Element} element @param {string} side */
function generatedText(element, side) {
  const { content, display, visibility } = getComputedStyle(element, side);
  const text = display === "none" || visibility === "hidden" ? "" : (/"((?:[^"\\]|\\.)*)"$/.exec(content)?.[1] ?? "");
  return text && display !== "inline" ? ` ${text} ` : text;
}

/** Runs locators at one moment of the page. */
export class LocatorEngine {
  #all = allRoots().flatMap((root) => [...root.querySelectorAll("*")]);
  /** @type {Map<Element, string>} */
  #texts = new Map();
  /** @type {Map<string, Element[]>} */
  #found = new Map();
  #namer = new Namer();
  #revealed;

  /** @param {Element | null} revealed what a hover will have brought up */
  constructor(revealed) {
    this.#revealed = revealed;
  }

  /** @param {Element} element */
  isVisible = (element) => element === this.#revealed || hasVisibleBox(element);

  /** @param {Element} element @returns {string} */
  #fullText(element) {
    let text = this.#texts.get(element);
    if (text === undefined) {
      const isButton = element instanceof HTMLInputElement && /^(submit|button)$/.test(element.type);
      const nodes = element.matches(SILENT) ? [] : [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])];
      const parts = nodes.map((own) =>
        own instanceof Element ? this.#fullText(own) : own instanceof Text ? own.data : "",
      );
      this.#texts.set(element, (text = isButton ? element.value : parts.join("")));
    }
    return text;
  }

  /** @param {Element} element */
  text = (element) => tidy(this.#fullText(element).replace(/[\u200b\u00ad]/g, ""));

  /** @param {Element} element */
  labels(element) {
    const referred = referenced(element, "aria-labelledby");
    const own = element.getAttribute("aria-label")?.trim();
    if (referred.length === 0 && own) return [tidy(own)];
    return (referred.length > 0 ? referred : this.#namer.labelsOf(element)).map(this.text);
  }

  /** @param {Element} element */
  name(element) {
    const spoken = (/** @type {Element[]} */ parts) =>
      parts.map((own) => own.getAttribute("aria-label") || this.#spoken(own, element, !isDisplayed(own)));
    const isButton = element instanceof HTMLInputElement && /^(submit|button|reset)$/.test(element.type);
    const caption = element.querySelector(":scope > :is(legend, caption)");
    const isNamedByText = ROLES_NAMED_BY_TEXT.test(ariaRole(element)) && element.localName !== "input";
    const names = [
      () => spoken(referenced(element, "aria-labelledby")).join(" "),
      () => element.getAttribute("aria-label"),
      () => (isButton ? element.value : spoken(caption ? [caption] : this.#namer.labelsOf(element)).join(" ")),
      () => element.getAttribute("alt"),
      () => isNamedByText && this.#spoken(element, null, !isDisplayed(element)),
      () => element.getAttribute("title") ?? element.getAttribute("placeholder"),
    ];
    return names.reduce((found, next) => found || tidy(next() || ""), "");
  }

  /** @param {Element} element @param {Element | null} except @param {boolean} readsHidden @returns {string} */
  #spoken(element, except, readsHidden) {
    const part = (/** @type {Node} */ node) => {
      if (!(node instanceof Element)) return node instanceof Text ? node.data : "";
      const isSilent = node.matches(`${SILENT}, [aria-hidden=true]`) || !(readsHidden || isDisplayed(node));
      if (node === except || isSilent) return "";
      const inner = node.localName === "svg" ? node.querySelector(":scope > title")?.textContent : null;
      const own = node.getAttribute("aria-label") || node.getAttribute("alt") || inner;
      const content = own || this.#spoken(node, except, readsHidden);
      const text = content.trim() ? content : (node.getAttribute("title") ?? content);
      return getComputedStyle(node).display !== "inline" || node.localName === "br" ? ` ${text} ` : text;
    };
    const slotted = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    const nodes = slotted.length > 0 ? slotted : [...(element.shadowRoot ?? element).childNodes];
    return generatedText(element, "::before") + nodes.map(part).join("") + generatedText(element, "::after");
  }

  /** @param {Locator} locator @param {Element} element */
  #fits({ by, role, text = "", partial }, element) {
    const isIt = (/** @type {string} */ own) =>
      partial ? own.toLowerCase().includes(text.toLowerCase()) : own === text;
    if (by === "css") return element.matches(text.replace(/^[>+] /, ""));
    if (by === "label") return this.labels(element).some(isIt);
    if (by === "text") return isIt(this.text(element)) && ![...element.children].some((own) => isIt(this.text(own)));
    if (by !== "role") return element.getAttribute(by === "test-id" ? "data-testid" : by) === text;
    if (ariaRole(element) !== role) return false;
    const shown = element.localName === "option" ? (element.closest("select") ?? element) : element;
    const isExposed = (element === this.#revealed || isDisplayed(shown)) && !element.closest("[aria-hidden=true]");
    return isExposed && (!text || isIt(this.name(element)));
  }

  /** In the whole document. @param {Locator} locator */
  #everywhere(locator) {
    const key = JSON.stringify([locator.by, locator.role, locator.text, locator.partial]);
    const found = this.#found.get(key) ?? this.#all.filter((own) => this.#fits(locator, own));
    this.#found.set(key, found);
    return found;
  }

  /** @param {Locator} locator @param {Set<Element> | null} scopes */
  #inScopes(locator, scopes) {
    const { by, text = "" } = locator;
    if (by === "xpath") return matchXPath(text).filter((own) => own instanceof Element);
    if (!scopes) return this.#everywhere(locator);
    const isInside = (/** @type {Element} */ element) => {
      if (by === "css" && /^[>+] /.test(text)) {
        const other = text[0] === ">" ? element.parentElement : element.previousElementSibling;
        return other !== null && scopes.has(other);
      }
      // Only a text may be that of the scope itself.
      for (let at = by === "text" ? element : hostOrParent(element); at; at = hostOrParent(at)) {
        if (scopes.has(at)) return true;
      }
      return false;
    };
    return this.#all.filter((own) => isInside(own) && this.#fits(locator, own));
  }

  /** @param {Locator[]} locators @returns {Element[]} */
  run(locators) {
    /** @type {Element[] | null} */
    let found = null;
    for (const locator of locators) {
      let own = this.#inScopes(locator, found && new Set(found));
      for (const text of locator.having ?? []) {
        const holders = new Set();
        for (const inner of this.#everywhere({ by: "text", text })) {
          for (let at = /** @type {Element | null} */ (inner); at && !holders.has(at); at = hostOrParent(at))
            holders.add(at);
        }
        own = own.filter((element) => holders.has(element));
      }
      for (const text of locator.mentioning ?? []) {
        own = own.filter((element) => this.text(element).toLowerCase().includes(text.toLowerCase()));
      }
      if (locator.visible) own = own.filter(this.isVisible);
      found = locator.nth === undefined ? own : own.slice(locator.nth).slice(0, 1);
    }
    return found ?? [];
  }
}
