// Closes the calendar that filling a date field opens, since it would cover the fields below.

import { elementOf, holds, lineage, rootOf } from "./dom.js";
import { Eye, VISIBLE } from "./sight.js";

const CALENDARS = "[class*=picker i], [class*=calendar i], [id*=picker i], [id*=calendar i], [role=grid], [role=dialog]";

/** @type {Element[]} */
let calendarsBefore = [];

/** @param {Element} field */
export function openCalendars(field) {
  const named = [...new Set([document, rootOf(field)])].flatMap((root) => [...root.querySelectorAll(CALENDARS)]);
  const months = named.filter((element) => !holds(element, field) && /25.{0,4}26.{0,4}27/s.test(element.textContent?.replace(/\s+/g, "") ?? ""));
  if (months.length === 0) return [];
  const eye = new Eye(false);
  /** @param {Element} element */
  const floats = (element) => !holds(element, field) && /absolute|fixed/.test(getComputedStyle(element).position);
  return months.filter((month) => eye.levelOf(month) === VISIBLE && lineage(month).some(floats));
}

/** @param {number} number */
export const looksLikePicker = (number) =>
  lineage(elementOf(number))
    .slice(0, 4)
    .some((own) => own.matches(`${CALENDARS}, [class*=date i], [class*=pickr i], [aria-haspopup]`));

/** @param {number} number a field that is about to take the focus */
export function noteCalendars(number) {
  calendarsBefore = openCalendars(elementOf(number));
}

/** @param {number} number */
export const openedCalendar = (number) =>
  openCalendars(elementOf(number)).some((calendar) => !calendarsBefore.includes(calendar));

/**
 * Leaves the field as a person would, by pressing beside it. Enter might submit the form, and Escape might undo the
 * value or close a dialog. The press is within the field's form or dialog, and no click follows it.
 * @param {number} number
 */
export function leaveField(number) {
  const field = /** @type {HTMLElement} */ (elementOf(number));
  const beside = field.closest("form, dialog, [role=dialog], .modal-content") ?? document.body;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup"]) {
    beside.dispatchEvent(new PointerEvent(type, { bubbles: true, composed: true }));
    if (type === "mousedown") field.blur();
  }
}
