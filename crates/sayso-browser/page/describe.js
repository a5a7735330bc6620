// One element as an `Element` of sayso-page, but for the fields that depend on its place in the snapshot.

import { TEST_IDS, attribute, tidy } from "./dom.js";
import { editorText, isEditor } from "./editors.js";
import { iconClues } from "./icons.js";
import { placeholderOf, titleOf } from "./names.js";
import { CONTROL_ROLES, FIELD_ROLES, checkedState, hasClickHandler, isNativeField } from "./roles.js";

/** @typedef {import("./sight.js").Sight} Sight */
/**
 * Fields that are `undefined`, empty or false are left out on the way to Rust.
 * @typedef {Record<string, unknown>} Facts
 */

const TOGGLES = ["data-toggle", "data-bs-toggle", "data-mdb-toggle"];

/** @param {Sight} sight @param {string} role @param {boolean} pointerStarts */
export function looksClickable({ element, scrolls }, role, pointerStarts) {
  if (CONTROL_ROLES.has(role) || element === document.body) return false;
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (pointerStarts || !element.hasAttributes()) return pointerStarts;
  return hasClickHandler(element) || (!scrolls && parseInt(element.getAttribute("tabindex") ?? "") >= 0);
}

/**
 * @param {Sight} sight
 * @param {string} role
 * @param {boolean} clickable
 * @param {import("./names.js").Namer} namer
 * @returns {Facts}
 */
export function describe({ element, style }, role, clickable, namer) {
  /** @type {Facts} */
  const facts = {};
  const control = CONTROL_ROLES.has(role);
  const attributed = element.hasAttributes();
  if (role !== "generic" || clickable || attributed) facts.name = namer.name(element, role, clickable);
  if (attributed) Object.assign(facts, attributeFacts(element));
  if (control || clickable || role === "img") facts.icon = isEditor(element) ? "" : iconClues(element, style);
  if (element instanceof HTMLImageElement) {
    facts.broken = element.complete ? element.naturalWidth === 0 : element.loading !== "lazy";
  }
  if (control) Object.assign(facts, controlFacts(element, role), { label: namer.label(element) });
  if (role === "heading")
    facts.level = Math.min(wholeNumber(element, "aria-level") || Number(element.localName[1]) || 2, 9);
  if (role === "progressbar") facts.value = attribute(element, "aria-valuenow", "value");
  return facts;
}

/** @param {Element} element @param {string} name */
function wholeNumber(element, name) {
  const digits = /^\d{1,9}$/.exec(attribute(element, name));
  return digits ? Number(digits[0]) : undefined;
}

/** @param {Element} element @param {string} name */
const declares = (element, name) => !["", "false"].includes(element.getAttribute(name) ?? "");

/** @param {Element} element @returns {Facts} */
function attributeFacts(element) {
  /** @type {Facts} */
  const facts = { id: attribute(element, "id"), class: attribute(element, "class") };
  if (element.getAttributeNames().every((name) => name === "id" || name === "class" || name === "style")) return facts;
  const expanded = element.getAttribute("aria-expanded");
  const span = wholeNumber(element, "colspan") ?? wholeNumber(element, "aria-colspan") ?? 1;
  return Object.assign(facts, {
    placeholder: placeholderOf(element),
    title: titleOf(element),
    field_name: attribute(element, "name"),
    test_id: attribute(element, ...TEST_IDS),
    invalid: declares(element, "aria-invalid"),
    checked: checkedState(element),
    expanded: expanded === null ? undefined : expanded === "true",
    selected: declares(element, "aria-selected") || declares(element, "aria-current"),
    has_popup:
      declares(element, "aria-haspopup") ||
      element.hasAttribute("popovertarget") ||
      /dropdown|collapse/.test(attribute(element, ...TOGGLES)),
    draggable: element.getAttribute("draggable") === "true",
    row_count: wholeNumber(element, "aria-rowcount"),
    span: span > 1 ? Math.min(span, 1000) : undefined,
  });
}

/** @param {Element} element @param {string} role @returns {Facts} */
function controlFacts(element, role) {
  /** @type {Facts} */
  const facts = { href: addressOfLink(element) };
  if (element instanceof HTMLInputElement || element instanceof HTMLButtonElement) {
    facts.input_type = element.type;
    facts.submits = element.form !== null && (element.type === "submit" || element.type === "image");
  }
  if (element.localName === "summary" && element.parentElement instanceof HTMLDetailsElement) {
    facts.expanded = element.parentElement.open;
  }
  if (!FIELD_ROLES.has(role)) return facts;
  facts.value = valueOf(element);
  facts.readonly = isReadOnly(element);
  facts.required = element.hasAttribute("required") || declares(element, "aria-required");
  facts.multiple = element.hasAttribute("multiple") || declares(element, "aria-multiselectable");
  facts.constraints = constraintsOf(element);
  if (isNativeField(element)) {
    facts.validation = element.validationMessage;
    facts.user_invalid = element.matches(":is(:user-invalid)");
    facts.choices = choicesOf(element);
  }
  return facts;
}

/** @param {Element} element */
export const isReadOnly = (element) => element.hasAttribute("readonly") || declares(element, "aria-readonly");

/** @param {Element} element */
function addressOfLink(element) {
  if (!(element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement)) return "";
  return /^(#!?$|javascript:|$)/i.test(attribute(element, "href")) ? "" : element.href;
}

/** @param {HTMLOptionElement} option */
export const optionLabel = (option) =>
  tidy(option.label || option.text || (option.closest("datalist") ? option.value : ""));

/** @param {Element} field */
export function valueOf(field) {
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(optionLabel).join(", ");
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map((file) => file.name).join(", ");
  if (isNativeField(field)) return field.value;
  return isEditor(field) ? editorText(field) : attribute(field, "aria-valuenow");
}

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field */
function choicesOf(field) {
  const list = field instanceof HTMLInputElement ? field.list : field;
  if (!list || list instanceof HTMLTextAreaElement) return undefined;
  return [...list.options].map((option) => ({
    label: optionLabel(option),
    value: option.value,
    selected: option.selected,
    disabled: option.matches(":disabled"),
  }));
}

/** @param {Element} field */
function constraintsOf(field) {
  const constraints = {
    min: attribute(field, "min", "aria-valuemin"),
    max: attribute(field, "max", "aria-valuemax"),
    step: attribute(field, "step"),
    min_length: wholeNumber(field, "minlength"),
    max_length: wholeNumber(field, "maxlength"),
    pattern: field.getAttribute("pattern") ?? "",
    accept: attribute(field, "accept"),
    autocomplete: attribute(field, "autocomplete"),
  };
  return Object.values(constraints).some((value) => value !== "" && value !== undefined) ? constraints : undefined;
}

