// Why a request was refused, in the page's language.

import { has, language, t } from "./words.js";

export class Refusal extends Error {
  /** @param {Fault} report */
  constructor(report) {
    super(report.message);
    this.report = report;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const isRefusal = (error, code) => error instanceof Refusal && error.report.code === code;

/** @param {unknown} error Whether the same request may yet succeed. */
export const isPassing = (error) => ["unreachable", "busy", "storage"].some((code) => isRefusal(error, code));

/** @param {string} message One of the engine's own, which are in English. */
export const sentence = (message) => `${message[0].toUpperCase()}${message.slice(1)}.`;

/** @param {Fault["text"]} text The user's own, if there is any. */
export const quoted = (text) =>
  [text ?? []]
    .flat()
    .filter((part) => part !== "")
    .map((part) => t("quoted", { text: part }))
    .join(t("between"));

/** @param {Fault} report */
function place({ line, cell, entry }) {
  if (entry) return t("error.entry", { row: entry[0], column: entry[1] });
  return line ? t(cell ? "error.cell" : "error.line", { line, cell }) : "";
}

/** @param {Refusal} refusal */
export function explain({ report }) {
  const { code, kind, problem, limit, side, text, message } = report;
  const keys = [`problem.${problem}`, limit ? "error.limit" : "", `error.${kind}`, `error.${code}`];
  const key = keys.find(has) ?? "error.other";
  const slots = {
    .../** @type {object} */ (report),
    quoted: quoted(text),
    what: limit && t(`limit.${limit}`),
    side: side && t(`side.${side}`),
  };
  // The engine's own words serve where the page has no exact ones in English.
  const isGeneral = problem || key === "error.bad_input" || key === "error.other";
  const cause = language === "en" && message && isGeneral ? sentence(message) : place(report) + t(key, slots);
  return kind === "ambiguous" || kind === "unplayed" ? cause + t("error.settle") : cause;
}
