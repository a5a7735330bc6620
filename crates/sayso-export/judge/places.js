// The parts of a page in which a text is looked for.

import { messages, newLines } from "./outcome.js";
import { everywhere, FIELDS, linesOf, pageText, shown, textOf, upward, valueOf, visible } from "./sight.js";
import { marked, markup, toneOfWords } from "./vocabulary.js";
import { activity } from "./watch.js";
import { collapse, contains, fold, same } from "./words.js";

/**
 * What a claim is judged on. `frames` holds what each frame shows, and showed for a moment.
 * @typedef {{was: import("./outcome.js").Before, negated: boolean, frames: {text: string, appeared: string[]}[], tabs: number, base: string}} Scene
 */

const HEADINGS = "h1, h2, h3, h4, h5, h6, [role=heading]";
const ROWS = "tr, li, article, [role=row], [role=listitem]";
/** @type {Record<string, string>} */
const AREAS = {
  dialog: "dialog, [role=dialog], [role=alertdialog]",
  header: "body > header, [role=banner]",
  footer: "footer, [role=contentinfo]",
  sidebar: "aside, [role=complementary]",
  menu: "nav, [role=navigation], [role=menu], [role=menubar], [role=tablist]",
};

/** Classes such as `has-sidebar` stand on boxes that hold the whole page. @param {string} kind */
function areas(kind) {
  if (!AREAS[kind]) return shown(`${kind}, [role=${kind}]`);
  const size = pageText().length;
  const fits = (/** @type {Element} */ box) =>
    kind === "dialog"
      ? upward(box)
          .slice(0, 3)
          .some((outer) => /absolute|fixed/.test(getComputedStyle(outer).position))
      : textOf(box).length < size * 0.9 && (kind !== "header" || box.getBoundingClientRect().top + scrollY < 120);
  return everywhere("*").filter(
    (box) => (box.matches(AREAS[kind]) || (marked(box, kind) && fits(box))) && visible(box),
  );
}

/** @param {Scene} scene @param {string} tone */
function messageTexts({ was, negated }, tone) {
  const fits = (/** @type {string} */ own) => !tone || own === tone;
  // A message need not be marked as one: a new line that reads like one counts.
  const unmarked = (was.couldSubmit ? newLines(was) : [])
    .filter((line) => fits(toneOfWords(line)) && (toneOfWords(line) || !activity(was.time).navigated))
    .filter((line) => !negated || pageText().includes(line));
  return [
    ...messages()
      .filter((message) => fits(message.tone))
      .map(({ text }) => text),
    ...unmarked,
  ];
}

/** Messages that stand out: by their markup, or by having come and gone. @param {Scene} scene @param {string} tone */
function toastTexts(scene, tone) {
  const standsOut = (/** @type {string} */ text) =>
    messages().some((message) => message.text === text) || !pageText().includes(text);
  return messageTexts(scene, tone).filter(standsOut);
}

/** @param {Element} heading */
function rank(heading) {
  return Number(heading.ariaLevel ?? heading.localName[1]);
}

/** The headings of the highest rank, outside the page's menus and logo. */
function mainHeadings() {
  const all = shown(HEADINGS);
  const isFraming = (/** @type {Element} */ heading) =>
    heading.closest("nav, aside, footer, header a") || (heading.closest("header") && heading.querySelector("a"));
  const own = all.some((heading) => !isFraming(heading)) ? all.filter((heading) => !isFraming(heading)) : all;
  return own.filter((heading) => rank(heading) === Math.min(...own.map(rank)));
}

/** The texts at a place. What came and went counts only as seen, never as still there. @param {Scene} scene @param {string} place */
export function textsAt(scene, place) {
  const framed = scene.frames.map(({ text }) => text);
  const without = (/** @type {Node[]} */ parts) => [textOf(document.body, (node) => parts.includes(node)), ...framed];
  const said = () => messages().map(({ element }) => element);
  if (place === "page") {
    const brief = [activity(scene.was.time), ...scene.frames].map(({ appeared }) => appeared.join("\n"));
    return [pageText(), ...framed, ...(scene.negated ? [] : brief)];
  }
  if (place === "content") return without(said());
  if (place === "rows") {
    const surroundings = [
      ...areas("header"),
      ...shown("h1, nav, body > footer, [role=navigation], [role=contentinfo]"),
    ];
    return without([...said(), ...surroundings.filter((part) => !part.closest(`${ROWS}, table`))]);
  }
  if (place === "frame") return framed;
  if (place === "heading") return shown(HEADINGS).map((heading) => textOf(heading));
  if (place === "main heading") return mainHeadings().map((heading) => textOf(heading));
  if (place.endsWith("toast")) return toastTexts(scene, place.replace(/ ?toast$/, ""));
  if (place.endsWith("message")) return messageTexts(scene, place.replace(/ ?message$/, ""));
  const found = areas(place);
  if (found.length === 0 && place !== "dialog") throw new Error(`the page has no ${place}`);
  return found.map((area) => textOf(area));
}

/** The rows of a list, without a table's header. @param {Element} list */
export function rowsOf(list) {
  const rows = [...list.children].filter((row) => visible(row) && !row.matches("tr:not(:has(td))"));
  const kin = (/** @type {Element} */ row) => rows.filter((other) => other.localName === row.localName);
  return rows.map(kin).reduce((most, alike) => (alike.length > most.length ? alike : most), []);
}

/** From a heading or caption up to the next of its rank. @param {Element} box @param {string} name */
function section(box, name) {
  const headings = shown(HEADINGS, box);
  const named = (/** @type {typeof same} */ fits) => headings.find((heading) => fits(textOf(heading), name));
  const caption = named(same) ?? shown("*", box).find((inner) => same(textOf(inner), name)) ?? named(contains);
  if (!caption) {
    const called = [markup(box).join(" "), box.ariaLabel ?? "", linesOf(textOf(box))[0] ?? ""];
    if (called.some((words) => contains(words, name))) return textOf(box);
    throw new Error(`there is no section "${name}"`);
  }
  const branch = upward(caption).find((outer) => outer.parentElement === box) ?? caption;
  const isPeer = (/** @type {Element} */ other) =>
    other.matches("hr") ||
    (other.localName === branch.localName && branch.className && other.className === branch.className);
  const tableTitles = shown("th[colspan]:only-child", box);
  const peers = tableTitles.some((title) => title.contains(caption) || caption.contains(title))
    ? tableTitles
    : [...box.children].filter(isPeer);
  const ends = headings.includes(caption) ? headings.filter((other) => rank(other) <= rank(caption)) : peers;
  const end = ends.find((other) => caption.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING);
  const range = new Range();
  range.selectNodeContents(box);
  range.setStartBefore(caption);
  if (end) range.setEndBefore(end);
  return textOf(box, (node) => node.getRootNode() === box.getRootNode() && !range.intersectsNode(node));
}

/** The value that follows a label in the element, or else all of it. @param {Element} element @param {string} label */
function labelled(element, label) {
  const fields = shown(FIELDS, element);
  const text = valueOf(fields.length === 1 ? fields[0] : element);
  const line = linesOf(text).find((own) => contains(own, label));
  const at = line?.toLowerCase().indexOf(label.toLowerCase()) ?? -1;
  const rest = at < 0 ? "" : line?.slice(at + label.length).replace(/^[:= #]*(\([^)]*\p{L}[^)]*\)[: ]*)?/u, "");
  return collapse(rest ? rest.split(/[|·•]/)[0] : text);
}

/** The text of an element, or of the part that `how` and `name` pick. @param {Element} element */
export function textIn(element, how = "", name = "") {
  if (!visible(element)) throw new Error("it is hidden");
  if (how === "section") return section(element, name);
  if (how === "labelled") return labelled(element, name);
  if (how === "item" && !contains(textOf(element), name)) throw new Error(`it is not the row of "${name}"`);
  if (how !== "row") return valueOf(element);
  const row = rowsOf(element).at(Number(name) - (Number(name) > 0 ? 1 : 0));
  if (!row) throw new Error(`there is no row ${name}`);
  return textOf(row);
}

/** The cells under a table's header. @param {string} name */
export function column(name) {
  const headers = /** @type {HTMLTableCellElement[]} */ (
    shown("th").filter((header) => contains(textOf(header), name))
  );
  const header = headers.find((own) => same(textOf(own), name)) ?? (headers.length === 1 ? headers[0] : null);
  const rows = [...(header?.closest("table")?.tBodies ?? [])].flatMap(rowsOf);
  return rows.map((row) => fold(textOf(row.children[header?.cellIndex ?? 0])));
}
