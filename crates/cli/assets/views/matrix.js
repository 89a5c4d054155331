// Any zero-sum game, pasted from a spreadsheet.

import { Refusal, limits, newest, notices } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { figure, percent, t } from "../lib/words.js";
import { button, checkbox, disclosure, listing, meter, panel, select, statistic } from "../parts/controls.js";

/** The settings that settle an ambiguous table. The library's messages name them by their flags. */
const LAYOUT = {
  header: [true, false],
  row_labels: [true, false],
  long: [true, false],
  summaries: [true, false],
  comments: [true, false],
  pairs: [true, false],
  decimal: ["point", "comma"],
  delimiter: ["tab", "comma", "semicolon", "pipe", "space", "aligned"],
};
/** A longer strategy lists only what it plays. */
const LISTED_IN_FULL = 20;
/** A longer fraction would not fit beside its bar. */
const SHORT_FRACTION = 13;
/** A bound that was rounded might no longer hold. */
const ALL_DIGITS = 17;

const state = recall("matrix", { text: "", exact: false, layout: {} });
const ask = newest();
const notice = notices();
const result = h("div", { class: "column", "aria-live": "polite" });
const text = h(
  "textarea",
  {
    key: "payoffs",
    rows: 9,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: t("matrix.example.text"),
  },
  state.text,
);

export function matrix() {
  text.addEventListener("paste", () => setTimeout(solve));
  text.addEventListener(
    "keydown",
    (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && solve(),
  );
  const setting = ([name, choices]) =>
    select(
      `layout-${name}`,
      t(`layout.${name}`),
      state.layout[name] ?? null,
      [null, ...choices].map((choice) => [choice, t(`layout.is.${choice}`)]),
      (choice) => solve({ layout: { ...state.layout, [name]: choice } }),
    );
  const example = () => {
    text.value = text.placeholder;
    solve();
  };
  solve();
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      { class: "column" },
      h(
        "section",
        { class: "panel" },
        h("label", { class: "field" }, h("span", {}, t("matrix.payoffs")), text),
        h(
          "div",
          { class: "row" },
          button("matrix-solve", t("solve"), () => solve(), { class: "button primary" }),
          button("example", t("matrix.example"), example),
          checkbox("exact", t("matrix.exact"), state.exact, (exact) => solve({ exact })),
        ),
        disclosure(
          "layout",
          t("layout"),
          h("div", { class: "fields wide" }, Object.entries(LAYOUT).map(setting)),
        ),
      ),
      notice.element,
    ),
    result,
  );
}

function solve(changes = {}) {
  remember("matrix", Object.assign(state, changes, { text: text.value }));
  notice.during(async () => {
    ask.abort();
    if (!state.text.trim()) return fill(result, h("p", { class: "empty" }, t("matrix.empty")));
    const cancel = () => (ask.abort(), fill(result));
    fill(result, h("p", { class: "empty" }, t("solving"), " ", button("matrix-cancel", t("cancel"), cancel)));
    try {
      // The server would refuse it too, but a browser that is cut off mid-upload hides the reason.
      if (new Blob([JSON.stringify(state)]).size > limits.matrix_bytes)
        throw new Refusal({ code: "too_large" });
      draw(await ask("matrix/solve", state));
    } catch (error) {
      if (error instanceof Refusal) fill(result);
      throw error;
    }
  });
}

/**
 * What was taken for payoffs, for labels, and for neither.
 * @param {{shape: number[], row_labels?: string[], column_labels?: string[], skipped?: {kind: string, text: string}[]}} answer
 * @returns {HTMLElement}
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

function draw(answer) {
  const label = (side, index) =>
    h("bdi", {}, answer[`${side}_labels`]?.[index] || t(`matrix.${side}.number`, { number: index + 1 }));
  const strategy = (side, player) => {
    const all = answer[side].map((probability, index) => ({ probability, index }));
    const shown = all.length > LISTED_IN_FULL ? all.filter(({ probability }) => probability > 0) : all;
    const row = ({ probability, index }) => {
      const fraction = answer[`exact_${side}`]?.[index];
      return [
        label(side, index),
        meter(probability, fraction?.length <= SHORT_FRACTION ? fraction : percent(probability, 2)),
      ];
    };
    return panel(
      answer.players?.[player] || t(`matrix.${side}`),
      {},
      listing(`${side}-strategy`, null, shown.map(row)),
      shown.length < all.length &&
        h("p", { class: "hint" }, t("matrix.unplayed", { count: all.length - shown.length })),
    );
  };
  const heading = (side, scope, index) =>
    h("th", { scope }, label(side, index), h("small", {}, percent(answer[side][index])));
  const payoff = (row) => (payoff, column) =>
    h("td", { class: answer.row[row] > 0 && answer.column[column] > 0 ? "played" : null }, figure(payoff));
  fill(
    result,
    panel(
      t("matrix.value"),
      { class: "felt" },
      answer.title && h("p", {}, answer.title),
      h("p", { class: "headline", key: "matrix-value" }, figure(answer.value, 10)),
      h(
        "dl",
        { class: "statistics" },
        answer.exact && statistic("matrix-exact", t("matrix.exactly"), answer.exact),
        statistic("matrix-lower", t("matrix.lower"), figure(answer.lower, ALL_DIGITS)),
        statistic("matrix-upper", t("matrix.upper"), figure(answer.upper, ALL_DIGITS)),
      ),
      reading(answer),
      !answer.tight && h("p", { class: "warning" }, t("matrix.loose")),
      answer.notes?.map((note) => h("p", { class: "warning", lang: "en" }, note)),
    ),
    h("div", { class: "columns even" }, strategy("row", 0), strategy("column", 1)),
    answer.payoffs &&
      panel(
        t("matrix.read"),
        {},
        h(
          "div",
          { class: "scroll", tabindex: 0 },
          h(
            "table",
            { class: "payoffs" },
            h(
              "tr",
              {},
              h("td", {}),
              answer.column.map((_, column) => heading("column", "col", column)),
            ),
            answer.payoffs.map((payoffs, row) =>
              h("tr", {}, heading("row", "row", row), payoffs.map(payoff(row))),
            ),
          ),
        ),
      ),
  );
  result.firstChild.scrollIntoView({ block: "nearest" });
}
