// Whether a column is in order, as dates, as numbers or as text.

import { column } from "./places.js";
import { day, quantity } from "./words.js";

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?";
const DATED = new RegExp(
  `^(\\d\\d?[./-]\\d\\d?[./-]\\d{4}|\\d{4}-\\d\\d-\\d\\d|(?:\\d\\d?\\w* ${MONTH}|${MONTH} \\d\\d?\\w*),? \\d{4}),?(.*)$`,
);

/** @param {(number | string)[]} values */
const rise = (values) => values.every((value, at) => at === 0 || values[at - 1] <= value);

/** NaN if it cannot be read. @param {string} text @param {boolean} dayFirst how to read a date such as 03/04/2031 */
function moment(text, dayFirst) {
  const [, date = "", clock = ""] = DATED.exec(text) ?? [];
  const [one, other, year] = /^\d\d?[./-]/.test(date) ? date.split(/[./-]/).map((part) => part.padStart(2, "0")) : [];
  const named = !year ? date : dayFirst || date.includes(".") ? `${year}-${other}-${one}` : `${year}-${one}-${other}`;
  const [hour = clock ? NaN : 0, minute = 0, second = 0] = clock.match(/\d+/g)?.map(Number) ?? [];
  const hours = /[ap]\.?m/.test(clock) ? (hour % 12) + (/p\.?m/.test(clock) ? 12 : 0) : hour;
  const isReal = !year || Number(named.slice(5, 7)) <= 12;
  return ((isReal && day(named)) || NaN) + ((hours * 60 + minute) * 60 + second) * 1000;
}

/** One verdict for each way in which the values can all be compared. @param {string[]} texts */
function verdictsOn(texts) {
  const areMost = (/** @type {unknown[]} */ some) => some.length * 2 > texts.length;
  // Such dates sort as text, unless an "am" or "pm" follows.
  if (texts.every((text) => /^\d{4}-\d\d-\d\d[^m]*$/.test(text))) return [rise(texts)];
  if (areMost(texts.filter((text) => DATED.test(text)))) {
    const readings = [true, false].map((dayFirst) => texts.map((text) => moment(text, dayFirst)));
    return readings.filter((moments) => !moments.some(Number.isNaN)).map(rise);
  }
  const amounts = texts.flatMap((text) => (!/^\p{L}/u.test(text) && quantity(text)) || []);
  if (!areMost(amounts)) return [rise(texts)];
  const units = new Set(amounts.map(({ unit }) => unit.replace(/s+$/, "")));
  return amounts.length === texts.length && units.size === 1 ? [rise(amounts.map(({ number }) => number))] : [];
}

/** @param {string} name @param {string} direction */
export function isSorted(name, direction) {
  // Apps put empty cells at either end. One in between is out of order.
  const [cells, isFilled] = [column(name), (/** @type {string} */ text) => /[\p{L}\p{N}]/u.test(text)];
  const texts = cells.slice(cells.findIndex(isFilled), cells.findLastIndex(isFilled) + 1);
  if (texts.length < 2) throw new Error(`the page has no column of several "${name}" values`);
  const verdicts = new Set(verdictsOn(direction === "descending" ? texts.reverse() : texts));
  if (verdicts.size !== 1) throw new Error(`it is not plain how the "${name}" values compare`);
  return verdicts.has(true);
}
