// One document's part of a `Snapshot`. Rust puts the documents of frames in place.

import { coveredAmong } from "./covered.js";
import { describe, looksClickable } from "./describe.js";
import { contentOf, focusedElement, numberOf, referenced } from "./dom.js";
import { isEditor } from "./editors.js";
import { Namer } from "./names.js";
import { borderOf, inkOf, rgbOf } from "./paint.js";
import { CONTROL_ROLES, roleOf } from "./roles.js";
import { Eye, HIDDEN, VISIBLE } from "./sight.js";
import { observe, rememberState } from "./watch.js";

/** @typedef {import("./sight.js").Sight} Sight */
/** @typedef {import("./describe.js").Facts} Facts */
/** @typedef {import("./paint.js").Ink} Ink */
/**
 * What an element passes down.
 * @typedef {{index?: number, sight: Sight, pointer: boolean, disabled: boolean, struck: boolean, ink: Ink}} Above
 */

const VISIBILITIES = [undefined, "transparent", "onhover", "hidden"];
/** They mean something even when they take up no room. */
const SIZELESS = new Set(["br", "wbr", "td", "th", "area", "body"]);
/** The most common elements, of which there is nothing to say unless they have attributes. */
const NAMELESS = new Set(["div", "span", "p", "td", "tr", "li"]);

/** @param {number} length */
const whole = (length) => Math.round(length) | 0;

class Walk {
  /** @type {Facts[]} */
  entries = [];
  /** @type {Sight[]} */
  sights = [];
  /** @type {Map<Element | null, number>} */
  indexes = new Map();
  eye = new Eye();
  namer = new Namer();
  focused = focusedElement();
  scroll = window === top ? { x: scrollX, y: scrollY } : { x: 0, y: 0 };

  /** @param {DOMRect} box */
  rect({ x, y, width, height }) {
    if (!x && !y && !width && !height) return undefined;
    return [whole(x + this.scroll.x), whole(y + this.scroll.y), whole(width), whole(height)];
  }

  /** @param {Element} element @param {Above} above @returns {boolean} whether any of it takes up room */
  element(element, above) {
    const sight = this.eye.element(element, above.sight);
    const role = roleOf(element);
    const pointer = sight.style.cursor === "pointer";
    const clickable = looksClickable(sight, role, pointer && !above.pointer);
    const disabled = above.disabled || element.getAttribute("aria-disabled") === "true";
    const struck = above.struck || sight.style.textDecorationLine.includes("line-through");
    const isDrawn = sight.level !== HIDDEN;
    const ink = isDrawn ? inkOf(sight.style, above.ink) : above.ink;
    const entry = {
      handle: numberOf(element),
      parent: above.index,
      tag: element.localName.toLowerCase(),
      role: role === "generic" ? undefined : role,
      visibility: VISIBILITIES[sight.level],
      rect: this.rect(sight.box),
      clickable: clickable || undefined,
      struck: struck || undefined,
      disabled: disabled || ("disabled" in element && element.matches(":disabled")) || undefined,
      focused: (element === this.focused && (element !== document.body || role === "textbox")) || undefined,
      inline: ((sight.display === "inline" || sight.display === "contents") && element.localName !== "br") || undefined,
      floating: sight.position === "fixed" || sight.position === "absolute" || undefined,
      scrolls: sight.scrolls || undefined,
      colour: ink.colour === above.ink.colour ? undefined : ink.colour,
      background: isDrawn ? rgbOf(sight.style.backgroundColor) : undefined,
      border: isDrawn ? borderOf(sight.style) : undefined,
    };
    if (clickable || !NAMELESS.has(entry.tag) || element.hasAttributes()) {
      addFacts(entry, describe(sight, role, clickable, this.namer));
    }
    const index = this.entries.push(entry) - 1;
    this.indexes.set(element, index);
    this.sights.push(sight);
    if (element.shadowRoot) observe(element.shadowRoot);

    const children = role !== "generic" && isEditor(element) ? [] : contentOf(element);
    const filled = this.children(children, { index, sight, pointer, disabled, struck, ink });
    const roomy = filled || (sight.box.width > 0 && sight.box.height > 0);
    if (!roomy && sight.level === VISIBLE && !SIZELESS.has(element.localName)) entry.visibility = VISIBILITIES[HIDDEN];
    return roomy;
  }

  /** @param {(Element | Text)[]} children @param {Above} above */
  children(children, above) {
    let filled = false;
    children.forEach((child, place) => {
      if (child instanceof Element) {
        if (!(child instanceof HTMLInputElement && child.type === "hidden"))
          filled = this.element(child, above) || filled;
        return;
      }
      const text = child.data.replace(/\s+/g, " ");
      if (text === "" || (text === " " && !separates(children, place, above.sight))) return;
      const { level, box } = this.eye.text(child, above.sight);
      filled ||= text === " " || box.width > 0;
      this.entries.push({
        handle: numberOf(child),
        parent: above.index,
        role: "text",
        text,
        inline: true,
        visibility: VISIBILITIES[level],
        rect: this.rect(box),
        struck: above.struck || undefined,
        bold: above.ink.bold,
        italic: above.ink.italic,
        underlined: above.ink.underlined,
        disabled: above.disabled || undefined,
      });
    });
    return filled;
  }

  /** Fills in the fields that need the whole page. */
  link() {
    const covered = coveredAmong(this.sights);
    for (const { element } of this.sights) {
      const entry = this.entries[this.indexes.get(element) ?? 0];
      if (covered.has(element)) entry.covered = true;
      if (CONTROL_ROLES.has(String(entry.role))) entry.form = this.indexes.get(formOf(element));
      const controlled = element.hasAttributes() || entry.role === "label" ? controlledBy(element) : null;
      if (controlled) entry.controls = this.indexes.get(controlled);
    }
    for (const entry of this.entries) {
      if (entry.role === "text" && this.entries[Number(entry.parent)].covered) entry.covered = true;
    }
  }
}

/**
 * Whether white space stands between two things on a line.
 * @param {(Element | Text)[]} siblings
 * @param {number} place
 * @param {Sight} parent
 */
function separates(siblings, place, parent) {
  if (/flex|grid|^table(?!-cell|-caption)/.test(parent.display)) return false;
  return [siblings[place - 1], siblings[place + 1]].every((sibling) => {
    if (!sibling) return parent.display === "inline" || parent.display === "contents";
    return sibling instanceof Text || /^(inline|contents|none)/.test(getComputedStyle(sibling).display);
  });
}

/** @param {Element} control */
const formOf = (control) =>
  "form" in control ? /** @type {Element | null} */ (control.form) : control.closest("form");

/** @param {Element} element */
function controlledBy(element) {
  if (element instanceof HTMLLabelElement) return element.control ?? referenced(element, "for")[0];
  return (
    referenced(element, "aria-controls")[0] ??
    referenced(element, "aria-owns")[0] ??
    referenced(element, "popovertarget")[0]
  );
}

/**
 * Leaves out defaults, which would more than double the size of a snapshot.
 * @param {Facts} entry
 * @param {Facts} facts
 */
function addFacts(entry, facts) {
  for (const key in facts) {
    const value = facts[key];
    if (value || (value === false && (key === "checked" || key === "expanded"))) entry[key] = value;
  }
}

/** Found without recursion, which such a page would overflow. @param {number} levels */
function nestsDeeperThan(levels) {
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT);
  for (let depth = 0; depth <= levels; ) {
    if (walker.firstChild()) {
      depth += 1;
      continue;
    }
    while (!walker.nextSibling()) {
      if (!walker.parentNode() || --depth <= 0) return false;
    }
  }
  return true;
}

/** @param {number} mostElements @param {number} mostLevels */
export function snapshot(mostElements, mostLevels) {
  if (document.getElementsByTagName("*").length > mostElements || nestsDeeperThan(mostLevels)) return null;
  const root = document.documentElement;
  /** @type {Facts[]} */
  let elements = [];
  // The words of Firefox's error pages are not the app's.
  if (root && !/^about:\w*(error|blocked)/.test(document.documentURI)) {
    const walk = new Walk();
    const above = { sight: walk.eye.element(root, null), pointer: false, disabled: false, struck: false, ink: {} };
    walk.element(document.body ?? root, above);
    walk.link();
    elements = walk.entries;
    elements[0].background ??= rgbOf(above.sight.style.backgroundColor);
  }
  rememberState();
  return {
    url: location.href,
    title: document.title,
    viewport: [scrollX, scrollY, innerWidth, innerHeight].map(Math.round),
    height: document.scrollingElement?.scrollHeight ?? innerHeight,
    elements,
  };
}
