// Reads fields, and does to them what the mouse and keyboard cannot do reliably.

import { isDisabled } from "./aim.js";
import { nextFrame } from "./busy.js";
import { isReadOnly, optionLabel, valueOf } from "./describe.js";
import { elementOf, focusedElement, holds, lineage, numberOf } from "./dom.js";
import { drawsOnlyVisibleLines, isCodeEditor, isEditor } from "./editors.js";
import { checkedState, isNativeField, roleOf } from "./roles.js";

const FRAMES_TO_CLOSE = 30;
const FEWEST_CODE_BOXES = 4;
const WIDEST_CODE_BOX = 80;

/** Their editors are split into parts whose order depends on the locale, so they are not typed into. */
const PICKED_TYPES = new Set(["date", "time", "datetime-local", "month", "week", "color", "range"]);

/**
 * The control that a label or a wrapper stands for.
 * @param {number} number
 * @param {"fill" | "tick" | "file" | "select"} use
 */
export function controlFor(number, use) {
  const element = elementOf(number);
  /** @param {Element} candidate */
  const fits = (candidate) => {
    if (use === "tick") return checkedState(candidate) !== undefined;
    if (use === "fill") return fieldKind(candidate) !== null;
    return candidate.matches(use === "file" ? "input[type=file]" : "select");
  };
  const labelled = element.closest("label")?.control;
  const inner = [...(element.shadowRoot ?? element).querySelectorAll("*")].filter(fits);
  const only = inner.length === 1 ? inner[0] : null;
  const control = [element, labelled, only].find((candidate) => candidate && fits(candidate));
  return control ? numberOf(control) : null;
}

/** @param {Element} field */
export function fieldKind(field) {
  if (field instanceof HTMLInputElement) {
    if (PICKED_TYPES.has(field.type)) return "picked";
    return /^(button|submit|reset|image|checkbox|radio|file|hidden)$/.test(field.type) ? null : "line";
  }
  if (field instanceof HTMLTextAreaElement) return "lines";
  if (isEditor(field)) return isCodeEditor(field) ? "code" : "rich";
  return field.hasAttribute("aria-valuenow") && /slider|textbox/.test(roleOf(field)) ? "slider" : null;
}

/** @param {number} number */
export function readField(number) {
  const field = elementOf(number);
  return {
    kind: fieldKind(field),
    value: valueOf(field),
    checked: checkedState(field) ?? null,
    radio: roleOf(field) === "radio",
    secret: field.matches("input[type=password]"),
    multiple: field.hasAttribute("multiple"),
    partial: isEditor(field) && drawsOnlyVisibleLines(field),
    readonly: isReadOnly(field),
    longest: field instanceof HTMLInputElement && field.maxLength > 0 && field.maxLength < 5 ? field.maxLength : null,
    disabled: isDisabled(field),
  };
}

/** The boxes of a code, if the field is the first of them. @param {number} number */
export function codeBoxes(number) {
  const field = elementOf(number);
  const { top } = field.getBoundingClientRect();
  const around = lineage(field).slice(1, 4);
  const groups = around.map((outer) => [...outer.querySelectorAll("input:not([type=hidden])")]);
  const boxes = groups.find((fields) => fields.length >= FEWEST_CODE_BOXES) ?? [];
  const isBox = (/** @type {Element} */ own) => {
    const box = own.getBoundingClientRect();
    return fieldKind(own) === "line" && box.width < WIDEST_CODE_BOX && Math.abs(box.top - top) < 5;
  };
  return boxes[0] === field && boxes.every(isBox) ? boxes.map(numberOf) : [];
}

/** @param {number} number */
export function hasFocus(number) {
  const [element, focused] = [elementOf(number), focusedElement()];
  return focused !== null && holds(element, focused) && document.hasFocus();
}

/** @param {number} number */
export function caretToEnd(number) {
  const field = elementOf(number);
  if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    const { value, selectionStart } = field;
    // Email and number fields have no range to set, but a new value puts the caret at its end.
    if (selectionStart !== null) field.setSelectionRange(value.length, value.length);
    else if (value) [field.value, field.value] = ["", value];
  } else if (!isCodeEditor(field)) getSelection()?.modify("move", "forward", "documentboundary");
}

/** For a protocol with no input method. Whether the text was taken, or turned down, by the page. @param {string} data */
export function insertText(data) {
  const details = { inputType: "insertText", data, bubbles: true, cancelable: true, composed: true };
  const isHandled = focusedElement()?.dispatchEvent(new InputEvent("beforeinput", details)) === false;
  return isHandled || document.execCommand("insertText", false, data);
}

/** Moves the focus to an element, or to what holds or stands for it. @param {number} number */
export function focus(number) {
  const element = elementOf(number);
  const inner = isCodeEditor(element)
    ? element.querySelector("textarea, [contenteditable=true], .native-edit-context")
    : null;
  const around = lineage(element).filter((outer) => outer.matches("a[href], button, summary, label, [tabindex]"));
  if (window !== top) window.focus();
  for (const candidate of [
    inner,
    element,
    around[0],
    element.querySelector("input, textarea, select, button, a[href]"),
  ]) {
    if (!(candidate instanceof HTMLElement || candidate instanceof SVGElement)) continue;
    candidate.focus({ preventScroll: true });
    const focused = focusedElement();
    const owner = candidate instanceof HTMLLabelElement ? (candidate.control ?? candidate) : candidate;
    if (focused && holds(owner, focused)) return true;
  }
  return false;
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Sets a value as the browser's own picker would. React notices, as its hook on `value` is not in this world.
 * Returns the value as the field would spell it, or null if the field cannot hold it.
 * @param {number} number
 * @param {string} value
 */
export function pick(number, value) {
  const field = /** @type {HTMLInputElement} */ (elementOf(number));
  const trial = /** @type {HTMLInputElement} */ (field.cloneNode());
  trial.value = value;
  const fits =
    field.type === "range"
      ? value.trim() !== "" && Number(trial.value) === Number(value)
      : field.type === "color"
        ? trial.value === value.toLowerCase()
        : (trial.value === "") === (value === "");
  if (!fits) return null;
  field.value = value;
  announceChange(field);
  return trial.value;
}

/** Editors take pasted text as it is, where they would indent or complete typed text. @param {string} text */
export function paste(text) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true });
  return focusedElement()?.dispatchEvent(event) === false;
}

/** Selects all that a native field holds, which masks may undo as they take the focus. @param {number} number */
export function selectAll(number) {
  const field = elementOf(number);
  if (isNativeField(field) && !(field instanceof HTMLSelectElement)) field.select();
}

/** @param {number} number @param {string} label */
const optionsLabelled = (number, label) =>
  [.../** @type {HTMLSelectElement} */ (elementOf(number)).options].filter((option) => optionLabel(option) === label);

/** @param {HTMLOptionElement} option */
const isEnabled = (option) => !option.matches(":disabled");

/** @param {number} number @param {string[]} labels */
export function whyNotChoose(number, labels) {
  if (labels.length > 1 && !elementOf(number).hasAttribute("multiple")) return "takes only one option";
  const label = labels.find((wanted) => !optionsLabelled(number, wanted).some(isEnabled));
  if (label === undefined) return null;
  return optionsLabelled(number, label).length > 0 ? `has its option "${label}" disabled` : `has no option "${label}"`;
}

/** @param {number} number @param {string[]} labels */
export async function choose(number, labels) {
  const select = /** @type {HTMLSelectElement} */ (elementOf(number));
  // Firefox would announce the change a second time when its list closes.
  const isOpen = () => CSS.supports("selector(:open)") && select.matches(":open");
  if (isOpen()) select.blur();
  for (let frames = 0; frames < FRAMES_TO_CLOSE && isOpen(); frames++) await nextFrame();
  select.focus({ preventScroll: true });
  select.selectedIndex = -1;
  for (const label of labels) {
    const option = optionsLabelled(number, label).find(isEnabled);
    if (option) option.selected = true;
  }
  announceChange(select);
}

/** @param {number} number */
export const chosenLabels = (number) =>
  [.../** @type {HTMLSelectElement} */ (elementOf(number)).selectedOptions].map(optionLabel);
