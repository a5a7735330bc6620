// Reads a calendar as a person does: by the name of the month over its days.
import { attribute, elementOf, lineage, numberOf, tidy } from "./dom.js";
import { openCalendars } from "./pickers.js";
import { Eye, VISIBLE } from "./sight.js";

const BACK = /prev|backward|left|[‹«<←]/i;
const FORWARD = /next|forward|right|[›»>→]/i;
const BY_YEAR = /year|super|double|d-arrow|[«»]|<<|>>/i;
const ARROWS = "button, a, th, [role=button], [class*=prev i], [class*=next i]";

/** Each month's names, as one pattern. */
function monthNames() {
  const languages = Intl.DateTimeFormat.supportedLocalesOf([navigator.language, "en", "de", "pt", "fr", "es"]);
  return Array.from({ length: 12 }, (_, month) => {
    const names = languages.flatMap((language) =>
      /** @type {const} */ (["long", "short"]).map((length) =>
        new Date(2001, month, 15).toLocaleString(language, { month: length }).replace(".", ""),
      ),
    );
    return new RegExp(`^(${names.join("|")}|${names[0].slice(0, 3)})$`, "i");
  });
}

/** The texts on show, each with its element. A dropdown or a field gives its value. @param {Element} calendar */
function textsOf(calendar) {
  const eye = new Eye(false);
  return [...calendar.querySelectorAll(":not(option)")].flatMap((element) => {
    const own = [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data);
    let text = element instanceof HTMLInputElement ? element.value : tidy(own.join(""));
    if (element instanceof HTMLSelectElement) text = element.selectedOptions[0]?.text ?? "";
    const isWeek = /week-?n|(^|[ _-])cw( |$)/i.test(element.className) || element.matches("[role=rowheader]");
    return text && !isWeek && eye.levelOf(element) === VISIBLE ? [{ element, text }] : [];
  });
}

/** The months on show, each counted from the year 0, with its days. @param {Element} calendar */
function monthsOf(calendar) {
  const [texts, names] = [textsOf(calendar), monthNames()];
  /** @type {Element[][]} */
  const runs = [];
  for (const { element, text } of texts.filter((own) => /^\d\d?$/.test(own.text))) {
    if (Number(text) === 1) runs.push([element]);
    else if (Number(text) === (runs.at(-1)?.length ?? 0) + 1) runs.at(-1)?.push(element);
  }
  const words = texts.flatMap(({ text }) => text.match(/\p{L}{3,}|\d{4}/gu) ?? []);
  const years = words.filter((word) => /^\d/.test(word)).map(Number);
  // A weekday may be shortened as a month is, so the name must stand beside a year.
  const titles = words.filter((_, at) => [-2, -1, 1, 2].some((step) => /^\d/.test(words[at + step] ?? "")));
  const first = titles.map((word) => names.findIndex((name) => name.test(word))).find((month) => month >= 0);
  if (first === undefined) return [];
  return runs.filter((days) => days.length >= 28).map((days, at) => ({ month: years[0] * 12 + first + at, days }));
}

/** @param {Element} calendar @param {RegExp} way @param {boolean} mayJump by a year */
function arrowOf(calendar, way, mayJump) {
  const eye = new Eye(false);
  const arrows = [...calendar.querySelectorAll(ARROWS)]
    .filter((own) => eye.levelOf(own) === VISIBLE && !own.matches(":disabled") && !/\d/.test(own.textContent ?? ""))
    .map((own) => {
      const clues = ["aria-label", "title", "class", "data-direction", "data-action", "data-handler", "name"];
      const inner = own.firstElementChild?.getAttribute("class");
      return { own, said: [...clues.map((name) => attribute(own, name)), inner, own.textContent].join(" ") };
    })
    .filter(({ said }) => way.test(said));
  const jump = mayJump ? arrows.find(({ said }) => BY_YEAR.test(said)) : undefined;
  return (jump ?? arrows.find(({ said }) => !BY_YEAR.test(said)))?.own;
}

/**
 * What to click next on the way to a day. Null if no calendar is open, or it goes no further.
 * @param {number} number the field
 * @param {[number, number, number]} date
 * @returns {{node: number, month: number, is_day: boolean} | null}
 */
export function calendarStep(number, [year, month, day]) {
  const open = openCalendars(elementOf(number));
  const outermost = open.filter((own) => !lineage(own.parentElement).some((outer) => open.includes(outer)));
  const calendar = outermost.findLast((own) => monthsOf(own).length > 0);
  if (!calendar) return null;
  const [months, wanted] = [monthsOf(calendar), year * 12 + month - 1];
  const cell = months.find((own) => own.month === wanted)?.days[day - 1];
  const away = wanted - months[0].month;
  const next = cell ?? arrowOf(calendar, away < 0 ? BACK : FORWARD, Math.abs(away) >= 12);
  return next ? { node: numberOf(next), month: months[0].month, is_day: Boolean(cell) } : null;
}

/** What the field and its twin for the other end of a range show. @param {number} number */
export function datesShown(number) {
  const field = elementOf(number);
  const widget = lineage(field).slice(0, 3);
  const pair = widget.map((own) => [...own.querySelectorAll("input")]).find((fields) => fields.length === 2);
  return [field.textContent, ...(pair ?? [field]).map((own) => ("value" in own ? own.value : ""))].join(" ");
}
