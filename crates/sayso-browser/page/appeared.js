// Notices text that becomes visible, however it is done, by comparing what is visible from one frame to the next.

import { contentOf, tidy } from "./dom.js";
import { isEditor } from "./editors.js";
import { report } from "./report.js";
import { Eye, HIDDEN, VISIBLE } from "./sight.js";

/** @typedef {import("./sight.js").Sight} Sight */
/** @typedef {{text: string, pieces: Text[]}} Block */
/** @typedef {{blocks: Block[], shown: Map<Text, string>, counts: Map<string, number>, roots: ShadowRoot[]}} Reading */

/** What was visible when the action began, and when last looked at. @type {Reading | null} */
let baseline = null;
/** @type {Reading | null} */
let latest = null;

function readVisibleText() {
  /** @type {Reading} */
  const reading = { blocks: [], shown: new Map(), counts: new Map(), roots: [] };
  if (!document.body) return reading;
  const eye = new Eye(false);
  /** @type {Block} */
  let block = { text: "", pieces: [] };
  const endBlock = () => {
    if (block.pieces.length > 0) reading.blocks.push(block);
    block = { text: "", pieces: [] };
  };
  /** @param {Sight} sight */
  const read = (sight) => {
    const { element } = sight;
    if (element.shadowRoot) reading.roots.push(element.shadowRoot);
    if (sight.gone === HIDDEN || isEditor(element)) return;
    const breaks = !/^(inline|contents)/.test(sight.display);
    if (breaks) endBlock();
    else if (element.localName === "br" || sight.display.startsWith("inline-")) block.text += " ";
    for (const child of contentOf(element)) {
      if (child instanceof Element) {
        read(eye.element(child, sight));
        continue;
      }
      const words = tidy(child.data);
      if (words && eye.text(child, sight).level !== VISIBLE) continue;
      block.text += child.data;
      if (!words) continue;
      block.pieces.push(child);
      reading.shown.set(child, words);
      reading.counts.set(words, (reading.counts.get(words) ?? 0) + 1);
    }
    if (breaks) endBlock();
  };
  read(eye.sightOf(document.body));
  endBlock();
  return reading;
}

/** Makes what is visible now the text that does not count. @param {boolean} changed since it was last read */
export function takeBaseline(changed) {
  if (changed || !latest) latest = readVisibleText();
  baseline = latest;
  return latest.roots;
}

/** Reports the blocks that hold new text, and returns the shadow roots that it came across. */
export function reportAppeared() {
  const [before, last] = [baseline, latest];
  if (!before || !last) return [];
  const now = readVisibleText();
  /** @param {Text} piece */
  const isNew = (piece) => {
    const words = now.shown.get(piece) ?? "";
    return last.shown.get(piece) !== words && (now.counts.get(words) ?? 0) > (before.counts.get(words) ?? 0);
  };
  const appeared = now.blocks.filter((block) => block.pieces.some(isNew)).map((block) => tidy(block.text));
  latest = now;
  if (appeared.length > 0) report({ appeared });
  return now.roots;
}
