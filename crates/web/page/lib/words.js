// The reader's language, and numbers as they are shown.

import { saved } from "./saved.js";

const LANGUAGES = ["en", "zh-Hans", "zh-Hant"];

/** The first of the browser's languages that the page speaks. Taiwan and Hong Kong imply Hant. */
function browsersLanguage() {
  // A system with no locale may give `C`, which is no language tag.
  const tag = navigator.languages.find((tag) => /^(en|zh|yue)(-|$)/i.test(tag)) ?? "en";
  const { language, script } = new Intl.Locale(tag).maximize();
  return language === "en" ? "en" : script === "Hant" ? "zh-Hant" : "zh-Hans";
}

const [{ chosen }, change] = saved("language", { chosen: "" });
export const language = LANGUAGES.includes(chosen) ? chosen : browsersLanguage();

/** @type {Record<string, string>} */
let messages = {};

export async function loadWords() {
  messages = await (await fetch(`locales/${language}.json`)).json();
}

/** @param {string} chosen */
export function chooseLanguage(chosen) {
  change({ chosen });
  location.reload();
}

/** @param {string} key */
export const has = (key) => Object.hasOwn(messages, key);

/**
 * A message as a list of pieces, so that its `{slots}` can hold elements.
 * @param {string} key
 * @param {Record<string, Content>} [slots]
 * @returns {Content[]}
 */
export function rich(key, slots = {}) {
  if (!has(key)) console.error(`no message for ${key}`);
  const pieces = (messages[key] ?? key).split(/\{(\w+)\}/);
  return pieces.map((piece, index) => (index % 2 ? slots[piece] : piece));
}

/** @type {(key: string, slots?: Record<string, string | number | undefined>) => string} */
export const t = (key, slots) => rich(key, slots).join("");

/** @param {string[]} choices */
export const anyOf = (choices) => new Intl.ListFormat(language, { type: "disjunction" }).format(choices);

/**
 * Only certainty is shown as 0% or 100%.
 * @param {number} probability
 */
export function percent(probability, decimals = 1) {
  const step = 10 ** -decimals;
  const ROUNDING = 1e-10;
  const share = Math.min(Math.max(100 * probability, 0), 100);
  if (share > ROUNDING && share < step / 2) return `<${step.toFixed(decimals)}%`;
  if (share < 100 - ROUNDING && share >= 100 - step / 2) return `>${(100 - step).toFixed(decimals)}%`;
  return `${share.toFixed(decimals)}%`;
}

/** @param {number} bound A chance that is proved. It is rounded down, so that it still holds. */
export const percentAtLeast = (bound) => percent(Math.floor(1000 * bound) / 1000);

/**
 * A number to `digits` significant digits, without trailing zeros.
 * @param {number} number
 */
export const figure = (number, digits = 6) => withMinus(String(Number(number.toPrecision(digits))));

/** @param {string} number Its leading hyphen becomes a minus sign. */
export const withMinus = (number) => number.replace(/^-/, "−");
