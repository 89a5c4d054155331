// Errors and remarks, in the page's language, and in one place that is always on the screen.

import { Refusal } from "./api.js";
import { h, redraw } from "./dom.js";
import { unsaved } from "./saved.js";
import { has, language, t } from "./words.js";

const REMARK_MILLISECONDS = 7000;

/**
 * The refusals that the view being drawn has met.
 * @type {Refusal[]}
 */
let complaints = [];
/** @type {{text: string, isFault: boolean} | undefined} */
let remark;
const dismissed = new WeakSet();

/** @param {Refusal} refusal To be shown for as long as each drawing names it. */
export function complain(refusal) {
  complaints.push(refusal);
}

/** @param {string} text To be shown for a while. */
export function say(text, isFault = false) {
  const said = (remark = { text, isFault });
  setTimeout(() => dismiss(said), REMARK_MILLISECONDS);
  redraw();
}

/** @param {Promise<unknown>} work That a tap has started. If it is refused, the page says why. */
export function reporting(work) {
  work.catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    say(explain(error.report), true);
  });
}

/** @param {object} notice */
function dismiss(notice) {
  dismissed.add(notice);
  redraw();
}

/**
 * The engine's own messages are the most exact, but are in English, and name no control.
 * @param {Fault} report
 */
function explain(report) {
  const { code, kind, problem, line, message } = report;
  const key = [`problem.${problem}`, `error.${kind}`, `error.${code}`, "error.other"].find(has) ?? "";
  const isGeneral = ["error.bad_input", "error.too_large", "error.other"].includes(key);
  const cause =
    language === "en" && message && (problem || isGeneral)
      ? `${message[0].toUpperCase()}${message.slice(1)}.`
      : (line ? t("error.line", { line }) : "") + t(key, { ...report });
  return kind === "ambiguous" || kind === "unplayed" ? cause + t("error.settle") : cause;
}

/** Takes the complaints, so it is drawn after the view. */
export function notices() {
  /** @type {[object, string][]} */
  const all = complaints.map((refusal) => [refusal, explain(refusal.report)]);
  complaints = [];
  if (remark) all.push([remark, remark.text]);
  if (unsaved.size) all.push([unsaved, t("error.unsaved")]);
  const open = all.filter(([notice]) => !dismissed.has(notice));
  return [...new Set(open.map(([, text]) => text))].map((text) => {
    const close = () => open.forEach(([notice, same]) => same === text && dismiss(notice));
    return h(
      "div",
      { class: text === remark?.text && !remark.isFault ? "notice remark" : "notice" },
      h("p", {}, text),
      h("button", { type: "button", key: "dismiss", "aria-label": t("close"), onclick: close }, "×"),
    );
  });
}
