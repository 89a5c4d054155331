// A matrix game's value and strategies, and how its table was read.

import { h, revealOnce } from "../lib/dom.js";
import { quoted, sentence } from "../lib/refusals.js";
import { figure, language, percent, t, withMinus } from "../lib/words.js";
import { panel } from "../parts/controls.js";
import { grid, listing, meter, scrolling, statistics, takeAway } from "../parts/figures.js";
import { analysis } from "./matrix-analysis.js";

/** A longer strategy lists only what it plays. */
const LISTED_IN_FULL = 20;
/** A longer fraction would not fit beside its bar, so it goes under it. */
const SHORT_FRACTION = 11;
/** A payoff of so many digits is shown as it was typed. */
const TYPED_DIGITS = 15;
/** A bound that was rounded might no longer hold. */
const ALL_DIGITS = 17;

/** @typedef {"row" | "column"} Side */

/** @type {(answer: MatrixSolution, side: Side, index: number) => string} */
const label = (answer, side, index) =>
  answer[`${side}_labels`]?.[index] || t(`matrix.${side}.number`, { number: index + 1 });

/** @param {MatrixSolution} answer */
export function solution(answer) {
  return [
    asRead(answer),
    panel(
      t("matrix.value"),
      { class: "felt" },
      h("p", { class: "headline", key: "matrix-value" }, figure(answer.value, 10)),
      answer.exact && statistics([["matrix-exact", t("matrix.exactly"), answer.exact]]),
      statistics([
        ["matrix-lower", t("matrix.lower"), figure(answer.lower, ALL_DIGITS)],
        ["matrix-upper", t("matrix.upper"), figure(answer.upper, ALL_DIGITS)],
      ]),
      !answer.tight && h("p", { class: "warning" }, t("matrix.loose")),
      answer.remarks.map(({ kind, text, message }) =>
        h(
          "p",
          { class: "warning" },
          language === "en" ? sentence(message) : t(`note.${kind}`, { text, quoted: quoted(text) }),
        ),
      ),
    ),
    h("div", { class: "columns even" }, strategy(answer, "row"), strategy(answer, "column")),
    answer.analysis && analysis(answer.analysis, (side, index) => label(answer, side, index)),
  ];
}

/**
 * What was taken for payoffs, for labels, and for neither.
 * @param {MatrixSolution} answer
 */
function reading({ shape: [rows, columns], row_labels, column_labels, skipped = [] }) {
  const labels = row_labels ? (column_labels ? "both" : "rows") : column_labels ? "columns" : "none";
  const more = skipped.length - LISTED_IN_FULL;
  return h(
    "div",
    { key: "matrix-reading" },
    h("p", {}, t(`matrix.read.${labels}`, { rows, columns })),
    skipped
      .slice(0, LISTED_IN_FULL)
      .map(({ kind, text }) => h("p", {}, t(`matrix.skipped.${kind}`), " ", h("bdi", {}, text))),
    more > 0 && h("p", {}, t("matrix.skipped.more", { count: more })),
  );
}

/**
 * @param {MatrixSolution} answer
 * @param {Side} side
 */
function strategy(answer, side) {
  const all = answer[side].map((probability, index) => ({
    probability,
    name: label(answer, side, index),
    fraction: answer[`exact_${side}`]?.[index],
  }));
  const shown = all.length > LISTED_IN_FULL ? all.filter(({ probability }) => probability > 0) : all;
  const rows = shown.map(({ probability, name, fraction }) => [
    h("bdi", {}, name),
    fraction && fraction.length <= SHORT_FRACTION
      ? meter(probability, fraction)
      : [meter(probability, percent(probability, 2)), fraction && h("span", { class: "fraction" }, fraction)],
  ]);
  const player = answer.players?.[side === "row" ? 0 : 1] || t(`matrix.${side}`);
  const sheet = () => [
    [player, t("option.mix")],
    ...all.map(({ name, probability, fraction }) => [name, fraction ? { fraction } : probability]),
  ];
  return panel(
    h("bdi", {}, player),
    {
      tools: takeAway(`${side}-strategy`, sheet, {
        caption: t("matrix.caption", { player, value: Number(answer.value.toPrecision(10)) }),
      }),
    },
    listing(`${side}-strategy`, null, rows),
    shown.length < all.length &&
      h("p", { class: "hint" }, t("matrix.unplayed", { count: all.length - shown.length })),
  );
}

/**
 * The table as it was read. It comes first, since no rule can tell every misreading.
 * @param {MatrixSolution} answer
 */
function asRead(answer) {
  const numbers = answer.payoffs ?? [];
  /** @type {(side: Side, index: number) => Content} */
  const heading = (side, index) => [
    h("bdi", {}, label(answer, side, index)),
    h("small", {}, percent(answer[side][index])),
  ];
  const cells = numbers.map((payoffs, row) =>
    payoffs.map((payoff, column) => {
      const fraction = answer.exact_payoffs?.[row][column];
      return fraction?.includes("/") ? { fraction } : payoff;
    }),
  );
  const rows = cells.map((payoffs, row) => [
    heading("row", row),
    ...payoffs.map((payoff, column) =>
      h(
        "span",
        { class: answer.row[row] > 0 && answer.column[column] > 0 ? "played" : null },
        typeof payoff === "number" ? figure(payoff, TYPED_DIGITS) : withMinus(payoff.fraction),
      ),
    ),
  ]);
  // A CSV has the decimals alone, so that it reads back as the same table.
  /** @param {string} format */
  const sheet = (format) => [
    ["", ...answer.column.map((_, column) => label(answer, "column", column))],
    ...(format === "csv" ? numbers : cells).map((payoffs, row) => [label(answer, "row", row), ...payoffs]),
  ];
  const titles = ["", ...answer.column.map((_, column) => heading("column", column))];
  return panel(
    t("matrix.read"),
    {
      tools:
        answer.payoffs &&
        takeAway("payoffs", sheet, { caption: answer.title || t("matrix.payoffs.caption"), isTyped: true }),
      drawn: revealOnce(answer),
    },
    answer.title && h("p", {}, h("bdi", {}, answer.title)),
    reading(answer),
    answer.payoffs
      ? scrolling(grid({ class: "payoffs", key: "as-read" }, titles, rows))
      : h("p", { class: "hint" }, t("matrix.too.large")),
  );
}
