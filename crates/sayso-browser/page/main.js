// All that Rust can ask of a document.

import { frameHops, locate } from "./address.js";
import { aim, aimThrough, boxOf, frameOrigin } from "./aim.js";
import { outlineBoxes } from "./boxes.js";
import { busyWith, nextFrame, nextFrameIfUsed } from "./busy.js";
import { calendarStep, datesShown } from "./calendar.js";
import { Stale, nodeOf } from "./dom.js";
import { aimDrop, arrangement } from "./drop.js";
import {
  caretToEnd,
  choose,
  chosenLabels,
  codeBoxes,
  controlFor,
  focus,
  hasFocus,
  insertText,
  paste,
  pick,
  readField,
  selectAll,
  whyNotChoose,
} from "./fields.js";
import { listenForPointing, setPointing, takeGesture } from "./gestures.js";
import { arm, disarm, postGuard } from "./guard.js";
import { listening } from "./listening.js";
import { mask, unmask } from "./mask.js";
import { leaveField, looksLikePicker, noteCalendars, openedCalendar } from "./pickers.js";
import { record, standAside } from "./record.js";
import { scrollPart, scrollToElement } from "./scroll.js";
import { matchSelector } from "./select.js";
import { snapshot } from "./snapshot.js";
import { readStorage, writeStorage } from "./storage.js";
import { begin, differs, listen } from "./watch.js";

/** @type {Record<string, (...args: any[]) => unknown>} */
const methods = {
  aim,
  aimDrop,
  aimThrough,
  arm,
  arrangement,
  begin() {
    disarm();
    begin();
  },
  boxOf,
  busyWith,
  calendarStep,
  caretToEnd,
  choose,
  chosenLabels,
  codeBoxes,
  controlFor,
  datesShown,
  differs,
  disarm,
  focus,
  frameHops,
  frameOrigin,
  hasFocus,
  insertText,
  leaveField,
  listening,
  locate,
  looksLikePicker,
  mask,
  matchSelector,
  nextFrame,
  nextFrameIfUsed,
  noteCalendars,
  openedCalendar,
  outlineBoxes,
  paste,
  pick,
  readField,
  readStorage,
  scrollPart,
  scrollToElement,
  selectAll,
  record,
  setPointing,
  snapshot,
  standAside,
  takeGesture,
  title: () => document.title,
  unmask,
  whyNotChoose,
  writeStorage,
  /** Saves the round trips between calls. @param {[string, ...unknown[]][]} calls */
  async inTurn(...calls) {
    const answers = [];
    for (const [method, ...args] of calls) answers.push((await methods[method](...args)) ?? null);
    return answers;
  },
};

/**
 * Answers in JSON, which crosses the protocol much faster than objects do.
 * @param {string} method
 * @param {unknown[]} args
 */
async function call(method, args) {
  try {
    return JSON.stringify({ value: (await methods[method](...args)) ?? null });
  } catch (error) {
    if (error instanceof Stale) return JSON.stringify("stale");
    throw error;
  }
}

Object.assign(globalThis, { sayso: { call, nodeOf } });
postGuard();
listenForPointing();
listen();
