// Whether a person can see a node. An element's sight follows from its parent's, so one walk down decides a page.

import { extentOf, lineage, elementAt } from "./dom.js";
import { HoverRules } from "./hover-rules.js";
import { isNativeField } from "./roles.js";

// Ordered so that the greater of two reasons wins.
export const VISIBLE = 0;
export const TRANSPARENT = 1;
export const ON_HOVER = 2;
export const HIDDEN = 3;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area */
/**
 * @typedef {object} Sight
 * @property {Element} element
 * @property {CSSStyleDeclaration} style
 * @property {string} display
 * @property {string} position
 * @property {DOMRect} box
 * @property {number} level how far from visible the element is
 * @property {boolean} boxless it is inside `display: none`, or the like, and has no geometry
 * @property {boolean} scrolls
 * @property {number} gone the level that all its descendants inherit
 * @property {number} veil the level due to `visibility`, which a descendant may undo
 * @property {Reach} flow for descendants in the flow
 * @property {Reach} placed for those with `position: absolute`
 */
/**
 * Where content can be brought into view, and the level of content that lies elsewhere.
 * @typedef {{area: Area, beyond: number}} Reach
 */

const NO_BOX = new DOMRect();
/** @type {Area} */
const NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };

/** @param {Area} box @param {Area} area */
const meets = (box, area) =>
  box.right > area.left && box.left < area.right && box.bottom > area.top && box.top < area.bottom;

/** @param {Area} box @param {Reach} reach */
function levelWithin(box, { area, beyond }) {
  const grown = {
    left: box.left,
    top: box.top,
    right: Math.max(box.right, box.left + 1),
    bottom: Math.max(box.bottom, box.top + 1),
  };
  return meets(grown, area) ? VISIBLE : beyond;
}

/** Judges one moment of the page. */
export class Eye {
  #hover;
  /** @type {Reach} */
  #screen = { area: { left: 0, top: 0, right: innerWidth, bottom: innerHeight }, beyond: TRANSPARENT };
  /** @type {Reach} */
  #page;

  /** Without `readsHoverRules`, which costs time, nothing is ever `ON_HOVER`. */
  constructor(readsHoverRules = true) {
    this.#hover = readsHoverRules ? new HoverRules() : null;
    const root = document.documentElement;
    const styles = [root, document.body ?? root].map((element) => getComputedStyle(element));
    const spare = styles.some((style) => /hidden|clip/.test(style.overflowX)) ? 0 : Infinity;
    const [left, right] = styles[1].direction === "rtl" ? [spare, 0] : [0, spare];
    const area = { left: -scrollX - left, top: -scrollY, right: innerWidth - scrollX + right, bottom: Infinity };
    this.#page = { area, beyond: TRANSPARENT };
  }

  /** @param {Element} element @param {import("./hover-rules.js").Means} means @param {number} otherwise */
  #unlessHovered(element, means, otherwise) {
    return this.#hover?.reveal(element, means) ? ON_HOVER : otherwise;
  }

  /** @param {Element} element @param {Sight | null} parent @returns {Sight} */
  element(element, parent) {
    const style = getComputedStyle(element);
    const { display, position } = style;
    let gone = parent?.gone ?? VISIBLE;
    let boxless = parent?.boxless ?? false;
    if (parent && !boxless && foldsAway(parent, element)) [gone, boxless] = [HIDDEN, true];
    if (gone < HIDDEN && display === "none" && element.localName !== "area") {
      [gone, boxless] = [this.#unlessHovered(element, "display", HIDDEN), true];
    }
    let veil = VISIBLE;
    if (gone < HIDDEN && style.visibility !== "visible")
      veil = this.#unlessHovered(element, "visibility", parent?.veil || HIDDEN);
    if (gone < ON_HOVER && style.opacity === "0") gone = this.#unlessHovered(element, "opacity", TRANSPARENT);

    const box = boxless ? NO_BOX : element.getBoundingClientRect();
    let flow = (position === "absolute" ? parent?.placed : parent?.flow) ?? this.#page;
    if (position === "fixed") flow = this.#screen;
    let own = VISIBLE;
    let scrolls = false;
    if (!boxless && display !== "contents" && element !== document.body && element !== document.documentElement) {
      own = levelWithin(box, flow);
      if (own && this.#hover?.reveal(element, "place")) [own, flow] = [ON_HOVER, { ...flow, beyond: ON_HOVER }];
      const clips = display !== "inline" && style.overflowX !== "visible";
      const speck = speckLevel(element, style, position, box, clips);
      if (speck) {
        own = Math.max(own, this.#unlessHovered(element, "place", speck));
        flow = { area: NOWHERE, beyond: own };
      } else if (clips) {
        flow = own ? { area: NOWHERE, beyond: own } : reachInside(element, style, box, flow);
        scrolls = /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 1;
      }
    }
    const anchors = position !== "static" || (flow !== parent?.placed && style.transform !== "none");
    const placed = anchors ? flow : (parent?.placed ?? this.#page);
    const level = Math.max(gone, veil, own);
    return { element, style, display, position, box, level, boxless, scrolls, gone, veil, flow, placed };
  }

  /** @param {Text} text @param {Sight} parent @returns {{level: number, box: DOMRect}} */
  text(text, parent) {
    const inherited = Math.max(parent.gone, parent.veil);
    if (parent.boxless) return { level: inherited, box: NO_BOX };
    if (foldsAway(parent, text)) return { level: HIDDEN, box: NO_BOX };
    const box = extentOf(text).getBoundingClientRect();
    const flat = box.width === 0 || box.height === 0;
    if (flat && !text.data.trim()) return { level: parent.level, box };
    const own = flat ? parent.level || TRANSPARENT : levelWithin(box, parent.flow);
    return { level: Math.max(inherited, own), box };
  }

  /** @param {Element} element */
  sightOf(element) {
    const [root, ...below] = lineage(element).reverse();
    return below.reduce((parent, next) => this.element(next, parent), this.element(root, null));
  }

  /** @param {Element | Text} node */
  levelOf(node) {
    const sight = this.sightOf(elementAt(node));
    return node instanceof Text ? this.text(node, sight).level : sight.level;
  }
}

/** @param {Sight} parent @param {Element | Text} child */
function foldsAway({ element }, child) {
  if (element instanceof HTMLDetailsElement && !element.open)
    return child !== element.querySelector(":scope > summary");
  return element.getAttribute("hidden") === "until-found";
}

/**
 * The level of a box that is cut down to a pixel or to nothing, with all that it holds.
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 * @param {DOMRect} box
 * @param {boolean} clips
 */
function speckLevel(element, style, position, box, clips) {
  const side = Math.min(box.width, box.height);
  if (side <= 1 && isNativeField(element)) return TRANSPARENT;
  if (side === 0 && (clips || /^matrix\((0,|.*, 0, [^,]+, [^,]+\)$)/.test(style.transform))) return HIDDEN;
  if (clips && box.width <= 1 && box.height <= 1) return TRANSPARENT;
  if (position !== "absolute" && position !== "fixed") return VISIBLE;
  const cutAway = /^rect\(([01]px,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%\)/.test(style.clipPath);
  return cutAway ? TRANSPARENT : VISIBLE;
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {DOMRect} box
 * @param {Reach} outer
 * @returns {Reach}
 */
function reachInside(element, style, box, outer) {
  /**
   * @param {string} overflow
   * @param {number} start
   * @param {number} end
   * @param {number} from
   * @param {number} to
   * @param {number} size
   */
  const along = (overflow, start, end, from, to, size) => {
    if (overflow === "visible") return [from, to];
    if (/hidden|clip/.test(overflow)) return [Math.max(start, from), Math.min(end, to)];
    return [end - size, start + size];
  };
  const { area } = outer;
  const [left, right] = along(style.overflowX, box.left, box.right, area.left, area.right, element.scrollWidth);
  const [top, bottom] = along(style.overflowY, box.top, box.bottom, area.top, area.bottom, element.scrollHeight);
  return { area: { left, top, right, bottom }, beyond: outer.beyond };
}
