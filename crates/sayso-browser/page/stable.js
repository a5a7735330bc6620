// Which of an element's attributes will be the same in the next run.

import { TEST_IDS } from "./dom.js";

const FRAMEWORK_PREFIX =
  /^(css|sc|jss|jsx|svelte|ng|emotion|radix|headlessui|react-aria|ember|ext-gen|yui|_)[-_:]|[:«»]|__\w{5}$/i;
const GENERATED_NAME = /^[:«_]r_?\w+[:»_]|^(mui|rc|react-aria|radix|mat)[-_].*\d/i;
const STATE_CLASS =
  /active|focus|hover|open|selected|checked|disabled|visible|show|hidden|loading|valid|dirty|touched|error/i;

/** Counters and hashes have digits, or letters in no pronounceable order. @param {string} word */
export function looksGenerated(word) {
  const parts = word.split(/[^a-zA-Z]+/);
  const scrambled = parts.some(
    (part) => /[b-df-hj-np-tv-xz]{6}/i.test(part) || (/([A-Z][a-z]?){3}[A-Z]/.test(part) && /[a-z]/.test(part)),
  );
  return /\d/.test(word) || FRAMEWORK_PREFIX.test(word) || scrambled;
}

/** Authors number their own names (`address2`, `items[0]`), but not with long numbers. @param {string} text */
export const holdsSerial = (text) => /\d{3}|[\da-f]{8}(?<=\d.*)/i.test(text);

/** The attributes that identify an element, best first. @param {Element} element @returns {[string, string][]} */
export function identifiers(element) {
  /** @type {[string, (value: string) => boolean][]} */
  const tests = [
    ["id", looksGenerated],
    ["name", (value) => holdsSerial(value) || GENERATED_NAME.test(value)],
  ];
  for (const name of TEST_IDS) tests.unshift([name, (value) => holdsSerial(value) || /[-_]\d+$/.test(value)]);
  return tests.flatMap(([name, unstable]) => {
    const value = element.getAttribute(name);
    return value && !unstable(value) ? [[name, value]] : [];
  });
}

/** The attributes that describe it to people. @param {Element} element @returns {[string, string][]} */
export function descriptions(element) {
  const names = ["aria-label", "placeholder", "title", "alt"];
  if (element.matches("input:is([type=submit], [type=button], [type=reset])")) names.unshift("value");
  return names.flatMap((name) => {
    const value = element.getAttribute(name);
    return value?.trim() && value.length <= 80 ? [[name, value]] : [];
  });
}

/** A stable class, or one of a grid, such as `col-2`. @param {string} name */
export const isLasting = (name) => isStable(name.replace(/-\d\d?$/, ""));

/** @param {string} name */
const isStable = (name) => /^[\w-]{3,}$/.test(name) && !looksGenerated(name) && !STATE_CLASS.test(name);

/** @param {Element} element */
export const stableClasses = (element) => [...element.classList].filter(isStable);

/** @param {string[]} avoid @returns {(text: string) => boolean} */
export function allowing(avoid) {
  const spellings = avoid
    .filter((text) => text.trim())
    .flatMap((text) => [text, new URLSearchParams({ "": text }).toString().slice(1)]);
  const banned = spellings.flatMap((text) => [text, text.replaceAll("+", "%20")]).map((text) => text.toLowerCase());
  return (text) => !banned.some((word) => text.toLowerCase().includes(word));
}
