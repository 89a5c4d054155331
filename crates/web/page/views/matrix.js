// Any zero-sum game, pasted from a spreadsheet.

import { call } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { saved } from "../lib/saved.js";
import { t } from "../lib/words.js";
import { button, checkbox, disclosure, named, placeholder, select } from "../parts/controls.js";
import { solution } from "./matrix-solution.js";

/**
 * The settings that settle an ambiguous table.
 * @type {Record<string, (string | boolean | null)[]>}
 */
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
/** The columns in the box are as wide as the widest cell within this many characters. */
const MEASURED = 20_000;

const [state, change, overwrite] = saved("matrix", {
  text: "",
  exact: false,
  analyse: false,
  layout: /** @type {Record<string, string | boolean | null>} */ ({}),
});

/** @type {(input: typeof state | null) => Asked<MatrixSolution>} */
const ask = query((input, signal) => call("matrix/solve", input, signal));

/** A table that is being typed is not solved at each key. */
let isSubmitted = true;

/** @param {boolean} now */
function submit(now) {
  isSubmitted = now;
  redraw();
}

/**
 * A layout belongs to one table, so it ends with a paste, or a change to the first line.
 * @param {string} text
 * @param {boolean} isPasted
 */
function enter(text, isPasted) {
  const isSameTable = !isPasted && text.split("\n", 1)[0] === state.text.split("\n", 1)[0];
  change({ text, layout: isSameTable ? state.layout : {} });
  submit(isPasted);
}

function showExample() {
  const example = { text: t("matrix.example.text"), layout: {} };
  if (state.text.trim() && state.text !== example.text) overwrite(example, t("matrix.replaced"));
  else if (state.text !== example.text) change(example);
  submit(true);
}

export function matrix() {
  const { text, exact, analyse, layout } = state;
  const isAsked = isSubmitted && text.trim() !== "";
  const { answer, refusal, again } = ask(isAsked ? { text, exact, analyse, layout } : null);
  const solveNow = () => (again(), submit(true));
  /** @param {Partial<typeof state>} changes */
  function solveWith(changes) {
    change(changes);
    submit(true);
  }
  const settings = Object.entries(LAYOUT).map(([name, choices]) =>
    select(
      `layout-${name}`,
      t(`layout.${name}`),
      layout[name] ?? null,
      named("layout.is", [null, ...choices]),
      (choice) => solveWith({ layout: { ...layout, [name]: choice } }),
    ),
  );
  const unplayed = h("input", {
    key: "layout-unplayed",
    type: "text",
    value: layout.unplayed ?? "",
    placeholder: "50%",
    onchange: (/** @type {InputOf} */ { target }) =>
      solveWith({ layout: { ...layout, unplayed: target.value.trim() || null } }),
  });
  settings.push(h("label", { class: "field" }, h("span", {}, t("layout.unplayed")), unplayed));
  const inForce = Object.entries(layout).filter(([, choice]) => choice != null);
  const form = h(
    "section",
    { class: "panel" },
    h("label", { class: "field" }, h("span", {}, t("matrix.payoffs")), box(solveNow)),
    h(
      "div",
      { class: "row" },
      button("matrix-solve", t("solve"), solveNow, { kind: "primary" }),
      button("example", t("matrix.example"), showExample),
      checkbox("exact", t("matrix.exact"), exact, (exact) => solveWith({ exact })),
      checkbox("analyse", t("matrix.analyse"), analyse, (analyse) => solveWith({ analyse })),
    ),
    inForce.map(([name, choice]) =>
      h(
        "p",
        { class: "warning", key: `set-${name}` },
        t("layout.set", {
          setting: t(`layout.${name}`),
          choice: name in LAYOUT ? t(`layout.is.${choice}`) : String(choice),
        }),
      ),
    ),
    disclosure("layout", t("layout"), h("div", { class: "fields wide" }, settings)),
  );
  const waiting = isAsked
    ? placeholder(
        refusal
          ? t("matrix.refused")
          : [t("solving"), " ", button("matrix-cancel", t("cancel"), () => submit(false))],
      )
    : placeholder(t(text.trim() ? "matrix.unsolved" : "matrix.empty"));
  return h(
    "div",
    { class: "columns" },
    h("div", { class: "column" }, form),
    h("div", { class: "column", "aria-live": "polite" }, answer ? solution(answer) : waiting),
  );
}

/** @param {() => void} solveNow */
function box(solveNow) {
  const example = t("matrix.example.text");
  // A cell that passed its tab stop would push the rest of its line under the wrong labels.
  const cells = (state.text.slice(0, MEASURED) || example).match(/[^\t\n]*\t/g) ?? [];
  const widest = Math.max(0, ...cells.map((cell) => cell.length + (cell.match(/\P{ASCII}/gu)?.length ?? 0)));
  return h("textarea", {
    key: "payoffs",
    rows: 9,
    spellcheck: "false",
    autocapitalize: "off",
    placeholder: example,
    value: state.text,
    style: { "tab-size": widest + 1 },
    oninput: (/** @type {InputEvent & InputOf} */ { target, inputType }) =>
      enter(target.value, /^insertFrom(Paste|Drop)/.test(inputType)),
    onkeydown: (/** @type {KeyboardEvent} */ { key, ctrlKey, metaKey }) =>
      void (key === "Enter" && (ctrlKey || metaKey) && solveNow()),
  });
}
