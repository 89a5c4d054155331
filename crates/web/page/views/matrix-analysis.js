// What holds of all of a matrix game's optima.

import { h } from "../lib/dom.js";
import { figure, percent, t } from "../lib/words.js";
import { panel } from "../parts/controls.js";
import { grid, scrolling } from "../parts/figures.js";

/** A larger game has no table of how the value moves. */
const MOST_RATES = 20;

/** @typedef {(side: "row" | "column", index: number) => string} Labels */

/**
 * @param {MatrixAnalysis} found
 * @param {Labels} label
 */
export function analysis(found, label) {
  const isSmall = Math.max(found.row_range.length, found.column_range.length) <= MOST_RATES;
  return [optima(found, "row", label), optima(found, "column", label), isSmall && rates(found, label)];
}

/**
 * @param {MatrixAnalysis} found
 * @param {"row" | "column"} side
 * @param {Labels} label
 */
function optima(found, side, label) {
  /** @param {Dominance} dominance */
  function dominated({ strict, by, probabilities }) {
    const parts = by.map((other, place) => [
      place > 0 && " + ",
      by.length > 1 && `${percent(probabilities[place])} `,
      h("bdi", {}, label(side, other)),
    ]);
    return [t(strict ? "analysis.strictly" : "analysis.weakly"), " ", parts];
  }
  const rows = found[`${side}_range`].map(([least, most], index) => {
    const dominance = found[`${side}_dominated`][index];
    return [
      h("bdi", {}, label(side, index)),
      least === most ? percent(least, 2) : `${percent(least, 2)} – ${percent(most, 2)}`,
      figure(found[`${side}_payoffs`][index], 6),
      dominance && dominated(dominance),
    ];
  });
  const titles = ["", t("analysis.range"), t("analysis.payoff"), t("analysis.dominated")];
  return panel(
    t(`analysis.${side}`),
    {},
    h("p", { key: `${side}-unique` }, t(found[`${side}_unique`] ? "analysis.unique" : "analysis.several")),
    scrolling(grid({ class: "payoffs", key: `${side}-optima` }, titles, rows)),
  );
}

/**
 * @param {MatrixAnalysis} found
 * @param {Labels} label
 */
function rates({ value_rises, value_falls, column_range }, label) {
  const rows = value_rises.map((rises, row) => [
    h("bdi", {}, label("row", row)),
    ...rises.map((rise, column) => {
      const fall = value_falls[row][column];
      return rise === fall ? figure(rise, 4) : `↑ ${figure(rise, 4)} ↓ ${figure(fall, 4)}`;
    }),
  ]);
  const titles = ["", ...column_range.map((_, column) => h("bdi", {}, label("column", column)))];
  return panel(
    t("analysis.rates"),
    {},
    h("p", { class: "hint" }, t("analysis.rates.hint")),
    scrolling(grid({ class: "payoffs", key: "value-rates" }, titles, rows)),
  );
}
