// Searches for the steps that lead to an element: by what it is, then by where it is, and by position last of all.

import { holdsSerial, isLasting } from "./stable.js";
import { lineage, tidy } from "./dom.js";

/**
 * How one kind of tool says a step.
 * @template Step
 * @typedef {object} Dialect
 * @property {(element: Element) => Step[]} worded by what a person calls it
 * @property {(element: Element) => Step[]} marked by its id or the like
 * @property {(element: Element) => Step[]} weak by its kind
 * @property {(element: Element) => Step[]} byText by its whole text, and nothing else
 * @property {(name: string) => Step} byClass
 * @property {(element: Element) => Step[]} named a part of the page that needs no text to tell it
 * @property {(element: Element) => Step[]} holders one that does
 * @property {(step: Step, box: Element, anchor: string) => Step | null} holding
 * @property {(step: Step) => Step} innermost
 * @property {(steps: Step[], index: number, isLast: boolean) => Step[]} at
 * @property {(steps: Step[]) => Step[]} visible
 * @property {(element: Element) => Step[]} children from its parent
 * @property {(element: Element, inner: Element, depth: number) => Step[]} around by a field in it that has an id or the like
 * @property {(label: Element) => Step[][]} after to what follows a label
 * @property {(cell: Element, isAlone: boolean) => Step[]} cells by their column
 * @property {(heading: Element) => Step[]} sections
 * @property {(steps: Step[]) => Element[]} run
 * @property {(element: Element) => boolean} isVisible
 */

/**
 * As `Bearing` and `Inquiry` in sayso-page.
 * @typedef {{container: Element, anchors: string[], class: string, heading: Element | null, among: Element[], is_last: boolean}} Bearing
 * @typedef {{sought: string, elements: Element[], bearings: Bearing[], label: Element | null, nth: number | null}} Inquiry
 */

const MOST_ANCESTORS = 14;
const LONGEST_ANCHOR = 80;
const CELLS = "td, th, [role=cell], [role=gridcell]";

/** The heading or first words of a row, card or field group. @param {Element} box @param {Element} target */
function ownAnchor(box, target, mayHoldSerial = false) {
  const inner = [...box.querySelectorAll("h1, h2, h3, h4, h5, h6, legend, label, th, td, a, span, p")].slice(0, 20);
  const apart = inner.filter((own) => !own.contains(target) && !target.contains(own) && own.checkVisibility());
  const texts = apart.map((own) => tidy(own.textContent ?? ""));
  return texts.find(
    (text) => /\p{L}/u.test(text) && text.length <= LONGEST_ANCHOR && (mayHoldSerial || !holdsSerial(text)),
  );
}

/** @template Step */
export class Router {
  /** @type {Dialect<Step>} */
  #dialect;
  /** @type {(text: string) => boolean} */
  #allowed;

  /** @param {Dialect<Step>} dialect @param {(text: string) => boolean} allowed */
  constructor(dialect, allowed) {
    [this.#dialect, this.#allowed] = [dialect, allowed];
  }

  /** Null if there is no way. @param {Inquiry} inquiry @returns {Step[] | null} */
  find(inquiry) {
    const [dialect, [element]] = [this.#dialect, inquiry.elements];
    let [prefix, outer] = [/** @type {Step[] | null} */ ([]), /** @type {Element} */ (document.body)];
    for (const bearing of inquiry.bearings) {
      prefix = prefix && this.#enter(prefix, bearing, element);
      outer = bearing.container;
    }
    if (!prefix || inquiry.sought === "place") return prefix;
    const from = prefix;
    if (inquiry.sought === "text") {
      const ways = dialect.byText(element).map((step) => [...from, step]);
      const way = ways.find((steps) =>
        dialect.run(steps).some((own) => element.contains(own) || own.contains(element)),
      );
      return way ? (dialect.run(way).length > 1 ? dialect.visible(way) : way) : null;
    }
    if (outer === element && from.length > 0 && inquiry.sought !== "set")
      return this.#exact(from, [element]) ?? this.#counted(from, element, false);
    return this.#to(from, outer, inquiry);
  }

  /** The steps, if they find just these elements. @param {Step[]} steps @param {Element[]} elements */
  #exact(steps, elements, mayBeInner = false) {
    const areThey = (/** @type {Element[]} */ found) =>
      found.length === elements.length &&
      found.every((own, at) => own === elements[at] || (mayBeInner && elements[at].contains(own)));
    const found = this.#dialect.run(steps);
    if (areThey(found)) return steps;
    return found.length > elements.length && areThey(found.filter(this.#dialect.isVisible))
      ? this.#dialect.visible(steps)
      : null;
  }

  /** @param {Step[]} steps @param {Element} element @param {boolean} fromEnd */
  #counted(steps, element, fromEnd) {
    const found = this.#dialect.run(steps);
    const index = found.indexOf(element);
    return index < 0 ? null : this.#dialect.at(steps, index, fromEnd && index === found.length - 1);
  }

  /** @param {Step[]} steps @param {Element} box @param {string[]} anchors */
  #holding(steps, box, anchors) {
    const narrow = (/** @type {Step | null} */ step, /** @type {string} */ anchor) =>
      step && this.#dialect.holding(step, box, anchor);
    return steps.map((step) => anchors.reduce(narrow, step)).filter((step) => step !== null);
  }

  /** @param {Step[]} prefix @param {Bearing} bearing @param {Element} element @returns {Step[] | null} */
  #enter(prefix, bearing, element) {
    const [dialect, box, anchors] = [this.#dialect, bearing.container, bearing.anchors.filter(this.#allowed)];
    if (bearing.among.length > 0) {
      const rows = this.#to(prefix, document.body, {
        sought: "set",
        elements: bearing.among,
        bearings: [],
        label: null,
        nth: null,
      });
      if (bearing.among.length === 1 && !bearing.is_last) return rows;
      return rows && this.#counted(rows, box, bearing.is_last);
    }
    const covers = (/** @type {Step} */ step) => dialect.run([step]).some((own) => own.contains(element));
    const section = bearing.heading && dialect.sections(bearing.heading).find(covers);
    if (section) return [section];
    if (box === document.body) return prefix;
    const [named, holders] = [dialect.named(box), dialect.holders(box)];
    const kinds = bearing.class
      ? [dialect.byClass(bearing.class)]
      : anchors.length > 0
        ? [...holders, ...named]
        : [...named, ...holders];
    const anchored = this.#holding(kinds, box, anchors);
    // A section may be called so by its markup alone.
    const steps = anchored.length > 0 ? anchored : [...named, ...holders];
    const tries = [...steps, ...(anchored.length > 0 && anchors.length > 0 ? steps.map(dialect.innermost) : [])];
    for (const step of tries) {
      const isNested =
        steps.includes(step) ||
        dialect.run([...prefix, steps[tries.indexOf(step) - steps.length]]).every((own) => own.contains(box));
      const way = isNested && this.#exact([...prefix, step], [box]);
      if (way) return way;
    }
    const alone =
      anchors.length === 0 &&
      !bearing.class &&
      this.#to(
        prefix,
        document.body,
        { sought: "holder", elements: [box], bearings: [], label: null, nth: null },
        false,
      );
    if (alone) return alone;
    const widths = steps
      .map((step) => ({ step, found: dialect.run([...prefix, step]) }))
      .filter(({ found }) => found.includes(box));
    const narrowest = widths.sort((one, other) => one.found.length - other.found.length)[0];
    return narrowest ? [...prefix, narrowest.step] : null;
  }

  /** @param {Step[]} prefix @param {Element} outer @param {Inquiry} inquiry @returns {Step[] | null} */
  #to(prefix, outer, inquiry, mayCount = true) {
    const [element] = inquiry.elements;
    const isClicked = inquiry.sought === "target" && !element.matches("input, select, textarea, [contenteditable]");
    for (const way of this.#ways(outer, inquiry)) {
      const isText = isClicked && /** @type {{by?: string}} */ (way.at(-1)).by === "text";
      const steps = this.#exact([...prefix, ...way], inquiry.elements, isText);
      if (steps) return steps;
    }
    if (inquiry.sought === "set" || !mayCount) return null;
    const own = [...this.#strong(inquiry), ...this.#dialect.weak(element)];
    // A place among its siblings outlasts one in the whole page.
    const parent = element.parentElement === outer ? null : element.parentElement;
    const boxes = parent ? [...this.#dialect.named(parent), ...this.#dialect.holders(parent)] : [];
    const box = boxes.map((step) => parent && this.#exact([...prefix, step], [parent])).find(Boolean);
    return own.reduce(
      (/** @type {Step[] | null} */ found, step) =>
        found ?? this.#counted([...(box ?? prefix), step], element, (inquiry.nth ?? 0) < 0),
      null,
    );
  }

  /** @param {Inquiry} inquiry */
  #strong({ sought, elements }) {
    const [dialect, [element]] = [this.#dialect, elements];
    if (sought === "holder") return dialect.marked(element);
    if (sought === "set")
      return elements.length > 1 || element.matches("a, button")
        ? dialect.worded(element).filter(() => element.matches("a, button, input"))
        : [];
    const [worded, marked] = [dialect.worded(element), dialect.marked(element)];
    // An XPath to a field is shortest by its id.
    return typeof marked[0] === "string" && element.matches("input, select, textarea")
      ? [...marked, ...worded]
      : [...worded, ...marked];
  }

  /** @param {Element} outer @param {Inquiry} inquiry @returns {Generator<Step[]>} */
  *#ways(outer, inquiry) {
    const { sought, elements, label } = inquiry;
    const [dialect, [element]] = [this.#dialect, elements];
    const [strong, weak] = [this.#strong(inquiry), dialect.weak(element)];
    const boxes = [];
    for (let box = element.parentElement; box && box !== outer && box !== document.body; box = box.parentElement) {
      if (box.contains(elements[elements.length - 1]) && boxes.length < MOST_ANCESTORS) boxes.push(box);
    }
    /** @param {Step[][]} outers @param {Step[]} inners */
    const joined = (outers, inners) => inners.flatMap((inner) => outers.map((own) => [...own, inner]));
    const alone = (/** @type {Step[]} */ steps) => steps.map((step) => [step]);
    const byOwnText = (/** @type {Element} */ box, mayHoldSerial = false) => {
      const anchor = ownAnchor(box, element, mayHoldSerial);
      return anchor && this.#allowed(anchor) ? alone(this.#holding(dialect.holders(box), box, [anchor])) : [];
    };
    for (
      let own = label;
      own && !own.contains(element) && own.textContent?.trim() === label?.textContent?.trim();
      own = own.parentElement
    ) {
      if (own.nextElementSibling === element) yield* dialect.after(own);
      else if (own.nextElementSibling?.contains(element)) yield* joined(dialect.after(own), weak);
    }
    const cell = sought === "holder" || sought === "set" ? element.closest(CELLS) : null;
    const cells = cell && !cell.contains(outer) ? alone(dialect.cells(cell, sought === "holder")) : [];
    const inColumn = cell === element ? cells : joined(cells, weak);
    yield* alone(strong);
    yield* inColumn;
    for (const box of boxes) yield* joined(alone(dialect.named(box)), strong);
    for (const box of boxes) yield* inColumn.flatMap((way) => dialect.named(box).map((step) => [step, ...way]));
    if (inquiry.nth !== null) return;
    for (const box of boxes.slice(0, 6)) yield* joined(byOwnText(box), strong);
    for (const box of boxes.slice(0, 6)) yield* joined(alone(dialect.holders(box)), strong);
    const isRow = sought === "set" && element.matches("li, tr, div");
    if (!isRow) yield* alone(weak);
    for (const box of boxes) yield* joined(alone(dialect.named(box)), weak);
    yield* alone(weak);
    if (sought !== "set") for (const box of boxes.slice(0, 6)) yield* joined(byOwnText(box), weak);
    // "Order 1042" may change, but less often than the row's place does.
    const row = boxes.find((box) => box.matches("tr, li, [role=row]") && box.parentElement?.childElementCount !== 1);
    if (row && ["target", "element"].includes(sought)) yield* joined(byOwnText(row, true), weak);
    for (const box of boxes.slice(0, 6)) yield* joined(alone(dialect.holders(box)), weak);
    if (element.parentElement === outer && outer !== document.body) yield* alone(dialect.children(element));
    for (const box of element.parentElement === boxes[0] ? boxes.slice(1, 8) : []) {
      const parents = joined(alone(dialect.named(box)), dialect.holders(boxes[0]));
      yield* joined(
        [...alone(dialect.named(boxes[0])), ...alone(dialect.holders(boxes[0])), ...parents],
        dialect.children(element),
      );
    }
    if (boxes[0])
      yield* joined(alone([...dialect.named(boxes[0]), ...dialect.holders(boxes[0])]), dialect.children(element));
    for (const field of [...element.querySelectorAll("input, select, textarea")].slice(0, 3)) {
      yield* alone(dialect.around(element, field, lineage(field).indexOf(element)));
    }
    // A class such as `col-2` is layout, but it outlasts a count.
    const classes = boxes.slice(0, 2).flatMap((box) => [...box.classList].filter(isLasting));
    yield* joined(alone(classes.map(dialect.byClass)), weak);
  }
}
