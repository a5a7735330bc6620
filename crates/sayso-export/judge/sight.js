// What a person can see: the rendered tree, open shadow roots included.

export const FIELDS =
  "textarea, select, input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image])";
export const PRESSABLES =
  "a, button, summary, [onclick], [role=button], [role=link], [role=tab], [role=menuitem], input[type=submit], input[type=button]";

/** @param {Node} node @returns {Node[]} */
function childrenOf(node) {
  const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
  return slotted.length > 0 ? slotted : [...((node instanceof Element && node.shadowRoot) || node).childNodes];
}

/** The element and all that hold it, innermost first. @param {Element | null | undefined} element @returns {Element[]} */
export function upward(element) {
  if (!element) return [];
  const parent = element.assignedSlot ?? element.parentNode;
  return [
    element,
    ...upward(
      parent instanceof ShadowRoot ? parent.host : /** @type {Element} */ (parent === document ? null : parent),
    ),
  ];
}

/** @param {string} selector @param {ParentNode} root @returns {Element[]} */
export const everywhere = (selector, root = document) =>
  [...root.querySelectorAll("*")].flatMap((element) => [
    ...(element.matches(selector) ? [element] : []),
    ...(element.shadowRoot ? everywhere(selector, element.shadowRoot) : []),
  ]);

/** Whether nothing in the element can be seen. @param {Element} element @param {CSSStyleDeclaration} style */
function conceals(element, style) {
  if (style.display === "contents") return false;
  if (style.opacity === "0" || !element.checkVisibility()) return true;
  const { width, height, right, bottom } = element.getBoundingClientRect();
  const clips = (style.overflow !== "visible" && !element.matches("html, body")) || style.clip.startsWith("rect");
  const putAway = /absolute|fixed/.test(style.position) && Math.min(right + scrollX, bottom + scrollY) < -500;
  return (clips && Math.min(width, height) <= 1) || putAway;
}

/** @param {Element} element */
export const visible = (element) =>
  getComputedStyle(element).visibility === "visible" &&
  !upward(element).some((outer) => conceals(outer, getComputedStyle(outer)));

/** @param {string} selector @param {ParentNode} [root] */
export const shown = (selector, root) => everywhere(selector, root).filter(visible);

/**
 * The visible text, a line for each block. What fields hold is no part of it.
 * @param {Element | null} root
 * @param {(node: Node) => boolean} leftOut
 */
export function textOf(root, leftOut = () => false) {
  /** @param {Node} node @param {boolean} inSight @returns {string} */
  const read = (node, inSight) => {
    if (leftOut(node)) return "\n|\n";
    if (node instanceof Text) return inSight ? node.data.replace(/\s+/g, " ") : "";
    if (!(node instanceof Element) || node.matches(`${FIELDS}, iframe, noscript`)) return " ";
    if (node.localName === "br") return "\n";
    const style = getComputedStyle(node);
    if (conceals(node, style) || (node instanceof HTMLElement && node.isContentEditable)) return "";
    if (node instanceof HTMLInputElement) return ` ${node.value} `;
    const isShut = node instanceof HTMLDetailsElement && !node.open;
    const inner = childrenOf(node).map((child) => read(child, style.visibility === "visible" && !isShut));
    const edge = /^(inline|contents)$/.test(style.display) ? "" : /^inline|cell/.test(style.display) ? " " : "\n";
    return edge + inner.join("") + edge;
  };
  return root && visible(root) ? linesOf(read(root, true)).join("\n") : "";
}

/** @param {string} text */
export const linesOf = (text) =>
  text
    .split("\n")
    .map((line) => line.replace(/ +/g, " ").trim())
    .filter(Boolean);

export const pageText = () => textOf(document.body);

/** @param {Element} element @returns {Element[]} */
export const labelsOf = (element) => Array.from(Reflect.get(element, "labels") ?? []);

/** All that a control may be called. @param {Element} element */
export function namesOf(element) {
  const labels = labelsOf(element);
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return [
    textOf(element) || (element.matches(FIELDS) ? "" : (element.textContent ?? "")),
    ...labels.map((label) => textOf(label)),
    ids.map((id) => document.getElementById(id)?.textContent ?? "").join(" "),
    ...["aria-label", "placeholder", "title", "alt"].map((name) => element.getAttribute(name) ?? ""),
    element.querySelector("img")?.alt ?? "",
  ].filter((name) => name.trim());
}

/** What a field shows, or else the element's text. @param {Element} element */
export function valueOf(element) {
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((option) => option.label).join(", ");
  if (element instanceof HTMLElement && element.isContentEditable) return element.innerText;
  if (!element.matches(FIELDS)) return element.getAttribute("aria-valuenow") ?? textOf(element);
  const { value } = /** @type {HTMLInputElement} */ (element);
  // A scripted select keeps its input empty, and draws the choice beside it.
  return (
    value ||
    (element.role === "combobox"
      ? (upward(element)
          .slice(1, 4)
          .map((box) => textOf(box))
          .find(Boolean) ?? "")
      : "")
  );
}
