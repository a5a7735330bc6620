// An XPath such as an expert would write: by what the element is, then by where it is, and by position last of all.

import { Namer } from "./names.js";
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
 * Ways to name an element without its surroundings: strong ones, then weak.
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
  const strong = [
    ...[...named, ...valued].map(path),
    ...(wordsFirst ? [...worded, ...described] : [...described, ...worded]),
  ];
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
  return { strong, weak: [...weak, `//${tag}`] };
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

/**
 * Paths to an ancestor by the texts that it holds.
 * @param {Element} scope
 * @param {string[]} anchors
 * @param {Allowed} allowed
 */
function anchoredPaths(scope, anchors, allowed) {
  const tests = anchors.map((anchor) => anchorTest(scope, anchor));
  if (tests.includes(null)) return [];
  const [tag, holding] = [nodeTest(scope), tests.join(" and ")];
  const classed = stableClasses(scope)
    .filter(allowed)
    .map((name) => `//${tag}[contains(@class, ${literal(name)})][${holding}]`);
  return [`//${tag}[${holding}]`, ...classed, `//${tag}[${holding}][not(.//${tag}[${holding}])]`];
}

/** @param {Element} scope @param {Allowed} allowed */
function scopePaths(scope, allowed) {
  const tag = nodeTest(scope);
  const pairs = [...identifiers(scope), ...descriptions(scope)].filter(([, value]) => allowed(value));
  const role = scope.getAttribute("role");
  if (role) pairs.push(["role", role]);
  const paths = pairs.map(([name, value]) => `//${tag}[@${name}=${literal(value)}]`);
  return scope.matches(LANDMARKS) ? [...paths, `//${tag}`] : paths;
}

/**
 * The heading or first words of a row, card or field group.
 * @param {Element} scope
 * @param {Element} target
 * @param {Allowed} allowed
 */
function ownAnchors(scope, target, allowed) {
  const inner = [...scope.querySelectorAll("h1, h2, h3, h4, h5, h6, legend, label, th, td, a, span")].slice(0, 20);
  const texts = inner.filter((element) => !element.contains(target) && !target.contains(element)).map(spaced);
  return texts
    .filter((text) => /\p{L}/u.test(text) && text.length <= LONGEST_TEXT && !holdsSerial(text) && allowed(text))
    .slice(0, 1);
}

/** @param {Element} element @param {string[]} anchors @param {Allowed} allowed @returns {Generator<string>} */
function* candidatePaths(element, anchors, allowed) {
  const { strong, weak } = ownPaths(element, allowed);
  const scopes = [];
  for (let scope = element.parentElement; scope && scope !== document.body; scope = scope.parentElement)
    scopes.push(scope);
  /** @param {string[]} outer @param {string[]} inner */
  const joined = (outer, inner) => inner.flatMap((path) => outer.map((scope) => scope + path));
  const rows = scopes.filter((scope) => anchors.length > 0 && anchoredPaths(scope, anchors, allowed).length > 0);
  if (anchors.length > 0) {
    yield* anchoredPaths(element, anchors, allowed).filter(() => element.children.length > 1);
    for (const row of rows.slice(0, 2)) yield* joined(anchoredPaths(row, anchors, allowed), [...strong, ...weak]);
    const cell = element.closest("td, th");
    if (cell instanceof HTMLTableCellElement && rows.length > 0) {
      yield* joined(
        anchoredPaths(rows[0], anchors, allowed),
        cell === element ? [`/*[${cell.cellIndex + 1}]`] : joined([`/*[${cell.cellIndex + 1}]`], weak),
      );
    }
  }
  yield* strong;
  for (const scope of scopes) yield* joined(scopePaths(scope, allowed), strong);
  // Wrappers have the same text as what they wrap.
  const qualifiers = weak.slice(0, -1).map((path) => path.slice(path.indexOf("[", nodeTest(element).length + 2)));
  yield* strong.length > 0 ? joined(strong, qualifiers) : weak.slice(0, -1);
  for (const scope of scopes.slice(0, 6)) {
    const own = ownAnchors(scope, element, allowed);
    if (own.length > 0) yield* joined(anchoredPaths(scope, own, allowed), strong.length > 0 ? strong : weak);
  }
  for (const scope of scopes) yield* joined(scopePaths(scope, allowed), weak);
  yield* weak;
  for (const row of rows.slice(0, 1)) {
    const place = [...row.getElementsByTagName(element.localName)].indexOf(element) + 1;
    yield* joined(anchoredPaths(row, anchors, allowed), [`/descendant::${nodeTest(element)}[${place}]`]);
  }
  for (const path of [...strong, `//${nodeTest(element)}`]) {
    const place = matchXPath(path).indexOf(element);
    if (place >= 0) yield `(${path})[${place + 1}]`;
  }
}

/** @param {Element} element @param {string[]} anchors @param {Allowed} allowed */
export function xpathOf(element, anchors, allowed) {
  for (const path of candidatePaths(
    element,
    anchors.filter((anchor) => anchor.trim() && allowed(anchor)),
    allowed,
  )) {
    const matches = matchXPath(path);
    if (matches.length === 1 && matches[0] === element) return path;
  }
  return `(//*)[${matchXPath("//*").indexOf(element) + 1}]`;
}
