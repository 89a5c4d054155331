// Panels, fields and buttons.

import { h } from "../lib/dom.js";
import { percent, t } from "../lib/words.js";

export function panel(title, attributes, ...children) {
  const { tools, class: kind = "", ...rest } = attributes;
  return h(
    "section",
    { class: `panel ${kind}`, ...rest },
    h("header", {}, h("h2", {}, title), tools && h("div", { class: "tools" }, tools)),
    children,
  );
}

export function button(key, label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button", key, onclick, ...attributes }, label);
}

/** A whole number from `least` to `most`, by tapping or typing. */
export function stepper(key, label, value, [least, most], change) {
  const set = (wanted) => change(Math.min(Math.max(Math.round(wanted) || least, least), most));
  const step = (by, sign, name) =>
    h(
      "button",
      {
        type: "button",
        key: `${key}-${name}`,
        tabindex: -1,
        "aria-label": t(name, { what: label }),
        disabled: value + by < least || value + by > most,
        onclick: () => set(value + by),
      },
      sign,
    );
  return h(
    "div",
    { class: "field" },
    h("span", { "aria-hidden": true }, label),
    h(
      "div",
      { class: "stepper" },
      step(-1, "−", "fewer"),
      h("input", {
        type: "number",
        inputmode: "numeric",
        key,
        value,
        min: least,
        max: most,
        "aria-label": label,
        // By the next task a Tab has moved the focus on, so redrawing cannot swallow it.
        onchange: ({ target }) => setTimeout(set, 0, target.valueAsNumber),
      }),
      step(1, "+", "more"),
    ),
  );
}

/** One of `choices`, which are [value, label] pairs. */
export function select(key, label, value, choices, change) {
  const onchange = ({ target }) => change(choices[target.selectedIndex][0]);
  return h(
    "label",
    { class: "field" },
    h("span", {}, label),
    h(
      "select",
      { key, onchange },
      choices.map(([choice, name]) =>
        h("option", { value: String(choice), selected: choice === value }, name),
      ),
    ),
  );
}

/** As `select`, with every choice in sight. */
export function segments(key, label, value, choices, change) {
  const segment = ([choice, name]) =>
    h(
      "button",
      {
        type: "button",
        key: `${key}-${choice}`,
        "aria-pressed": choice === value,
        onclick: () => change(choice),
      },
      name,
    );
  return h("div", { class: "segments", role: "group", "aria-label": label }, choices.map(segment));
}

export function checkbox(key, label, checked, change) {
  const onchange = ({ target }) => change(target.checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", key, checked, onchange }), label);
}

/** A wide screen has room for the advice's options from the start. */
const unfolded = new Set(matchMedia("(min-width: 860px)").matches ? ["options"] : []);

/** A <details> that stays as the reader left it when it is drawn again. */
export function disclosure(key, summary, ...children) {
  const ontoggle = ({ target }) => (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h("details", { open: unfolded.has(key), ontoggle }, h("summary", { key }, summary), children);
}

export function statistic(key, label, value) {
  return h("div", { class: "statistic" }, h("dt", {}, label), h("dd", { key }, value));
}

/** A probability as a bar and as a number. */
export function meter(probability, text = percent(probability)) {
  return h(
    "span",
    { class: "meter" },
    h(
      "span",
      { class: "track", "aria-hidden": true },
      h("span", { style: { width: `${100 * probability}%` } }),
    ),
    h("span", { class: "amount" }, text),
  );
}

/** A table whose rows each start with their heading. */
export function listing(key, titles, rows) {
  return h(
    "table",
    { class: "listing", key },
    titles &&
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          titles.map((title) => h("th", { scope: "col" }, title)),
        ),
      ),
    h(
      "tbody",
      {},
      rows.map(([name, ...cells]) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, name),
          cells.map((cell) => h("td", {}, cell)),
        ),
      ),
    ),
  );
}

/** The attributes that shade a cell from pale (0) to dark (1), with text that stays readable. */
export function shade(share) {
  const STEPS = 8;
  return { "data-shade": Math.min(Math.max(Math.floor(share * STEPS), 0), STEPS - 1) };
}

const SIGNED_SHADES = ["loss-3", "loss-2", "loss-1", "even", "gain-1", "gain-2", "gain-3"];

/**
 * The same for a quantity with a sign.
 * @param {number} share From −1 to 1.
 */
export function signedShade(share) {
  return { "data-shade": SIGNED_SHADES[3 + Math.sign(share) * Math.round(3 * Math.abs(share))] };
}

export function shadeKey(low, high, isSigned = false) {
  const steps = isSigned ? SIGNED_SHADES : Array.from({ length: 8 }, (_, step) => step);
  const swatches = steps.map((step) => h("i", { "data-shade": step }));
  return h("p", { class: "shade-key" }, low, h("span", { "aria-hidden": true }, swatches), high);
}
