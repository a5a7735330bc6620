// Watches the document for changes, and for what an action starts in it.

import { reportAppeared, takeBaseline } from "./appeared.js";
import { focusedElement } from "./dom.js";
import { report } from "./report.js";

/** Events after which the page may look different although no node has changed. */
const SIGNS_OF_CHANGE = "load input change toggle focusin scroll transitionend animationend mouseover".split(" ");
/** A node that changes this often, unasked, is a clock or an animation. */
const RESTLESS_GAP = 250;

export const activity = {
  /** When the last action began; a new document belongs to the action that loaded it. */
  began: 0,
  /** The last change, to any node and to one that was at rest when the action began. */
  anyChange: -Infinity,
  freshChange: -Infinity,
  /** Whether input has come that no frame has yet followed. */
  used: false,
  /** Short timers that have yet to fire. @type {Map<string, {set: number, delay: number}>} */
  timers: new Map(),
  /** @type {Set<import("./dom.js").Root>} */
  roots: new Set(),
};

let revision = 0;
let readRevision = -1;
let rememberedState = "";
let scanDue = false;
let nextScan = 0;
/** Each node's latest run of changes in quick succession. @type {WeakMap<Node, {last: number, since: number}>} */
const runs = new WeakMap();

const observer = new MutationObserver((records) => {
  const now = performance.now();
  for (const { target } of records) {
    let run = runs.get(target);
    if (!run || now - run.last > RESTLESS_GAP) run = { last: now, since: now };
    run.last = now;
    runs.set(target, run);
    if (run.since > activity.began - RESTLESS_GAP) activity.freshChange = now;
  }
  activity.anyChange = now;
  noteChange();
});

function noteChange() {
  revision++;
  if (scanDue) return;
  scanDue = true;
  requestAnimationFrame(function scanWhenRested() {
    if (performance.now() < nextScan) requestAnimationFrame(scanWhenRested);
    else scan();
  });
}

/** Looks for new text, if anything has changed. */
export function scan() {
  scanDue = false;
  if (readRevision === revision || document.readyState === "loading") return;
  readRevision = revision;
  const start = performance.now();
  reportAppeared().forEach(observe);
  // However large the page, it keeps most of the time for itself.
  nextScan = performance.now() + 3 * (performance.now() - start);
  // Text that fades in is not visible yet, and nothing will signal the moment when it is.
  if (animations().some(endsSoon)) noteChange();
}

/** @param {Animation} animation */
const endsSoon = (animation) => Number(animation.effect?.getComputedTiming().endTime) < 10_000;

export function animations() {
  for (const root of activity.roots) if (!root.isConnected) activity.roots.delete(root);
  return [...activity.roots].flatMap((root) => root.getAnimations()).filter(({ playState }) => playState === "running");
}

/** @param {import("./dom.js").Root} root */
export function observe(root) {
  if (activity.roots.has(root)) return;
  activity.roots.add(root);
  observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });
  listenWithin(root);
}

/** @param {import("./dom.js").Root} root */
function listenWithin(root) {
  for (const type of SIGNS_OF_CHANGE) root.addEventListener(type, noteChange, { capture: true, passive: true });
  root.addEventListener("invalid", noteInvalid, true);
}

/** Whether the input being handled is one that submits a form. */
let submitting = false;

/** @param {Event} event */
function noteSubmitAttempt(event) {
  const onButton = event
    .composedPath()
    .some((node) => node instanceof Element && node.matches("button, [type=submit], [type=image]"));
  submitting = event instanceof KeyboardEvent ? event.key === "Enter" : onButton;
}

function noteUse() {
  activity.used = true;
}

/** Pages also call `checkValidity()` as one types, which blocks nothing. */
function noteInvalid() {
  if (submitting) report("blocked-submit");
}

/** @param {Event} event */
function noteTimer(event) {
  const [id, delay] = String(/** @type {CustomEvent} */ (event).detail).split(" ");
  if (delay === undefined) activity.timers.delete(id);
  else activity.timers.set(id, { set: performance.now(), delay: Number(delay) });
}

/** @param {Event} event */
function noteDownload(event) {
  if ("downloadRequest" in event && event.downloadRequest !== null) report("download");
}

/** @param {Event} event */
function noteCopy(event) {
  const field = focusedElement();
  const isTyped = field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement;
  const selected = isTyped ? field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0) : "";
  const given = event instanceof ClipboardEvent && event.defaultPrevented && event.clipboardData?.getData("text/plain");
  report({ copied: event instanceof CustomEvent ? String(event.detail) : given || selected || String(getSelection()) });
}

function noteParsed() {
  if (document.readyState !== "interactive") return;
  takeBaseline(true).forEach(observe);
  readRevision = revision;
}

/** Safe to repeat, as it must be: `document.open()` removes every listener. */
export function listen() {
  observe(document);
  listenWithin(document);
  addEventListener("sayso-timer", noteTimer);
  for (const type of ["copy", "cut", "sayso-copied"]) addEventListener(type, noteCopy);
  addEventListener("click", noteSubmitAttempt, true);
  addEventListener("keydown", noteSubmitAttempt, true);
  for (const type of ["click", "keydown", "change"]) addEventListener(type, noteUse, true);
  document.addEventListener("readystatechange", noteParsed);
  /** @type {{navigation?: EventTarget}} */ (globalThis).navigation?.addEventListener("navigate", noteDownload);
}

/** An action is about to be done. */
export function begin() {
  listen();
  takeBaseline(readRevision !== revision).forEach(observe);
  readRevision = revision;
  submitting = false;
  activity.began = performance.now();
}

/** Scripts set what fields hold without any event. */
function currentState() {
  const fields = [...activity.roots].flatMap((root) => [...root.querySelectorAll("input, textarea, select")]);
  const values = /** @type {HTMLInputElement[]} */ (fields).map((field) => `${field.checked}${field.value}`);
  return [revision, location.href, ...values].join();
}

export function rememberState() {
  rememberedState = currentState();
}

/** Whether the document may have changed since its last snapshot. */
export const differs = () => rememberedState !== currentState();
