// One document's part of a `Snapshot`. Rust puts the documents of frames in place.

import { coveredAmong } from "./covered.js";
import { describe, looksClickable } from "./describe.js";
import { contentOf, focusedElement, numberOf, referenced } from "./dom.js";
import { isEditor } from "./editors.js";
import { Namer } from "./names.js";
import { CONTROL_ROLES, roleOf } from "./roles.js";
import { Eye, HIDDEN, VISIBLE } from "./sight.js";
import { observe, rememberState } from "./watch.js";

/** @typedef {import("./sight.js").Sight} Sight */
/** @typedef {import("./describe.js").Facts} Facts */
/** What an element passes down. @typedef {{index?: number, sight: Sight, pointer: boolean, disabled: boolean, struck: boolean}} Above */

const VISIBILITIES = [undefined, "transparent", "onhover", "hidden"];
/** They mean something even when they take up no room. */
const SIZELESS = new Set(["br", "wbr", "td", "th", "area", "body"]);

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
    return [x + this.scroll.x, y + this.scroll.y, width, height].map((length) => Math.round(length) | 0);
  }

  /** @param {Element} element @param {Above} above @returns {boolean} whether any of it takes up room */
  element(element, above) {
    const sight = this.eye.element(element, above.sight);
    const role = roleOf(element);
    const pointer = sight.style.cursor === "pointer";
    const clickable = looksClickable(sight, role, pointer && !above.pointer);
    const disabled = above.disabled || element.getAttribute("aria-disabled") === "true";
    const struck = above.struck || sight.style.textDecorationLine.includes("line-through");
    const off = disabled || element.matches(":disabled");
    const entry = Object.assign(describe(sight, role, clickable, this.namer), {
      handle: numberOf(element),
      parent: above.index,
      tag: element.localName.toLowerCase(),
      role: role === "generic" ? undefined : role,
      visibility: VISIBILITIES[sight.level],
      rect: this.rect(sight.box),
      clickable,
      struck,
      disabled: off,
      focused: element === this.focused && (element !== document.body || role === "textbox"),
      inline: (sight.display === "inline" || sight.display === "contents") && element.localName !== "br",
      floating: sight.position === "fixed" || sight.position === "absolute",
      scrolls: sight.scrolls,
    });
    const index = this.entries.push(entry) - 1;
    this.indexes.set(element, index);
    this.sights.push(sight);
    if (element.shadowRoot) observe(element.shadowRoot);

    const children = role !== "generic" && isEditor(element) ? [] : contentOf(element);
    const filled = this.children(children, { index, sight, pointer, disabled, struck });
    const roomy = filled || (sight.box.width > 0 && sight.box.height > 0);
    if (!roomy && sight.level === VISIBLE && !SIZELESS.has(element.localName)) entry.visibility = VISIBILITIES[HIDDEN];
    return roomy;
  }

  /** @param {(Element | Text)[]} children @param {Above} above */
  children(children, above) {
    let filled = false;
    children.forEach((child, place) => {
      if (child instanceof Element) {
        if (!(child instanceof HTMLInputElement && child.type === "hidden")) filled = this.element(child, above) || filled;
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
        struck: above.struck,
        disabled: above.disabled,
      });
    });
    return filled;
  }

  /** Fills in the fields that need the whole page. */
  link() {
    const covered = coveredAmong(this.sights);
    for (const { element } of this.sights) {
      const entry = this.entries[this.indexes.get(element) ?? 0];
      entry.covered = covered.has(element);
      if (CONTROL_ROLES.has(String(entry.role))) entry.form = this.indexes.get(formOf(element));
      if (element.hasAttributes() || entry.role === "label") entry.controls = this.indexes.get(controlledBy(element));
    }
    for (const entry of this.entries) {
      if (entry.role === "text") entry.covered = this.entries[Number(entry.parent)].covered;
    }
  }
}

/** Whether white space stands between two things on a line. @param {(Element | Text)[]} siblings @param {number} place @param {Sight} parent */
function separates(siblings, place, parent) {
  if (/flex|grid|^table(?!-cell|-caption)/.test(parent.display)) return false;
  return [siblings[place - 1], siblings[place + 1]].every((sibling) => {
    if (!sibling) return parent.display === "inline" || parent.display === "contents";
    return sibling instanceof Text || /^(inline|contents|none)/.test(getComputedStyle(sibling).display);
  });
}

/** @param {Element} control */
const formOf = (control) => ("form" in control ? /** @type {Element | null} */ (control.form) : control.closest("form"));

/** @param {Element} element */
function controlledBy(element) {
  if (element instanceof HTMLLabelElement) return element.control ?? referenced(element, "for")[0];
  return referenced(element, "aria-controls")[0] ?? referenced(element, "aria-owns")[0] ?? referenced(element, "popovertarget")[0];
}

/** `false` says something only in these. @param {Facts} entry */
function withoutDefaults(entry) {
  /** @type {Facts} */
  const kept = {};
  for (const key in entry) {
    const value = entry[key];
    if (value || value === 0 || (value === false && (key === "checked" || key === "expanded"))) kept[key] = value;
  }
  return kept;
}

export function snapshot() {
  const root = document.documentElement;
  /** @type {Facts[]} */
  let elements = [];
  if (root) {
    const walk = new Walk();
    const above = { sight: walk.eye.element(root, null), pointer: false, disabled: false, struck: false };
    walk.element(document.body ?? root, above);
    walk.link();
    elements = walk.entries.map(withoutDefaults);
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
