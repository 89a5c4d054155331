// Panels, fields and buttons.

import { h, redraw } from "../lib/dom.js";
import { say } from "../lib/notices.js";
import { t } from "../lib/words.js";

/**
 * @param {Content} title
 * @param {Attributes} attributes `tools` stand beside the title.
 * @param {...Content} children
 */
export function panel(title, attributes, ...children) {
  const { tools, class: kind = "", ...rest } = attributes;
  return h(
    "section",
    { class: `panel ${kind}`, ...rest },
    h("header", {}, h("h2", {}, title), tools && h("div", { class: "tools" }, tools)),
    children,
  );
}

/**
 * @param {string} key
 * @param {Content} label
 * @param {() => unknown} onTap
 * @param {Attributes} [attributes] `kind` is `primary` or `quiet`.
 */
export function button(key, label, onTap, { kind = "", ...attributes } = {}) {
  return h(
    "button",
    { type: "button", class: `button ${kind}`, key, onclick: () => void onTap(), ...attributes },
    label,
  );
}

/** @param {Content} text What stands where an answer would. */
export const placeholder = (text) => h("p", { class: "empty" }, text);

/**
 * A whole number from `least` to `most`, by tapping or typing.
 * @param {string} key
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => void} change
 */
export function stepper(key, label, value, [least, most], change) {
  /** @param {number} number */
  const fits = (number) => Number.isInteger(number) && least <= number && number <= most;
  /** @param {InputOf} event */
  const oninput = ({ target }) => void (fits(target.valueAsNumber) && change(target.valueAsNumber));
  /** @param {InputOf} event */
  function onchange({ target }) {
    if (fits(target.valueAsNumber)) return;
    const nearest = Math.min(Math.max(Math.round(target.valueAsNumber), least), most);
    const taken = Number.isNaN(nearest) ? value : nearest;
    target.valueAsNumber = taken;
    say(t("out.of.range", { what: label, least, most, taken }));
    change(taken);
  }
  /** @type {(by: number, sign: string, name: string) => Shape} */
  const step = (by, sign, name) =>
    button(`${key}-${name}`, sign, () => change(value + by), {
      class: null,
      tabindex: -1,
      "data-repeats": true,
      "aria-label": t(name, { what: label }),
      disabled: !fits(value + by),
    });
  return h(
    "div",
    { class: "field", key: `${key}-field` },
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
        oninput,
        onchange,
      }),
      step(1, "+", "more"),
    ),
  );
}

/**
 * @template Value
 * @param {string} key
 * @param {string} label
 * @param {Value} value
 * @param {[Value, string][]} choices Each with its name.
 * @param {(value: Value) => void} change
 */
export function bareSelect(key, label, value, choices, change) {
  /** @param {{target: HTMLSelectElement}} event */
  const onchange = ({ target }) => (change(choices[target.selectedIndex][0]), redraw());
  const options = choices.map(([choice, name]) => h("option", { value: String(choice) }, name));
  return h("select", { key, value: String(value), "aria-label": label, onchange }, options);
}

/**
 * The same, under its label.
 * @type {typeof bareSelect}
 */
export const select = (key, label, ...rest) =>
  h("label", { class: "field", key: `${key}-field` }, h("span", {}, label), bareSelect(key, label, ...rest));

/**
 * The same, with every choice in sight.
 * @type {typeof bareSelect}
 */
export function segments(key, label, value, choices, change) {
  const buttons = choices.map(([choice, name]) =>
    button(`${key}-${choice}`, name, () => change(choice), { class: null, "aria-pressed": choice === value }),
  );
  return h("div", { class: "segments", role: "group", "aria-label": label }, buttons);
}

/**
 * Choices whose names are messages.
 * @template Value
 * @param {string} prefix
 * @param {Value[]} values
 * @returns {[Value, string][]}
 */
export const named = (prefix, values) => values.map((value) => [value, t(`${prefix}.${value}`)]);

/**
 * @param {string} key
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} change
 */
export function checkbox(key, label, checked, change) {
  /** @param {InputOf} event */
  const onchange = ({ target }) => change(target.checked);
  return h("label", { class: "check" }, h("input", { type: "checkbox", key, checked, onchange }), label);
}

/** A wide screen has room for the advice's options from the start. */
const unfolded = new Set(matchMedia("(min-width: 860px)").matches ? ["options"] : []);

/**
 * A <details> that stays as the reader left it.
 * @param {string} key
 * @param {Content} summary
 * @param {...Content} children
 */
export function disclosure(key, summary, ...children) {
  /** @param {{target: HTMLDetailsElement}} event */
  const ontoggle = ({ target }) => void (target.open ? unfolded.add(key) : unfolded.delete(key));
  return h(
    "details",
    { key: `${key}-details`, open: unfolded.has(key), ontoggle },
    h("summary", { key }, summary),
    children,
  );
}
