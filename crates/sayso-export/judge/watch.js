// Keeps track of what comes and goes between two looks at the page.

import { linesOf, pageText } from "./sight.js";

const LONGEST_TIMER = 1500;
const QUIET_SPELL = 50;
const { setTimeout: later, clearTimeout: cancel, fetch: realFetch } = window;

/** @type {{time: number, line: string}[]} */
const appeared = [];
/** The answers to requests that send something. @type {{time: number, status: number}[]} */
const answers = [];
/** When each short timer and open request began. @type {Map<unknown, number>} */
const pending = new Map();
/** When each thing last happened. */
const last = { change: 0, blockedSubmit: 0, leaving: 0 };
/** @type {Set<string> | null} */
let knownLines = null;
let timerDepth = 0;
let sampling = false;

export function sample() {
  const lines = linesOf(pageText());
  const fresh = lines.filter((line) => knownLines && !knownLines.has(line));
  appeared.push(...fresh.map((line) => ({ time: Date.now(), line })));
  knownLines = new Set(lines);
}

function noteChange() {
  last.change = Date.now();
  if (sampling || !knownLines) return;
  sampling = true;
  later(() => {
    sampling = false;
    sample();
  }, QUIET_SPELL);
}

/** What has happened after a moment. @param {number} since */
export const activity = (since) => ({
  appeared: appeared.filter(({ time }) => time > since).map(({ line }) => line),
  statuses: answers.filter(({ time }) => time >= since).map(({ status }) => status),
  blockedSubmit: last.blockedSubmit >= since,
  navigated: performance.timeOrigin >= since,
});

/** Whether the page is still at work on what began after a moment. @param {number} since */
export function busy(since) {
  const now = Date.now();
  const isBrief = (/** @type {Animation} */ animation) =>
    animation.playState === "running" && Number(animation.effect?.getComputedTiming().endTime) <= 1000;
  // A page that never stops changing gets one second.
  const moves =
    now - since < 1000 && (now - Math.max(last.change, since) < QUIET_SPELL || document.getAnimations().some(isBrief));
  const waits = [...pending.values()].some((began) => began >= since);
  return document.readyState !== "complete" || now - last.leaving < 1000 || moves || waits;
}

/** @param {string} method @returns {(status: number) => void} */
function noteRequest(method) {
  const key = {};
  pending.set(key, Date.now());
  return (status) => {
    pending.delete(key);
    last.change = Date.now();
    if (method.toUpperCase() !== "GET") answers.push({ time: Date.now(), status });
  };
}

function watchRequests() {
  window.fetch = (input, options) => {
    const done = noteRequest(options?.method ?? (input instanceof Request ? input.method : "GET"));
    const answer = realFetch(input, options);
    answer.then(
      (response) => done(response.status),
      () => done(0),
    );
    return answer;
  };
  XMLHttpRequest.prototype.open = new Proxy(XMLHttpRequest.prototype.open, {
    apply(open, /** @type {XMLHttpRequest} */ request, details) {
      const start = () => {
        const done = noteRequest(details[0]);
        request.addEventListener("loadend", () => done(request.status), { once: true });
      };
      request.addEventListener("loadstart", start, { once: true });
      return Reflect.apply(open, request, details);
    },
  });
}

function watchTimers() {
  window.setTimeout = new Proxy(later, {
    apply(_later, _this, [callback, delay, ...rest]) {
      // A long chain of timers is a clock or a poll, and never ends.
      const depth = timerDepth + 1;
      if (typeof callback !== "function" || delay > LONGEST_TIMER) return later(callback, delay, ...rest);
      const id = later(() => {
        timerDepth = depth;
        try {
          callback.apply(window, rest);
        } finally {
          timerDepth = 0;
          pending.delete(id);
        }
      }, delay);
      if (depth <= 3) pending.set(id, Date.now());
      return id;
    },
  });
  window.clearTimeout = (id) => {
    pending.delete(id);
    cancel(id);
  };
}

export function watch() {
  watchRequests();
  watchTimers();
  new MutationObserver(noteChange).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributes: true,
  });
  for (const type of ["transitionend", "animationend"]) addEventListener(type, noteChange, true);
  addEventListener("invalid", () => (last.blockedSubmit = Date.now()), true);
  addEventListener("beforeunload", () => (last.leaving = Date.now()));
  if (document.readyState === "loading") addEventListener("DOMContentLoaded", sample);
  else sample();
}
