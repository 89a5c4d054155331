// Errors and remarks, in one place that is always on the screen.

import { h, redraw } from "./dom.js";
import { Refusal, explain, isPassing } from "./refusals.js";
import { undoable, unsaved } from "./saved.js";
import { t } from "./words.js";

const REMARK_MILLISECONDS = 7000;

/** @typedef {{source: object, text: string, isFault: boolean, undo?: () => void}} Notice */

/**
 * The refusals that the view being drawn has met.
 * @type {Notice[]}
 */
let complaints = [];
/** @type {Notice | undefined} */
let remark;
const dismissed = new WeakSet();

/**
 * @param {Refusal} refusal
 * @param {boolean} isRetried Whether the page makes the request again by itself, if it may yet succeed.
 */
const worded = (refusal, isRetried) =>
  explain(refusal) + (isPassing(refusal) ? t(isRetried ? "error.retrying" : "error.try.again") : "");

/** @type {(refusal: Refusal, isRetried: boolean) => void} It is shown for as long as each drawing names it. */
export function complain(refusal, isRetried) {
  complaints.push({ source: refusal, text: worded(refusal, isRetried), isFault: true });
}

/** @param {string} text To be shown for a while. */
export function say(text, isFault = false) {
  const source = {};
  remark = { source, text, isFault };
  setTimeout(() => dismiss(source), REMARK_MILLISECONDS);
  redraw();
}

/** @param {Promise<unknown>} work That a tap has started. If it is refused, the page says why. */
export function reporting(work) {
  work.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    say(worded(error, false), true);
  });
}

/** @param {object} source */
function dismiss(source) {
  dismissed.add(source);
  redraw();
}

/** Takes the complaints, so it is drawn after the view. */
export function notices() {
  const all = complaints.concat(remark ?? []);
  complaints = [];
  if (unsaved.size) all.push({ source: unsaved, text: t("error.unsaved"), isFault: true });
  if (undoable) all.push({ ...undoable, source: undoable, isFault: false });
  const open = all.filter(({ source }) => !dismissed.has(source));
  return [...new Map(open.map((notice) => [notice.text, notice])).values()].map(({ text, isFault, undo }) => {
    const close = () => open.forEach((notice) => notice.text === text && dismiss(notice.source));
    return h(
      "div",
      { class: isFault ? "notice" : "notice remark" },
      h("p", {}, text),
      undo && h("button", { type: "button", class: "button", key: "undo-change", onclick: undo }, t("undo")),
      h(
        "button",
        { type: "button", class: "close", key: "dismiss", "aria-label": t("close"), onclick: close },
        "×",
      ),
    );
  });
}
