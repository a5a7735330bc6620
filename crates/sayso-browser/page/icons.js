// Clues to the pictures on a control, for controls that have no words.

import { TEST_IDS, attribute, childrenOf, tidy } from "./dom.js";

export const PRIVATE_USE = /\p{Co}/gu;
/** These fonts draw a word such as "delete" as a picture. */
const LIGATURE_FONT = /^"?(Material (Icons|Symbols)|Google Symbols)/i;
/** A clickable card holds many pictures that say nothing about it. */
const MOST_ELEMENTS = 16;

/** @param {Element} element @param {CSSStyleDeclaration} style */
export const isLigature = (element, style) =>
  (element.localName === "i" || element.localName === "span" || element.localName.endsWith("icon")) &&
  LIGATURE_FONT.test(style.fontFamily);

/** @param {string | null} address */
function fileStem(address) {
  if (!address || /^(data|blob):/.test(address)) return "";
  return address
    .replace(/[?#].*/, "")
    .replace(/.*\//, "")
    .replace(/\.\w+$/, "");
}

/** @param {Element} element @param {string} pseudo */
function drawnText(element, pseudo) {
  const { content } = getComputedStyle(element, pseudo);
  return /^"(.*?)"/.exec(content)?.[1] ?? fileStem(/^url\("(.*?)"/.exec(content)?.[1] ?? null);
}

/** @param {Element} control @param {CSSStyleDeclaration} ownStyle */
export function iconClues(control, ownStyle) {
  /** @type {string[]} */
  const clues = [];
  const queue = [control];
  for (const element of queue) {
    const tag = element.localName;
    const style = element === control ? ownStyle : getComputedStyle(element);
    if (element !== control && style.display === "none") continue;
    const text = element.textContent ?? "";
    const wordless = !text.replace(PRIVATE_USE, "").trim();
    const ligature = isLigature(element, style);
    if (ligature) clues.push(text);
    const holder = tag === "i" || tag === "span" || tag === "img" || tag.includes("icon");
    if (tag === "svg" || ligature || (wordless && holder)) {
      clues.push(attribute(element, "class"), attribute(element, ...TEST_IDS));
      if (tag.includes("icon")) clues.push(attribute(element, "name", "icon"));
    }
    clues.push(attribute(element, "data-icon", "data-lucide", "data-feather"));
    if (tag === "img" || tag === "input") clues.push(fileStem(element.getAttribute("src")));
    if (tag === "svg") {
      const named = [element, ...element.querySelectorAll("g[id], path[id]")];
      clues.push(...named.slice(0, 3).map((part) => part.id));
      for (const use of element.querySelectorAll("use"))
        clues.push(attribute(use, "href", "xlink:href").replace(/.*#/, ""));
      continue;
    }
    if (wordless) clues.push(fileStem(/url\("(.*?)"/.exec(style.backgroundImage + style.maskImage)?.[1] ?? null));
    if (tag !== "input" && tag !== "img") clues.push(drawnText(element, "::before"), drawnText(element, "::after"));
    for (const child of childrenOf(element)) {
      if (child instanceof Text) clues.push(...(child.data.match(PRIVATE_USE) ?? []));
      else if (queue.length < MOST_ELEMENTS && tag !== "select") queue.push(child);
    }
  }
  return [...new Set(tidy(clues.join(" ")).split(" "))].join(" ");
}
