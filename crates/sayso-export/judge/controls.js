// What must be true of a control before it is used, and after.

import { FIELDS, shown, upward, valueOf, visible } from "./sight.js";
import { marked } from "./vocabulary.js";
import { collapse, quantity } from "./words.js";

const CODE_EDITORS = ".CodeMirror, .monaco-editor, .ace_editor, .cm-content";
const CODE_LINES = ".CodeMirror-code .CodeMirror-line, .view-line, .ace_line, .cm-line";

/** The fields that were filled since the last click or key. @type {Set<Element>} */
const filled = new Set();
/** @type {HTMLElement | null} */
let lastField = null;

/** The input that a label or wrapper stands for. @param {Element} element */
export function control(element) {
  if (element.matches(`${FIELDS}, ${CODE_EDITORS}, [aria-checked], [contenteditable]`)) return element;
  const inner = (element.shadowRoot ?? element).querySelectorAll(FIELDS);
  return element.closest("label")?.control ?? (inner.length === 1 ? inner[0] : element);
}

/** @param {Element} element */
export const isDisabled = (element) =>
  element.matches(":disabled") ||
  upward(element)
    .slice(0, 3)
    .some((box) => box.ariaDisabled === "true") ||
  marked(element, "disabled");

/** @param {Element} element */
export function isChecked(element) {
  const box = control(element);
  if (box.matches("[type=checkbox], [type=radio]")) return box.matches(":checked");
  const declared = box.ariaChecked ?? box.ariaPressed;
  if (declared) return declared === "true";
  const own = upward(element)
    .slice(0, 3)
    .filter((outer) => outer.textContent?.trim() === element.textContent?.trim() || outer.matches("li, tr"));
  const struck = (/** @type {Element} */ outer) => getComputedStyle(outer).textDecorationLine.includes("line-through");
  return own.some(
    (outer) =>
      outer.matches("[aria-selected=true], [aria-current]:not([aria-current=false])") ||
      marked(outer, "selected") ||
      struck(outer),
  );
}

/** The nearest box on show, to point at so that a hidden control comes out. @param {Element} element */
export const revealer = (element) =>
  upward(element).find((box) => visible(box) && box.getBoundingClientRect().height > 0);

/** How far right of its middle a partly covered element is free to be clicked. @param {Element} element */
function freeShift(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const root = /** @type {Document} */ (element.getRootNode());
  const shifts = [0, -0.25, 0.25, -0.42, 0.42].map((share) => Math.round(width * share));
  return shifts.find((shift) => upward(root.elementFromPoint(x + width / 2 + shift, y + height / 2)).includes(element));
}

/** Where to click what is "veiled": from its top left corner, and as a shift from its middle. @param {Element} element */
export function spot(element) {
  const [{ width, height }, shift] = [element.getBoundingClientRect(), freeShift(element) ?? 0];
  return { position: { x: width / 2 + shift, y: height / 2 }, shift };
}

/**
 * How the element can be clicked: "directly", or "veiled" where it is partly covered or lies behind its own decoration.
 * Anything else is the reason why it cannot.
 * @param {Element} element
 */
export function access(element) {
  if (element.matches(":disabled") || element.ariaDisabled === "true") return "disabled";
  const input = element.matches(FIELDS) ? /** @type {HTMLInputElement} */ (element) : null;
  const isBox = input && /checkbox|radio/.test(input.type);
  const labels = [...(input?.labels ?? [])];
  const hasSize = (/** @type {Element} */ box) =>
    box.checkVisibility({ visibilityProperty: true }) && box.getBoundingClientRect().height > 1;
  const face = [element, ...(isBox ? [...labels, upward(element)[1]] : [])].find(hasSize);
  // A scripted select hides the real one, which still takes the choice.
  if (!face) return element.localName === "select" && upward(element)[1].checkVisibility() ? "veiled" : "hidden";
  const onTop = () => {
    const { x, y, width, height } = face.getClientRects()[0];
    return upward(/** @type {Document} */ (face.getRootNode()).elementFromPoint(x + width / 2, y + height / 2));
  };
  if (!onTop().includes(face)) face.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const hit = onTop();
  if (hit.includes(face)) return face === element ? "directly" : "veiled";
  const wrappers = upward(input)
    .slice(1, 3)
    .filter((box) => box.getBoundingClientRect().height < 100);
  if (freeShift(element) || [...labels, ...wrappers].some((box) => hit.includes(box))) return "veiled";
  // A calendar may open only after its field was filled.
  if (lastField) closePicker(lastField);
  return "covered";
}

/** Gives a field the focus, and says how it takes a value. @param {Element} element */
export function focusField(element) {
  const field = /** @type {HTMLInputElement} */ (control(element));
  lastField = field;
  const isCode = field.matches(CODE_EDITORS);
  const inner = isCode ? field.querySelector("textarea, [contenteditable=true], .native-edit-context") : null;
  /** @type {HTMLElement} */ (inner ?? field).focus();
  if (field.readOnly) throw new Error("the field is read-only");
  return /^(date|time|datetime-local|month|week|color|range)$/.test(field.type) ? "picked" : "typed";
}

/** Puts a value in the place of the field's selection, or sets a picker. @param {Element} element @param {string} value */
export function insert(element, value) {
  const field = control(element);
  if (focusField(field) === "picked") {
    // Frameworks watch the element's own setter, and ignore what comes through it.
    Reflect.set(HTMLInputElement.prototype, "value", value, field);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
    return;
  }
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", value);
  const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  const pasted = field.matches(CODE_EDITORS) && document.activeElement?.dispatchEvent(paste) === false;
  if (!pasted) document.execCommand(value ? "insertText" : "delete", false, value);
}

/** Whether the field holds the value. A mask may add punctuation, but change no letter or amount. @param {Element} element @param {string} value */
export function holds(element, value) {
  const field = control(element);
  const lines = [...field.querySelectorAll(CODE_LINES)].map((line) => line.textContent);
  const held = field.matches(FIELDS)
    ? /** @type {HTMLInputElement} */ (field).value
    : lines.join("\n") || valueOf(field);
  const letters = (/** @type {string} */ text) => text.replace(/[^\p{L}\p{N}]/gu, "");
  const marks = (/** @type {string} */ text) => text.replace(/[\p{L}\p{N}\s]/gu, "").length;
  const [wanted, got] = [quantity(value), quantity(held)];
  const dressed =
    wanted && got && !/\p{L}/u.test(value + held)
      ? wanted.number === got.number
      : letters(held) === letters(value) && (marks(held) >= marks(value) || /^[\d ()/-]+$/.test(value));
  const kept = held === value || (dressed && !field.matches("[type=password]"));
  if (kept && value && field.matches("textarea, input:not([role=combobox])")) filled.add(field);
  else filled.delete(field);
  return kept;
}

/** Leaves a field whose calendar is open, as a person would: by pressing beside it. @param {HTMLElement} field */
export function closePicker(field) {
  const calendars = shown("[class*=picker i], [class*=calendar i], [id*=picker i], [role=grid]");
  if (!calendars.some((box) => !box.contains(field) && /25\s*26\s*27/.test(box.textContent ?? ""))) return;
  const beside = field.closest("form, dialog, [role=dialog], .modal-content") ?? document.body;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
    beside.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
    if (type === "mousedown") field.blur();
  }
}

/** Makes these the options that are selected. @param {Element} element @param {string[]} labels */
export function choose(element, ...labels) {
  const select = /** @type {HTMLSelectElement} */ (control(element));
  const wanted = labels.map((label) => {
    const option = [...select.options].find((own) => collapse(own.label) === collapse(label));
    if (!option || option.matches(":disabled")) throw new Error(`"${label}" is not on offer`);
    return option;
  });
  for (const option of select.options) option.selected = wanted.includes(option);
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  if (!wanted.every((option) => option.selected)) throw new Error("the page did not keep the choice");
}

/** Does what a click on a styled box's label does, with no risk of hitting a link in it. @param {HTMLElement} element */
export function clickIfBox(element) {
  const isBox = element.matches("[type=checkbox], [type=radio]");
  if (isBox) element.click();
  return isBox;
}

/** The file input that a control is, is the label of, or alone lies near. @param {Element} element */
export function fileInput(element) {
  if (control(element).matches("[type=file]")) return control(element);
  const near = upward(element)
    .map((box) => box.querySelectorAll("input[type=file]"))
    .find((found) => found.length > 0);
  if (near?.length !== 1) throw new Error("no single file input belongs to it");
  return near[0];
}

/** Stops a submit of what the page has wiped since it was typed. @param {Element | null} pressed */
export function guardSubmit(pressed) {
  const submits = pressed?.matches("form button:not([type=button], [type=reset]), input[type=submit]");
  if (submits && [...filled].some((field) => field.isConnected && !valueOf(field)))
    throw new Error("the page has wiped a field");
  filled.clear();
}

/** Scrolls the element, or else the page or its largest part that scrolls. @param {Element | null} element @param {string} to */
export function scroll(element, to) {
  const scrolls = (/** @type {Element} */ box) =>
    box.scrollHeight > box.clientHeight + 1 &&
    (box === document.scrollingElement || /auto|scroll/.test(getComputedStyle(box).overflowY));
  const largest = () =>
    [...document.querySelectorAll("*")].filter(scrolls).sort((one, other) => other.clientHeight - one.clientHeight);
  const [box] = element ? upward(element).filter(scrolls) : largest();
  const distance = /top|bottom/.test(to) ? box?.scrollHeight : box?.clientHeight * 0.8;
  box?.scrollBy({ top: /top|up/.test(to) ? -distance : distance, behavior: "instant" });
}
