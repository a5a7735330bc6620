// The steps of an XPath such as an expert would write for an element, likeliest first.

import { Namer } from "./names.js";
import { hasVisibleBox } from "./playwright.js";
import { isNativeField, isTickBox } from "./roles.js";
import { matchXPath } from "./select.js";
import { descriptions, holdsSerial, identifiers, looksGenerated, stableClasses } from "./stable.js";

/** @typedef {(text: string) => boolean} Allowed */

const LONGEST_TEXT = 80;
const LANDMARKS = "form, nav, header, footer, main, aside, dialog, table, thead, tbody, fieldset";

/** XPath 1.0 has no escapes. @param {string} text */
function literal(text) {
  if (!text.includes("'")) return `'${text}'`;
  if (!text.includes('"')) return `"${text}"`;
  return `concat('${text.replaceAll("'", `', "'", '`)}')`;
}

/** As `normalize-space()` gives it, which leaves no-break spaces alone. @param {Node} node */
const spaced = (node) => (node.textContent ?? "").replace(/[ \t\r\n]+/g, " ").replace(/^ | $/g, "");

/** @param {Element} element */
const nodeTest = (element) =>
  element instanceof HTMLElement && /^[\w-]+$/.test(element.localName)
    ? element.localName
    : `*[name()=${literal(element.nodeName)}]`;

/** Predicates on the text that an element holds. @param {Element} element @param {Allowed} allowed */
function textTests(element, allowed) {
  /** @param {string} text */
  const usable = (text) => text.trim() !== "" && text.length <= LONGEST_TEXT && allowed(text);
  // A scripted select's text is its choice and all its options.
  if (element.matches(":not(label):has([role=listbox], [role=menu], select)")) return [];
  const whole = spaced(element);
  const own = [...element.childNodes]
    .filter((node) => node instanceof Text)
    .map(spaced)
    .find(usable);
  const byOwn = own && own !== whole ? [`text()[normalize-space()=${literal(own)}]`] : [];
  const byWhole = usable(whole) ? [`normalize-space()=${literal(whole)}`] : [];
  // A nested count, as in "Issues 3", will change.
  return /\d/.test(whole) && !/\d/.test(own ?? "0") ? [...byOwn, ...byWhole] : [...byWhole, ...byOwn];
}

/** @param {Element} link @param {Allowed} allowed */
function hrefTests(link, allowed) {
  const href = link.getAttribute("href") ?? "";
  if (/^(#?$|javascript:)/.test(href) || holdsSerial(href) || /[/=]\d+\b/.test(href) || !allowed(href)) return [];
  if (!href.startsWith(location.origin)) return [`@href=${literal(href)}`];
  const path = href.slice(location.origin.length);
  return path.length > 1 ? [`contains(@href, ${literal(path)})`] : [];
}

/** Paths to a field by its label. @param {Element} field @param {Allowed} allowed */
function labelPaths(field, allowed) {
  const tag = nodeTest(field);
  return new Namer()
    .labelsOf(field)
    .flatMap((label) =>
      textTests(label, allowed).map((test) =>
        label.contains(field) ? `//label[${test}]//${tag}` : `//${tag}[@id=//label[${test}]/@for]`,
      ),
    );
}

/**
 * Ways to name an element without its surroundings.
 * @param {Element} element
 * @param {Allowed} allowed
 */
function ownPaths(element, allowed) {
  const tag = nodeTest(element);
  /** @param {string} test */
  const path = (test) => `//${tag}[${test}]`;
  /** @param {[string, string][]} pairs */
  const attributeTests = (pairs) =>
    pairs.filter(([, value]) => allowed(value)).map(([name, value]) => `@${name}=${literal(value)}`);
  const named = attributeTests(identifiers(element));
  const field = isNativeField(element);
  const value = isTickBox(element) ? element.getAttribute("value") : null;
  const valued =
    value && !looksGenerated(value) && allowed(value)
      ? named.map((test) => `${test} and @value=${literal(value)}`)
      : [];
  const worded = field ? labelPaths(element, allowed) : textTests(element, allowed).map(path);
  const described = [...attributeTests(descriptions(element)), ...hrefTests(element, allowed)].map(path);
  // Text with a number in it is likely to change, and text that `aria-label` overrides is not what the thing is called.
  const wordsFirst =
    field || !(/\d/.test(worded[0]?.replace(/^[^[]*/, "") ?? "") || element.hasAttribute("aria-label"));
  const marked = [...named, ...valued].map(path);
  const byWords = wordsFirst ? [...worded, ...described] : [...described, ...worded];
  const picture = element.querySelector("[alt], [title], [aria-label]");
  const kinds = /** @type {[string, string][]} */ (
    ["type", "role", "contenteditable"].map((name) => [name, element.getAttribute(name)])
  );
  const weak = [
    ...(picture && !spaced(element)
      ? attributeTests(descriptions(picture)).map((test) => `.//${nodeTest(picture)}[${test}]`)
      : []),
    ...attributeTests(kinds.filter(([, kind]) => kind)),
    ...stableClasses(element)
      .filter(allowed)
      .map((name) => `contains(@class, ${literal(name)})`),
  ].map(path);
  const rows = tag === "tr" ? ["//tbody/tr", "//tr[td]"] : [];
  // Wrappers have the same text as what they wrap.
  const qualified = byWords.flatMap((own) => weak.map((other) => own + other.slice(tag.length + 2)));
  return { marked, worded: [...byWords, ...qualified], weak: [...rows, ...weak, `//${tag}`] };
}

/** A predicate for "holds this text". @param {Element} scope @param {string} anchor */
function anchorTest(scope, anchor) {
  const wanted = anchor.trim().replace(/\s+/g, " ").toLowerCase();
  const exact = [...scope.querySelectorAll("*")].find((inner) => spaced(inner).toLowerCase() === wanted);
  if (exact) return `.//*[normalize-space()=${literal(spaced(exact))}]`;
  const text = spaced(scope);
  const start = text.toLowerCase().indexOf(wanted);
  return start < 0 ? null : `contains(normalize-space(), ${literal(text.slice(start, start + wanted.length))})`;
}

/** What follows a heading up to the next of its rank, where nothing wraps it. @param {Element} heading */
export function sectionPaths(heading) {
  const [tag, test] = [nodeTest(heading), `[normalize-space()=${literal(spaced(heading))}]`];
  const titled = `descendant-or-self::${tag}`;
  return [
    `//*[preceding-sibling::${tag}[1]${test}][not(self::${tag})]`,
    `//*[preceding-sibling::*[${titled}][1]/${titled}${test}][not(${titled})]`,
  ];
}

/** @param {Allowed} allowed @param {Element | null} revealed @returns {import("./route.js").Dialect<string>} */
export function xpathDialect(allowed, revealed) {
  const classTests = (/** @type {Element} */ element) =>
    stableClasses(element)
      .filter(allowed)
      .map((name) => `[contains(@class, ${literal(name)})]`);
  const byText = (/** @type {Element} */ element) =>
    `//${nodeTest(element)}[normalize-space()=${literal(spaced(element))}]`;
  return {
    worded: (element) => ownPaths(element, allowed).worded,
    marked: (element) => ownPaths(element, allowed).marked,
    weak: (element) => ownPaths(element, allowed).weak,
    byText: (element) => (spaced(element) ? [byText(element), `/descendant-or-self::${byText(element).slice(2)}`] : []),
    byClass: (name) => `//*[contains(@class, ${literal(name)})]`,
    named(element) {
      const tag = nodeTest(element);
      const pairs = [...identifiers(element), ...descriptions(element)].filter(([, value]) => allowed(value));
      const role = element.getAttribute("role");
      if (role) pairs.push(["role", role]);
      const paths = pairs.map(([name, value]) => `//${tag}[@${name}=${literal(value)}]`);
      return element.matches(LANDMARKS) ? [...paths, `//${tag}`] : paths;
    },
    holders: (element) => ["", ...classTests(element)].map((test) => `//${nodeTest(element)}${test}`),
    holding(path, box, anchor) {
      const test = anchorTest(box, anchor);
      return test && `${path}[${test}]`;
    },
    innermost: (path) => `${path}[not(.${path})]`,
    at: (paths, index, isLast) => [`(${paths.join("")})[${isLast ? "last()" : index + 1}]`],
    // The exports for Selenium pass over what is hidden.
    visible: (paths) => paths,
    children: (element) => ["", ...classTests(element)].map((test) => `/${nodeTest(element)}${test}`),
    around: (element, inner, depth) =>
      ownPaths(inner, allowed).marked.map(
        (path) => `//${nodeTest(element)}[${"*/".repeat(Math.max(depth - 1, 0))}${path.slice(2)}]`,
      ),
    after: (label) => (allowed(spaced(label)) ? [[byText(label), "/following-sibling::*[1]"]] : []),
    cells(cell) {
      const place = [...(cell.parentElement?.children ?? [])].indexOf(cell);
      const header = cell.closest("table")?.querySelector("tr:has(th)")?.children[place];
      const headers = header && spaced(header) ? `ancestor::table[1]${byText(header)}` : null;
      const byHeader = `//${nodeTest(cell)}[count(preceding-sibling::*) + 1 = count(${headers}/preceding-sibling::* | ${headers})]`;
      return [...(headers ? [byHeader] : []), `//${nodeTest(cell)}[count(preceding-sibling::*) = ${place}]`];
    },
    sections: sectionPaths,
    run: (paths) => matchXPath(paths.join("")).filter((own) => own instanceof Element),
    isVisible: (element) => element === revealed || hasVisibleBox(element),
  };
}
