// What another tool has to do to work an element.

import { centreOf } from "./aim.js";
import { isReadOnly } from "./describe.js";
import { elementAt, hitAt, holds, lineage, numberOf } from "./dom.js";
import { codeBoxes, fieldKind } from "./fields.js";
import { looksLikePicker } from "./pickers.js";
import { hasVisibleBox } from "./playwright.js";
import { isNativeField, isTickBox } from "./roles.js";
import { Eye, ON_HOVER, VISIBLE } from "./sight.js";
import { surfacesOf } from "./surfaces.js";

const MASKED = "[class*=mask i], [data-mask], [data-inputmask], [data-maska], [placeholder*=__], [value*=__]";
const SMALLEST_TARGET = 6;

/** The box whose hovering brings the element up, if it needs that. @param {Element} element */
export function revealerOf(element) {
  const eye = new Eye();
  if (eye.levelOf(element) !== ON_HOVER) return null;
  return lineage(element).find((own) => eye.levelOf(own) === VISIBLE && hasVisibleBox(own)) ?? null;
}

/** What takes the click for a field that is hidden or drawn over. @param {Element} element */
export function standInOf(element) {
  const eye = new Eye();
  if (!isNativeField(element) || eye.levelOf(element) === ON_HOVER) return null;
  const hit = hitAt(centreOf(element));
  const isSizeable = hasVisibleBox(element) && element.getBoundingClientRect().width >= SMALLEST_TARGET;
  if (isSizeable && (hit ? hit === element : eye.levelOf(element) === VISIBLE)) return null;
  const others = surfacesOf(element, true, eye).map(({ node }) => elementAt(node));
  const wrapper =
    hit && isSizeable
      ? lineage(element)
          .slice(1, 4)
          .find((own) => holds(own, hit))
      : null;
  const all = [...others, wrapper && wrapper.clientHeight < 100 ? wrapper : null, hit?.closest("label") ? hit : null];
  const drawn = all.filter((own) => own !== null).filter((own) => own !== element && hasVisibleBox(own));
  if (needsKeyboard(element)) return null;
  // A box around the field can be named by the field, and its placeholder by nothing.
  const around = isTickBox(element) ? [] : drawn.filter((own) => holds(own, element));
  return [...around, ...drawn].find(takesClickAtCentre) ?? drawn[0] ?? null;
}

/** A tick box that is drawn by its label, in the middle of which is a link. @param {Element} element */
function needsKeyboard(element) {
  const labels = element instanceof HTMLInputElement && isTickBox(element) ? [...(element.labels ?? [])] : [];
  const isBlocked = labels.length > 0 && !labels.some(takesClickAtCentre);
  return isBlocked && element.checkVisibility({ visibilityProperty: true }) && hitAt(centreOf(element)) !== element;
}

/** Other tools aim there, whatever lies on it. @param {Element} element */
function takesClickAtCentre(element) {
  const hit = hitAt(centreOf(element));
  return !hit || (holds(element, hit) && !hit.closest("a[href]"));
}

/** As `Widget` in sayso-page. @param {Element} element */
export function widgetOf(element) {
  const [kind, number] = [fieldKind(element), numberOf(element)];
  if (kind === "code" || kind === "rich") return "editor";
  if (kind === "picked") return "picked";
  if (kind === "slider" || (element.matches("[aria-checked], [aria-pressed]") && !isTickBox(element)))
    return "scripted";
  if (needsKeyboard(element)) return "keyed";
  if (kind === null) return isNativeField(element) ? "plain" : "chooser";
  if (isReadOnly(element)) return "calendar";
  if (element.matches(MASKED) || codeBoxes(number).length > 0) return "keyed";
  return kind === "line" && looksLikePicker(number) ? "dated" : "plain";
}
