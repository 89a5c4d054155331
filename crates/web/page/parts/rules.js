// House rules: a preset, and the switches behind it. The engine supplies the presets.

import { limits, presets } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { checkbox, disclosure, named, select, stepper } from "./controls.js";

/**
 * The settings of each switch that is neither a number nor simply on or off.
 * @type {Record<string, string[]>}
 */
const CHOICES = {
  raise: ["count-or-face", "strict", "face-or-count"],
  ones: ["lowest", "highest", "halved", "barred"],
  wild: ["ones", "highest", "none"],
  wilds_end: ["never", "opening", "any-bid"],
  zhai: ["off", "same", "one-less", "half-plus-one"],
  fei: ["double", "plus-two", "double-plus-one"],
  straight: ["ordinary", "nothing", "reroll"],
  ones_return: ["double-plus-one", "double"],
  palifico_change: ["never", "one-die"],
  calza_barred: ["palifico", "two-players", "both"],
  penalty: ["lose-die", "shed-die", "drink"],
  next_opener: ["loser", "winner"],
  palifico_due: ["perudo", "always", "never"],
};
const STAKES = [2, 4, 8, 16, 32, 64];

/** These make a preset what it is. */
const BIDDING = [
  "raise",
  "ones",
  "wild",
  "wilds_end",
  "zhai",
  "fei",
  "straight",
  "ones_return",
  "palifico_change",
  "open_on_ones",
  "baozi",
  "minimum_opening",
];

/**
 * A switch that is left out has its usual setting.
 * @param {Rules} rules
 */
const whole = (rules) => ({ ...presets[0].rules, ...rules });

/** @param {Rules} rules */
const presetOf = (rules) =>
  presets.find((preset) => BIDDING.every((name) => preset.rules[name] === whole(rules)[name]))?.name ??
  "house";

/** @param {Rules} rules */
export const rulesName = (rules) =>
  t(`preset.${presetOf(rules)}`) + (rules.palifico ? ` · ${t("palifico")}` : "");

/** @param {Table} table With my cup first. */
export const tableName = ({ dice, sides, rules }) =>
  t("table.name", { cups: dice.join(" + "), sides, rules: rulesName(rules) });

/** @typedef {(key: string, rules: Rules, change: (rules: Rules) => void) => Content} Editor */

/**
 * @param {string[]} names
 * @returns {Editor}
 */
const switches = (names) => (key, rules, change) => {
  const controls = names.map((name) => {
    const [id, label, value] = [`${key}-${name}`, t(`rule.${name}`), whole(rules)[name]];
    const set = (/** @type {Rules[string]} */ value) => change({ ...rules, [name]: value });
    if (typeof value === "boolean") return checkbox(id, label, value, set);
    if (typeof value === "string") return select(id, label, value, named(`rule.${name}`, CHOICES[name]), set);
    if (name === "drink_limit") return stepper(id, label, value, [1, limits.drinks], set);
    return select(
      id,
      label,
      value,
      STAKES.map((stake) => [stake, String(stake)]),
      set,
    );
  });
  return h("div", { class: "fields wide" }, controls);
};

/**
 * The rules of the bidding. A preset leaves those of calls and matches as they are.
 * @type {Editor}
 */
export function biddingRules(key, rules, change) {
  const current = presetOf(rules);
  const names = presets.map(({ name }) => name).concat(current === "house" ? ["house"] : []);
  /** @param {string} chosen */
  function choose(chosen) {
    const preset = presets.find(({ name }) => name === chosen)?.rules ?? whole(rules);
    change({ ...rules, ...Object.fromEntries(BIDDING.map((name) => [name, preset[name]])) });
  }
  return [
    select(`${key}-preset`, t("rules"), current, named("preset", names), choose),
    disclosure(`${key}-switches`, t("rules.switches"), switches(BIDDING)(key, rules, change)),
  ];
}

/**
 * The rules of calls and matches, without those that the others make idle.
 * @type {Editor}
 */
export function matchRules(key, rules, change) {
  const { penalty, calza, pi } = rules;
  const names = [
    "penalty",
    penalty === "drink" && "drink_limit",
    "next_opener",
    "palifico_due",
    "out_of_turn",
    "calza",
    calza && "calza_barred",
    calza && "calza_in_turn",
    "pi",
    pi && "pi_cap",
  ];
  return switches(names.filter((name) => typeof name === "string"))(key, rules, change);
}
