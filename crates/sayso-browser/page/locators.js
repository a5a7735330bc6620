// The locators that a Playwright user would write for an element, likeliest first.

import { PRIVATE_USE } from "./icons.js";
import { LocatorEngine, ariaRole } from "./playwright.js";
import { isNativeField, isTickBox } from "./roles.js";
import { descriptions, holdsSerial, identifiers, stableClasses } from "./stable.js";
import { sectionPaths } from "./xpath.js";

/** @typedef {import("./playwright.js").Locator} Locator */

const LONGEST_LOCATOR_TEXT = 100;

/** @param {string} text @returns {Locator} */
const byCss = (text) => ({ by: "css", text });

/** @param {[string, string]} attribute */
const attributeSelector = ([name, value]) =>
  name === "id"
    ? `#${CSS.escape(value)}`
    : `[${name}=${/^[a-z_][\w-]*$/i.test(value) ? value : JSON.stringify(value)}]`;

/**
 * @param {(text: string) => boolean} allowed
 * @param {Element | null} revealed
 * @returns {import("./route.js").Dialect<Locator>}
 */
export function locatorDialect(allowed, revealed) {
  const engine = new LocatorEngine(revealed);
  const usable = (/** @type {string} */ text) =>
    /[\p{L}\p{N}\p{S}\p{P}]/u.test(text) &&
    text.length <= LONGEST_LOCATOR_TEXT &&
    allowed(text) &&
    text.search(PRIVATE_USE) < 0;
  const tagOf = (/** @type {Element} */ element) => CSS.escape(element.localName);
  const classesOf = (/** @type {Element} */ element) =>
    stableClasses(element)
      .filter(allowed)
      .map((name) => byCss(`.${name}`));
  const byRole = (/** @type {Element} */ element) =>
    ariaRole(element) ? [{ by: "role", role: ariaRole(element) }] : [];

  /** @param {Element} element @returns {Locator[]} */
  const marked = (element) =>
    identifiers(element)
      .filter(([, value]) => allowed(value))
      .flatMap(([name, value]) => {
        if (name === "data-testid") return [{ by: "test-id", text: value }];
        const selector = (name === "name" ? tagOf(element) : "") + attributeSelector([name, value]);
        const own = isTickBox(element) && element.getAttribute("value");
        return [selector, ...(own && !holdsSerial(own) ? [selector + attributeSelector(["value", own])] : [])].map(
          byCss,
        );
      });

  const testIds = (/** @type {Element} */ element) => marked(element).filter((locator) => locator.by === "test-id");

  /** @param {Element} element @returns {Locator[]} */
  function worded(element) {
    const [role, name, text] = [ariaRole(element), engine.name(element), engine.text(element)];
    const [label] = engine.labels(element);
    // A label that wraps a select has all its options in its text.
    const byLabel = isNativeField(element) && role !== "button" && label === name ? [{ by: "label", text: label }] : [];
    const byName = role ? [{ by: "role", role, text: name }] : [];
    const hasCount = /\d/.test(text) && element.matches("a, button, [role=tab]");
    const own = [element, ...(hasCount ? element.children : [])]
      .flatMap((holder) => [...holder.childNodes])
      .filter((node) => node instanceof Text)
      .map((node) => node.data.trim().replace(/\s+/g, " "))
      .find(usable);
    // A nested count, as in "Issues 3", will change. Nor can an icon font's glyph be written.
    const part = own && (own !== text || own !== name) ? own : text;
    const inPart =
      part !== name && (role || part !== text) ? [{ by: role ? "role" : "text", role, text: part, partial: true }] : [];
    const counts = own && /\d/.test(text) && !/\d/.test(own);
    const isShowing = element.matches(
      "input, textarea, select, [role=combobox], :has([role=listbox], [role=menu], select)",
    );
    if (counts && !isShowing && inPart.length > 0 && usable(part)) return [...inPart, ...testIds(element)];
    return [
      ...(isTickBox(element) ? [...byName, ...byLabel] : [...byLabel, ...byName]),
      { by: "label", text: label ?? "" },
      { by: "placeholder", text: element.getAttribute("placeholder") ?? "" },
      ...testIds(element),
      ...(isShowing ? [] : [{ by: "text", text }]),
      { by: "title", text: element.getAttribute("title") ?? "" },
      ...(isShowing
        ? []
        : [...inPart, { ...byCss(tagOf(element)), text: tagOf(element), having: [text] }].filter(() => usable(part))),
    ].filter(
      (locator) =>
        usable(locator.text ?? "") &&
        !(locator.by !== "text" && holdsSerial(locator.text ?? "") && locator.text !== text),
    );
  }

  /** @param {Element} element @returns {Locator[]} */
  function weak(element) {
    const tag = tagOf(element);
    const attributes = /** @type {[string, string][]} */ (
      ["type", "role", "contenteditable"].map((name) => [name, element.getAttribute(name)])
    );
    const picture = element.textContent?.trim() ? null : element.querySelector("[alt], [title], [aria-label]");
    const href = element.getAttribute("href") ?? "";
    const selectors = [
      ...[...descriptions(element), ...attributes]
        .filter(([, value]) => value && allowed(value))
        .map((own) => tag + attributeSelector(own)),
      ...(href.length > 1 && !/\d|^\w+:/.test(href) && allowed(href) ? [tag + attributeSelector(["href", href])] : []),
      ...(picture ? descriptions(picture) : [])
        .filter(([, value]) => allowed(value))
        .map((own) => `${tag}:has(${attributeSelector(own)})`),
    ];
    const child = element.firstElementChild;
    const shapes = [
      ...stableClasses(element)
        .filter(allowed)
        .map((name) => `${tag}.${name}`),
      ...(child
        ? stableClasses(child)
            .filter(allowed)
            .map((name) => `${tag}:has(> .${name})`)
        : []),
    ];
    const rows = tag === "tr" ? ["tbody tr", "tr:has(td)"] : [];
    return [
      ...byRole(element),
      ...[...rows, ...selectors].map(byCss),
      ...classesOf(element),
      ...[tag, ...shapes].map(byCss),
    ];
  }

  return {
    worded,
    marked,
    weak,
    byText(element) {
      const role = ariaRole(element);
      const byName = /heading|columnheader/.test(role) ? [{ by: "role", role, text: engine.name(element) }] : [];
      return [...byName, { by: "text", text: engine.text(element) }].filter(
        (own) => own.text && own.text.search(PRIVATE_USE) < 0,
      );
    },
    byClass: (name) => byCss(`.${CSS.escape(name)}`),
    named(element) {
      const [role, name] = [ariaRole(element), engine.name(element)];
      const isLandmark =
        /^(dialog|alertdialog|navigation|main|banner|contentinfo|complementary|table|grid|menu|listbox|tabpanel|tablist|alert|status)$/.test(
          role,
        );
      const byName =
        role && !/^(cell|heading)$/.test(role) && usable(name) && !element.matches("a, button")
          ? [{ by: "role", role, text: name }]
          : [];
      const byTag = element.matches("form, thead, tbody") ? [byCss(tagOf(element))] : [];
      return [...(isLandmark ? byRole(element) : []), ...byName, ...marked(element), ...byTag];
    },
    holders(element) {
      const child = element.firstElementChild;
      const byChild = child ? [byCss(`${tagOf(element)}:has(> ${tagOf(child)})`)] : [];
      const [byTag, isGeneric] = [byCss(tagOf(element)), element.matches("div, span")];
      return [
        ...byRole(element),
        ...(isGeneric ? [...classesOf(element), byTag] : [byTag, ...classesOf(element)]),
        ...byChild,
      ];
    },
    holding(locator, box, anchor) {
      const wanted = anchor.toLowerCase();
      const whole = [...box.querySelectorAll("*")].map(engine.text).find((own) => own.toLowerCase() === wanted);
      if (whole) return { ...locator, having: [...(locator.having ?? []), whole] };
      const isPart = engine.text(box).toLowerCase().includes(wanted);
      return isPart ? { ...locator, mentioning: [...(locator.mentioning ?? []), anchor] } : null;
    },
    innermost: (locator) => ({ ...locator, nth: -1 }),
    at: (locators, index, isLast) => [
      ...locators.slice(0, -1),
      { ...locators[locators.length - 1], nth: isLast ? -1 : index },
    ],
    visible: (locators) => [...locators.slice(0, -1), { ...locators[locators.length - 1], visible: true }],
    children: (element) => [
      byCss(`> ${tagOf(element)}`),
      ...stableClasses(element)
        .filter(allowed)
        .map((name) => byCss(`> .${name}`)),
    ],
    around: (element, inner, depth) =>
      marked(inner)
        .filter((own) => own.by === "css")
        .map((own) => byCss(`${tagOf(element)}:has(${"> * ".repeat(Math.max(depth - 1, 0))}> ${own.text})`)),
    after(label) {
      const text = engine.text(label);
      const own = [
        { by: "text", text },
        { ...byCss(tagOf(label)), having: [text] },
      ];
      return usable(text) ? own.map((locator) => [locator, byCss("+ *")]) : [];
    },
    cells(cell, isAlone) {
      const place = [...(cell.parentElement?.children ?? [])].indexOf(cell);
      const inRow = isAlone ? byRole(cell).map((own) => ({ ...own, nth: place })) : [];
      return [...inRow, byCss(`${tagOf(cell)}:nth-child(${place + 1})`)];
    },
    sections: (heading) => sectionPaths(heading).map((text) => ({ by: "xpath", text })),
    run: (locators) => engine.run(locators),
    isVisible: engine.isVisible,
  };
}
