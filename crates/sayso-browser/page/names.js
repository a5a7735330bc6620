// Accessible names, as a person would read them: without the glyphs of icon fonts or text that style sheets add.

import { OPAQUE, UNRENDERED, attribute, childrenOf, referenced, rootOf, tidy } from "./dom.js";
import { isEditor } from "./editors.js";
import { PRIVATE_USE, isLigature } from "./icons.js";

const LONGEST_NAME = 400;
const NAMED_BY_CONTENT = new Set(
  "button link option tab menuitem treeitem checkbox radio switch heading label".split(" "),
);
const CAPTIONS = new Map([
  ["fieldset", "legend"],
  ["table", "caption"],
  ["figure", "figcaption"],
  ["details", "summary"],
  ["svg", "title"],
]);
const TOOLTIPS = [
  "title",
  "data-original-title",
  "data-bs-original-title",
  "data-bs-title",
  "data-tooltip-content",
  "data-tippy-content",
  "data-tooltip",
  "data-tip",
  "mattooltip",
];

/** @param {Element} element */
export const titleOf = (element) => attribute(element, ...TOOLTIPS);

/** @param {Element} element */
export const placeholderOf = (element) => attribute(element, "placeholder", "aria-placeholder", "data-placeholder");

/** By convention a title ends with the element's access key, as in "Edit [e]". @param {Element} element */
function nameFromTitle(element) {
  const title = attribute(element, "title");
  return element.hasAttribute("accesskey") ? title.replace(/\s*\[[^\]]+\]$/, "") : title;
}

/** Names things at one moment of the page. */
export class Namer {
  /** `element.labels` searches the whole document each time. @type {Map<Node, Map<Element, HTMLLabelElement[]>>} */
  #labels = new Map();

  /** @param {Element} control */
  labelsOf(control) {
    const root = rootOf(control);
    let labels = this.#labels.get(root);
    if (!labels) {
      labels = new Map();
      for (const label of root.querySelectorAll("label")) {
        const owner = label.control ?? root.getElementById(label.htmlFor);
        if (owner) labels.set(owner, [...(labels.get(owner) ?? []), label]);
      }
      this.#labels.set(root, labels);
    }
    return labels.get(control) ?? [];
  }

  /** @param {Element} control */
  label(control) {
    return (
      labelledBy(control) ||
      tidy(
        this.labelsOf(control)
          .map((label) => contentText(label, control))
          .join(" "),
      )
    );
  }

  /** @param {Element} element @param {string} role @param {boolean} clickable */
  name(element, role, clickable = false) {
    return (
      labelledBy(element) ||
      attribute(element, "aria-label") ||
      (role !== "generic" && this.label(element)) ||
      nativeName(element) ||
      ((clickable || NAMED_BY_CONTENT.has(role)) && contentText(element, null)) ||
      (role !== "generic" || clickable ? nameFromTitle(element) || placeholderOf(element) : "")
    );
  }
}

/** @param {Element} element */
function labelledBy(element) {
  if (!element.hasAttribute("aria-labelledby")) return "";
  const parts = referenced(element, "aria-labelledby");
  // A scripted select lists itself after its label, to have its value read out.
  const others = parts.filter((part) => part !== element);
  return tidy(
    (others.length > 0 ? others : parts)
      .map((part) => attribute(part, "aria-label") || contentText(part, element))
      .join(" "),
  );
}

/** @param {Element} element */
function nativeName(element) {
  if (element instanceof HTMLInputElement) {
    if (element.type === "image") return attribute(element, "alt", "value");
    if (element.type === "button") return tidy(element.value.replace(PRIVATE_USE, ""));
    if (element.type !== "submit" && element.type !== "reset") return "";
    if (element.hasAttribute("value")) return tidy(element.value.replace(PRIVATE_USE, ""));
    return element.type === "submit" ? "Submit" : "Reset";
  }
  if (element.localName === "img" || element.localName === "area") return attribute(element, "alt");
  const captionTag = CAPTIONS.get(element.localName);
  const caption = captionTag && element.querySelector(`:scope > ${captionTag}`);
  return caption ? contentText(caption, null) : "";
}

/**
 * The text that an element shows, or would if it were not hidden itself.
 * @param {Element} root
 * @param {Element | null} except
 */
export function contentText(root, except) {
  let text = "";
  const rootVisibility = getComputedStyle(root).visibility;
  /** @param {Element} element @param {CSSStyleDeclaration} style */
  const read = (element, style) => {
    if (OPAQUE.has(element.localName) || isLigature(element, style)) return;
    for (const child of childrenOf(element)) {
      if (text.length > LONGEST_NAME * 4) return;
      if (child instanceof Text) text += child.data.replace(/\s+/g, " ");
      else readChild(child);
    }
  };
  /** @param {Element} child */
  const readChild = (child) => {
    if (child === except || UNRENDERED.has(child.localName) || child.getAttribute("aria-hidden") === "true") return;
    const style = getComputedStyle(child);
    if (style.display === "none" || (style.visibility !== "visible" && rootVisibility === "visible")) return;
    if (OPAQUE.has(child.localName) || isEditor(child)) return;
    const own =
      attribute(child, "aria-label") ||
      (CAPTIONS.has(child.localName) && child.localName !== "svg" ? "" : nativeName(child));
    const gap = own || child.localName === "br" || !/^(inline|contents)$/.test(style.display) ? " " : "";
    text += gap + own;
    if (!own && child.localName !== "svg") read(child, style);
    text += gap;
  };
  read(root, getComputedStyle(root));
  const all = tidy(text.replace(PRIVATE_USE, ""));
  // By the ellipsis, the start of a secret is known for what it is.
  const words = all.length > LONGEST_NAME ? `${all.slice(0, LONGEST_NAME - 1)}…` : all;
  return words || (except ? "" : nameFromTitle(root.querySelector(":scope > [title]") ?? root));
}
