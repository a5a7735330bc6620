// Records a person. What could leave the page is held back, so that sayso can word it first and then do it itself.

import { barButtonAt, isOnBar, isOverBar, raiseBar, setBarSolid, showBar } from "./bar.js";
import { optionLabel } from "./describe.js";
import { hitAt, lineage, numberOf } from "./dom.js";
import { isEditor } from "./editors.js";
import { noteGesture, numbersAround, swallow, targetOf } from "./gestures.js";
import { PRESS_EVENTS, disarm, isArmed } from "./guard.js";

const SHORTEST_DRAG = 12;
const DOUBLE_CLICK_MILLIS = 300;
const MOST_PASSED = 30;
const LARGEST_UPLOAD = 20 << 20;
const UNTYPED_INPUTS = "[type=button], [type=submit], [type=reset], [type=image], [type=checkbox], [type=radio]";
const OPENS_LIST = "[role=combobox], [aria-autocomplete], [aria-haspopup], [role=menu] *, [role=listbox] *";

/** The press that is being held back. @type {{on: Element | null, x: number, y: number, isDrag: boolean} | null} */
let heldPress = null;
let clickTimer = 0;
/** @type {Element[]} */
let passedOver = [];
/** @type {Element | null} */
let enteredField = null;
/** @type {Element | null} */
let typedField = null;
/** The keys that sayso is about to press for the person. @type {string[]} */
const owedKeys = [];
/** @type {"held" | "own" | null} */
let keyUnderWay = null;
/** The selects and file fields that sayso is about to set for the person. @type {WeakSet<Element>} */
const owedChanges = new WeakSet();
let isChangeHeld = false;

/** @param {object} gesture */
function noteRecorded(gesture) {
  [passedOver, enteredField] = [[], null];
  noteGesture(gesture);
}

/** The field that a click here only puts the cursor in, or opens the browser's own picker of. @param {Element | null} at */
function nativeFieldAt(at) {
  const field = at?.closest("label")?.control ?? at?.closest("input, textarea, select") ?? lineage(at).find(isEditor);
  return field && !field.matches(`${UNTYPED_INPUTS}, [readonly], :not(select)[role=combobox]`) ? field : null;
}

/** @param {MouseEvent} event @param {Element | null} at */
const isOnScrollbar = (event, at) =>
  at !== null && at.clientWidth > 0 && (event.offsetX > at.clientWidth || event.offsetY > at.clientHeight) &&
  (at.scrollHeight > at.clientHeight || at.scrollWidth > at.clientWidth) && getComputedStyle(at).overflow !== "hidden";

/** @param {Element | null} on @param {"left" | "double" | "right"} button */
function noteClick(on, button) {
  const [passed, entered] = [passedOver.map(numberOf), enteredField ? [numberOf(enteredField)] : []];
  noteRecorded({ did: "click", on: numbersAround(on), button, passed, entered });
}

/** @param {Element | null} from @param {MouseEvent} event */
function noteDrag(from, event) {
  const onto = hitAt(event);
  const row = lineage(onto).find((own) => own !== from && own.parentElement?.contains(from) && !own.contains(from));
  const peer = lineage(from).find((own) => own.parentElement === row?.parentElement);
  const isSorted = row && peer && row.localName === peer.localName && row.getBoundingClientRect().height < 120;
  const isLater = peer && row && peer.compareDocumentPosition(row) & Node.DOCUMENT_POSITION_FOLLOWING;
  const landing = isSorted ? (isLater ? "after" : "before") : "onto";
  noteRecorded({ did: "drag", on: numbersAround(from), onto: numbersAround(onto), landing });
}

/** @param {Event} event */
function recordPress(event) {
  if (!(event instanceof MouseEvent) || !event.isTrusted || isArmed() || keyUnderWay === "own") return;
  const at = targetOf(event);
  if (event.detail + event.buttons > 0 && (isOnBar(event) || (document.querySelector(":modal") && isOverBar(event)))) {
    if (event.type === "click") noteGesture({ did: barButtonAt(event) });
    return swallow(event);
  }
  if (event.type === "pointerdown") {
    const field = nativeFieldAt(at);
    enteredField = field ?? enteredField;
    const isLeftAlone = field || isOnScrollbar(event, at);
    heldPress = isLeftAlone ? null : { on: hitAt(event), x: event.x, y: event.y, isDrag: false };
  }
  if (event.type === "click" && event.detail === 0) {
    // By the keyboard.
    if (nativeFieldAt(at)) return;
    noteClick(at, "left");
    return swallow(event);
  }
  if (!heldPress) return;
  swallow(event);
  const { on, x, y, isDrag } = heldPress;
  if (event.type === "pointerup" && Math.hypot(event.x - x, event.y - y) > SHORTEST_DRAG) {
    heldPress.isDrag = true;
    noteDrag(on, event);
  } else if (event.type === "pointerup" && event.button === 2) {
    noteClick(on, "right");
  } else if (event.type === "click" && !isDrag) {
    clearTimeout(clickTimer);
    if (on?.closest("a[href], button, input, [role=button], [role=option]")) noteClick(on, "left");
    else if (event.detail === 2) noteClick(on, "double");
    else clickTimer = setTimeout(noteClick, DOUBLE_CLICK_MILLIS, on, "left");
  }
  if (event.type === "pointerup") setTimeout(() => (heldPress = null));
}

/** @param {KeyboardEvent} event */
function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const held = [ctrlKey && "Control", metaKey && "Meta", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), key].join("+");
}

/** Whether the key does more than edit a text or move the focus. @param {KeyboardEvent} event @param {Element | null} at */
function isCommand(event, at) {
  const isInText = at?.matches("textarea") || lineage(at).some(isEditor);
  if (event.isComposing || at?.matches("select")) return false;
  if (event.key === "Enter") return isInText ? event.ctrlKey || event.metaKey : !at?.matches("a[href], button, summary");
  // In an open list, it takes the item that is marked.
  if (event.key === "Tab") return at?.matches("input[aria-expanded=true]") ?? false;
  if (/^Arrow(Up|Down)$/.test(event.key)) return at?.matches(OPENS_LIST) ?? false;
  return event.key === "Escape" || (event.key === "Delete" && !isInText && !at?.matches("input"));
}

/** @param {KeyboardEvent} event */
function recordKey(event) {
  if (!event.isTrusted) return;
  const [at, keys] = [targetOf(event), chordOf(event)];
  if (event.type === "keyup") {
    if (keyUnderWay === "held") swallow(event);
    // A code editor deletes without an input event.
    else if (at === typedField && /^(Backspace|Delete|Enter)$/.test(event.key) && lineage(at).some(isEditor)) recordTyping(event);
    // A slider that a script draws has none either.
    else if (/^(Arrow|Page|Home|End)/.test(event.key) && at?.matches("[role=slider]:not(input)")) recordTyping(event);
    keyUnderWay = null;
  } else if (owedKeys[0] === keys) {
    owedKeys.shift();
    keyUnderWay = "own";
  } else if (isCommand(event, at)) {
    swallow(event);
    owedKeys.push(keys);
    keyUnderWay = "held";
    noteRecorded({ did: "press", on: numbersAround(at), keys, has_arrived: false });
  } else if (keys === "Enter" && at?.matches("textarea") && !lineage(at).some(isEditor)) {
    // Only the page knows whether this starts a line or sends the text.
    setTimeout(() => event.defaultPrevented && noteRecorded({ did: "press", on: numbersAround(at), keys, has_arrived: true }));
  }
}

/** @param {File} file @returns {Promise<[string, string | null]>} */
function contentOfFile(file) {
  return new Promise((resolve) => {
    if (file.size > LARGEST_UPLOAD) return resolve([file.name, null]);
    const reader = new FileReader();
    reader.onloadend = () => resolve([file.name, reader.error ? null : (String(reader.result).split(",")[1] ?? "")]);
    reader.readAsDataURL(file);
  });
}

/** @param {Event} event */
function recordTyping(event) {
  typedField = targetOf(event);
  noteRecorded({ did: "type", on: numbersAround(typedField) });
}

/** @param {Event} event */
async function recordChange(event) {
  const at = targetOf(event);
  const isFile = at instanceof HTMLInputElement && at.type === "file";
  if (!at || !(isFile || at instanceof HTMLSelectElement)) {
    const isTyped = event.isTrusted || at?.matches("[type=date], [type=time], [type=datetime-local], [type=range], [type=color]");
    // An editor may take the input over, and then there is no `input` event.
    const isEdit = event.type === "input" || (event.type !== "change" && lineage(at).some(isEditor));
    if (isEdit && isTyped && keyUnderWay !== "own" && !at?.matches(UNTYPED_INPUTS) && !isArmed()) recordTyping(event);
    return;
  }
  if (event.type === "change" && isChangeHeld) swallow(event);
  isChangeHeld = false;
  // A scripted dropdown keeps its hidden select up to date.
  const isMirror = !isFile && !event.isTrusted && at.getBoundingClientRect().width < 3;
  if (event.type !== "input" || isMirror || isArmed() || owedChanges.delete(at)) return;
  swallow(event);
  owedChanges.add(at);
  isChangeHeld = true;
  const on = numbersAround(at);
  if (isFile) noteRecorded({ did: "upload", on, files: await Promise.all([...(at.files ?? [])].map(contentOfFile)) });
  else noteRecorded({ did: "select", on, options: [.../** @type {HTMLSelectElement} */ (at).selectedOptions].map(optionLabel) });
}

/** @param {Event} event */
function notePassing(event) {
  const at = targetOf(event);
  if (at) passedOver = [at, ...passedOver.filter((own) => own !== at)].slice(0, MOST_PASSED);
}

/** @param {boolean} isActing */
export function standAside(isActing) {
  setBarSolid(!isActing);
  if (isActing) return;
  // A click that brings up a dialog cannot stand its guard down.
  disarm();
  raiseBar();
}

export function record() {
  for (const type of PRESS_EVENTS) addEventListener(type, recordPress, true);
  addEventListener("keydown", recordKey, true);
  addEventListener("keyup", recordKey, true);
  for (const type of ["input", "change", "beforeinput", "paste"]) addEventListener(type, recordChange, true);
  addEventListener("mouseover", notePassing, true);
  if (window === top) addEventListener("DOMContentLoaded", showBar);
}
