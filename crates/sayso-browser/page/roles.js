// What kind of thing an element is. The names are those of `Role` in sayso-page.

import { isEditor } from "./editors.js";

/** @param {Record<string, string>} groups each role, with the words that map to it */
const roleTable = (groups) =>
  new Map(Object.entries(groups).flatMap(([role, words]) => words.split(" ").map((word) => [word, role])));

const OWN_NAMES =
  `button link textbox combobox listbox option checkbox radio switch slider tab menuitem treeitem heading
  img table row cell columnheader rowheader list listitem term definition article form group region dialog menu tablist
  tabpanel navigation banner main contentinfo complementary search alert status tooltip progressbar`.split(/\s+/);

const ARIA_ROLES = roleTable({
  textbox: "searchbox spinbutton",
  menuitem: "menuitemcheckbox menuitemradio",
  img: "image",
  table: "grid treegrid",
  cell: "gridcell",
  list: "tree",
  group: "radiogroup toolbar",
  dialog: "alertdialog",
  menu: "menubar",
  status: "log",
  progressbar: "meter",
});
for (const role of OWN_NAMES) ARIA_ROLES.set(role, role);

const TAG_ROLES = roleTable({
  button: "button summary",
  link: "a area",
  textbox: "textarea",
  combobox: "select",
  label: "label",
  heading: "h1 h2 h3 h4 h5 h6",
  img: "img svg",
  table: "table",
  row: "tr",
  cell: "td",
  list: "ul ol menu",
  listitem: "li",
  term: "dt",
  definition: "dd",
  article: "article",
  form: "form",
  group: "fieldset details",
  region: "section",
  dialog: "dialog",
  navigation: "nav",
  main: "main",
  complementary: "aside",
  search: "search",
  status: "output",
  progressbar: "progress meter",
  frame: "iframe frame",
});

const INPUT_ROLES = roleTable({
  button: "button submit reset image",
  checkbox: "checkbox",
  radio: "radio",
  slider: "range",
  file: "file",
});

export const FIELD_ROLES = new Set("textbox combobox listbox checkbox radio switch slider file".split(" "));
export const CONTROL_ROLES = new Set([...FIELD_ROLES, "button", "link", "option", "tab", "menuitem", "treeitem"]);

const CLICK_ATTRIBUTES = ["onclick", "ondblclick", "onmousedown", "ng-click", "data-ng-click", "@click", "x-on:click"];

/** @param {Element} element */
export function roleOf(element) {
  const implied = impliedRole(element);
  if (implied === "frame" || implied === "file" || element.localName === "select") return implied;
  if (!element.hasAttributes() && element.localName !== "body") return implied;
  const words = element.getAttribute("role")?.toLowerCase().split(/\s+/) ?? [];
  const declared = ARIA_ROLES.get(words.find((word) => ARIA_ROLES.has(word)) ?? "");
  if (declared !== "combobox" && isEditor(element)) return "textbox";
  if (declared) return declared;
  if (CONTROL_ROLES.has(implied)) return implied;
  if (words.includes("presentation") || words.includes("none")) return "generic";
  const live = element.getAttribute("aria-live");
  return implied === "generic" && live && live !== "off" ? "status" : implied;
}

/** @param {Element} element */
function impliedRole(element) {
  if (element instanceof HTMLInputElement) return INPUT_ROLES.get(element.type) ?? "textbox";
  const tag = element.localName;
  if (tag === "th") return headsRow(element) ? "rowheader" : "columnheader";
  if (tag === "header" || tag === "footer") {
    if (element.closest("article, aside, main, nav, section, dialog")) return "generic";
    return tag === "header" ? "banner" : "contentinfo";
  }
  return TAG_ROLES.get(tag) ?? "generic";
}

/** @param {Element} header */
function headsRow(header) {
  const scope = header.getAttribute("scope");
  if (scope) return scope.startsWith("row");
  const cells = [...(header.parentElement?.children ?? [])];
  return !header.closest("thead") && cells.some((cell) => cell.localName === "td" && cell.textContent?.trim());
}

/** @param {Element} element */
export const isControl = (element) => CONTROL_ROLES.has(roleOf(element));

/** @param {Element} element */
export const hasClickHandler = (element) => CLICK_ATTRIBUTES.some((name) => element.hasAttribute(name));

/** @param {Element} element @returns {element is HTMLInputElement} */
export const isTickBox = (element) =>
  element instanceof HTMLInputElement && (element.type === "checkbox" || element.type === "radio");

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */
export const isNativeField = (element) =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;

/** @param {Element} element @returns {boolean | undefined} */
export function checkedState(element) {
  // Some switches keep their state here, and let the input's own lag behind.
  if (element.matches("input[role=switch][aria-checked]")) return element.getAttribute("aria-checked") === "true";
  if (isTickBox(element)) return element.checked;
  const state = element.getAttribute("aria-checked") ?? element.getAttribute("aria-pressed");
  return state === null ? undefined : state === "true";
}
