// The app's messages, what became of the last submit, and whether someone is logged in.

import {
  everywhere,
  FIELDS,
  linesOf,
  namesOf,
  pageText,
  PRESSABLES,
  shown,
  textOf,
  upward,
  valueOf,
  visible,
} from "./sight.js";
import { marked, markup, mentions, toneOfWords } from "./vocabulary.js";
import { activity, sample } from "./watch.js";
import { collapse, contains } from "./words.js";

/** @typedef {ReturnType<typeof before>} Before */

/** A reply with no more new lines than this says nothing but what became of the form. */
const BRIEF_REPLY = 6;

/** The messages that were up at the last action, if that was in this document. @type {WeakSet<Element>} */
let standing = new WeakSet();

/** @param {Element} element */
const toneOfMarkup = (element) => ["error", "success"].find((tone) => marked(element, tone)) ?? "";

/** Tables, lists and forms are made live regions too. A tray's toasts float, or are marked. @param {Element} region */
function wrapsContent(region) {
  const isToast = (/** @type {Element} */ box) =>
    region.contains(box) &&
    (/fixed|absolute/.test(getComputedStyle(box).position) || marked(box, "message") || toneOfMarkup(box));
  const items = shown("li, [role=listitem], h1, h2, h3, h4, h5, h6", region);
  return shown(`tr, [role=row], ${FIELDS}`, region).length > 0 || items.some((item) => !upward(item).some(isToast));
}

/** A badge in a row is data, and a field's wrapper with an error class is a field. @param {Element} element */
function isMessage(element) {
  const isLive = element.matches("output, [aria-live], [role=status], [role=log]");
  const declared = element.matches("[role=alert]") || (isLive && !wrapsContent(element));
  const styled = () =>
    (marked(element, "message") || toneOfMarkup(element) || element.matches(".info, .warn")) &&
    !element.matches("body, html, form, table, main") &&
    !element.closest(`${PRESSABLES}, tr:not(:has(${FIELDS}))`) &&
    !markup(element).some((word) => /^(badge|tag|label|pill)$/.test(word)) &&
    shown(FIELDS, element).length === 0;
  return (declared || styled()) && /^.{3,599}$/s.test(textOf(element));
}

export function messages() {
  const all = everywhere("*").filter(isMessage);
  const isTray = (/** @type {Element} */ outer) =>
    !toneOfMarkup(outer) && all.some((inner) => outer.contains(inner) && toneOfMarkup(inner));
  const kept = all.filter((element) => !isTray(element));
  return kept
    .filter((element) => !kept.some((outer) => outer !== element && outer.contains(element)))
    .map((element) => ({ element, text: collapse(textOf(element)) }))
    .map((message) => ({ ...message, tone: toneOfMarkup(message.element) || toneOfWords(message.text) }));
}

/** @param {ParentNode} [root] */
const fieldsIn = (root) =>
  /** @type {HTMLInputElement[]} */ (shown(FIELDS, root)).filter((field) => !/checkbox|radio|file/.test(field.type));

/** @param {HTMLInputElement} field */
const keyOf = (field) => field.name || namesOf(field)[0] || field.type;

/** The page just before an action. @param {Element | null} target @param {boolean} couldSubmit */
export function before(target, couldSubmit) {
  sample();
  const boxes = upward(target ?? document.activeElement);
  const form =
    boxes.find((box) => box.matches("form, dialog, [role=form], [role=dialog]")) ??
    boxes.slice(0, 4).find((box) => fieldsIn(box).length > 0);
  const fields = form ? fieldsIn(form) : [];
  const said = messages();
  standing = new WeakSet(said.map(({ element }) => element));
  return {
    url: location.href,
    text: pageText(),
    messages: said.map(({ text }) => text),
    couldSubmit,
    posts: form instanceof HTMLFormElement && /post/i.test(form.getAttribute("method") ?? ""),
    form: fields.map(keyOf),
    values: fields
      .filter((field) => field.type !== "password")
      .map(valueOf)
      .filter(Boolean),
    hadPassword: fields.some((field) => field.type === "password"),
    time: Date.now(),
  };
}

/** The short lines that the last action brought up, other than marked messages. @param {Before} was */
export function newLines(was) {
  const [old, said] = [new Set(linesOf(was.text)), messages()];
  const lines = [...linesOf(pageText()).filter((line) => !old.has(line)), ...activity(was.time).appeared];
  return lines.filter((line) => line.length < 300 && !said.some(({ text }) => text.includes(line)));
}

/** Whether the app took the last submit. A crash is an error, and so neither. @param {Before} was @returns {boolean | null} */
export function accepted(was) {
  const { appeared, statuses, blockedSubmit, navigated } = activity(was.time);
  const worst = Math.max(0, ...statuses, navigated ? pageStatus() : 0);
  if (worst >= 500) throw new Error(`the app crashed: it answered ${worst}`);
  if (!was.couldSubmit) return null;
  if (blockedSubmit) return false;
  const fields = fieldsIn().filter((field) => was.form.includes(keyOf(field)));
  const formStays = was.form.length > 0 && was.form.every((key) => fields.some((field) => keyOf(field) === key));
  // Apps send the browser on after a success, and answer a refusal on the spot.
  const isReply = navigated && was.posts && pageLoad()?.redirectCount === 0;
  const isBrief = isReply && newLines(was).length <= BRIEF_REPLY;
  const samePage = formStays || (!navigated && was.url === location.href) || isBrief;
  // A page that is drawn anew repeats its standing notices; on a form that stays, an old error is an error again.
  const fresh = messages().filter(
    ({ element, text, tone }) =>
      !was.messages.includes(text) || (tone === "error" && formStays && !standing.has(element)),
  );
  const lines = newLines(was).filter((line) => !was.values.includes(line) && (samePage || appeared.includes(line)));
  const tones = [...fresh.map(({ tone }) => tone), ...lines.map(toneOfWords)];
  if (tones.includes("error")) return tones.includes("success") && !formStays && worst < 400 ? null : false;
  if (worst >= 400 || (formStays && fields.some((field) => field.ariaInvalid === "true"))) return false;
  const isErrorHeading = (/** @type {string} */ text) =>
    toneOfWords(text) === "error" && !was.values.some((value) => contains(text, value));
  if (!formStays && shown("h1, h2").some((heading) => isErrorHeading(textOf(heading)))) return null;
  if (tones.includes("success")) return true;
  const showsIt = was.values.some((value) => contains(pageText(), value) && !contains(was.text, value));
  const leadsBack = navigated && newLines(was).some((line) => mentions(line, "way-back"));
  if (!formStays && ((isReply && leadsBack) || ((isReply || leadsBack) && !showsIt))) return null;
  const wentThrough = statuses.length > 0 || navigated || was.url !== location.href;
  const emptied = fields.every((field) => !field.value || field.localName === "select");
  return (formStays ? emptied && showsIt : was.form.length > 0 && (wentThrough || showsIt)) || null;
}

const pageLoad = () => /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation")).at(0);

export const pageStatus = () => pageLoad()?.responseStatus ?? 0;

/** @param {Before} was */
export function signedIn(was) {
  const offers = (/** @type {string} */ list) =>
    everywhere(PRESSABLES).filter((control) =>
      namesOf(control).some((name) => collapse(name).length < 30 && mentions(name, list)),
    );
  const [logIn, logOut] = [offers("login").some(visible), offers("logout")];
  const asks = shown("input[type=password]").length > 0 && (logIn || was.hadPassword);
  const taken = was.hadPassword ? accepted(was) : null;
  if (taken === false && (asks || logOut.length === 0)) return false;
  if (logOut.some(visible)) return true;
  if (asks || logIn) return false;
  const asksForCode = fieldsIn().some((field) => namesOf(field).some((name) => contains(name, "code")));
  if (logOut.length > 0 || (taken && !asksForCode)) return true;
  throw new Error("the page shows no way to log in or out");
}
