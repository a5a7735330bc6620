// Comparing text as a reader would.

const LETTER = String.raw`(?:(?![\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f])[\p{L}\p{N}\p{M}])`;
const IS_LETTER = new RegExp(LETTER, "u");

/** @param {string} text */
export const collapse = (text) => text.replace(/\s+/g, " ").trim();

/** Lower case, with one kind of quote, dash and space, and nothing invisible. @param {string} text */
export const fold = (text) =>
  collapse(
    text
      .normalize("NFKC")
      .replace(/[\u200b-\u200f\u00ad\ufeff\u2060\u202a-\u202e]|\ufe0f/g, "")
      .replace(/["‘’‚“”„«»`´]/g, "'")
      .replace(/[‐‑–—−]/g, "-"),
  ).toLowerCase();

/** Where `text` has `words` as whole words: "5" is not in "15", "5.50" or "-5". @param {string} text @param {string} words */
export function occurrences(text, words) {
  const tokens = fold(words).match(new RegExp(`${LETTER}+|\\S`, "gu"));
  if (!tokens) return [];
  const gap = (/** @type {number} */ at) =>
    at === 0 ? "" : IS_LETTER.test(tokens[at - 1]) && IS_LETTER.test(tokens[at]) ? " " : " ?";
  const body = tokens.map((token, at) => gap(at) + token.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&")).join("");
  const [first, last] = [tokens[0], tokens[tokens.length - 1]];
  const pattern = [
    IS_LETTER.test(first) ? `(?<!${LETTER}[-_]?)` : "",
    /^\d/.test(first) ? String.raw`(?<!\d[.,]|(?:^| )-)` : "",
    body,
    IS_LETTER.test(last) ? `(?![-_]?${LETTER})` : "",
    /\d$/.test(last) ? String.raw`(?![.,]\d)` : "",
  ];
  return [...fold(text).matchAll(new RegExp(pattern.join(""), "gu"))].map((match) => match.index);
}

/** @param {string} text @param {string} words */
export const contains = (text, words) => occurrences(text, words).length > 0;

/** The two say the same, apart from punctuation around them. @param {string} left @param {string} right */
export function same(left, right) {
  const bare = (/** @type {string} */ text) => fold(text).replace(/^[ .,:;!'*•·|]+|[ .,:;!'*•·|]+$/g, "") || fold(text);
  const [one, other] = [bare(left), bare(right)];
  return one === other || (one.replaceAll(" ", "") === other.replaceAll(" ", "") && contains(one, other));
}

/** The one number in a text, and what stands around it. @param {string} text */
export function quantity(text) {
  const [, lead, digits, tail] = fold(text).match(/^(\D*)(\d(?:[\d.,' ]*\d)?)(\D*)$/) ?? [];
  const [, whole, fraction] =
    digits?.match(/^(0|[1-9]\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(\d+))?$/) ??
    digits?.match(/^(0|[1-9]\d*|[1-9]\d{0,2}(?:[. ']\d{3})+),(\d+)$/) ??
    [];
  if (!whole || whole.length > 15) return null;
  const size = Number(`${whole.replace(/\D/g, "")}.${fraction ?? 0}`);
  return { number: lead.includes("-") ? -size : size, unit: (lead + tail).replace(/[ :-]/g, "") };
}

/** The day that a text names beyond doubt, as in "2031-04-05" or "5 April 2031". @param {string} text */
export function day(text) {
  const plain = fold(text).replace(/(\d)(st|nd|rd|th)\b/, "$1");
  const isDate = /^(\d{4}-\d\d-\d\d|\d\d? [a-z]{3,9},? \d{4}|[a-z]{3,9}\.? \d\d?,? \d{4})$/.test(plain);
  return (isDate && Date.parse(`${plain} 12:00 UTC`)) || null;
}

/** The same text, number or date. A currency sign may be left unsaid. @param {string} shown @param {string} wanted */
export function equal(shown, wanted) {
  const [left, right] = [quantity(shown), quantity(wanted)];
  if (same(shown, wanted)) return true;
  if (!left || !right) return day(shown) !== null && day(shown) === day(wanted);
  return left.number === right.number && (left.unit === right.unit || (!right.unit && /^[$€£¥₹]$/.test(left.unit)));
}
