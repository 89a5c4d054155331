// The engine's advice, put into the reader's language from its structured reasons.

import { h } from "../lib/dom.js";
import { percent, percentAtLeast, rich, t } from "../lib/words.js";
import { button } from "./controls.js";
import { RARE, action, isBid, mixed, written } from "./dice.js";
import { listing, takeAway } from "./figures.js";

const OPTIONS_SHOWN = 6;
const FIGURES = /** @type {const} */ (["mix", "probability", "challenged", "win", "cost"]);

/**
 * @param {Reason} why
 * @param {boolean} isOpening
 */
export function reason({ kind, bid, chance = 0, challenged = 0, ...counts }, isOpening) {
  const variant = counts.credit ? "_credit" : kind === "sound" && isOpening ? "_opening" : "";
  return rich(`why.${kind}${variant}`, {
    ...counts,
    bid: bid && action(bid),
    chance: percent(chance, 0),
    challenged: percent(challenged, 0),
    passes: percent(1 - challenged, 0),
  });
}

/**
 * The action that was drawn from the mix, with its reason and what it proves.
 * @param {Advice} advice
 * @param {() => void} take
 * @param {string} [caveat] Why it proves nothing, at a table where it might.
 */
export function verdict({ options, drawn, bids, model, guarantee }, take, caveat) {
  const chosen = options.find((option) => option.action === drawn) ?? options[0];
  const mix = options.filter(({ mix }) => Number(mix) >= RARE).sort((a, b) => Number(b.mix) - Number(a.mix));
  // A long mix runs off the line, so the action that was drawn comes first.
  const shares = [...new Set([chosen, ...mix])].map((option) =>
    mixed(option.action, Number(option.mix), bids.at(-1)),
  );
  return [
    h(
      "div",
      { class: "verdict arriving", key: `verdict-${model}-${drawn}`, "data-move": true },
      h(
        "div",
        {},
        h("h2", { key: "advice-model" }, t(`model.${model}`)),
        h("p", { class: "headline", key: "advised" }, action(drawn, bids.at(-1))),
      ),
      button("take-advice", t(isBid(drawn) ? "advice.take" : "advice.say"), take, { kind: "primary" }),
    ),
    h("p", { key: "reason" }, reason(chosen.why, bids.length === 0)),
    mix.length > 1 && h("p", { class: "lots", key: "advised-mix", tabindex: 0 }, t("advice.mix"), shares),
    caveat && h("p", { class: "hint", key: "caveat" }, caveat),
    guarantee &&
      h(
        "p",
        { class: guarantee.applies ? "hint" : "warning", key: "guarantee" },
        guarantee.applies
          ? t("advice.guarantee", { chance: percentAtLeast(guarantee.at_least) })
          : t("footing.off_path"),
      ),
  ];
}

/**
 * The figures of the best few actions.
 * @param {Advice} advice
 * @param {string} caption Of their export.
 */
export function comparison({ options, opponent, guarantee }, caption) {
  const figures = FIGURES.filter((name) => options.some((option) => option[name] != null));
  const titles = [t("action"), ...figures.map((name) => t(`option.${name}`))];
  const shown = options.slice(0, OPTIONS_SHOWN).map((option) => [
    action(option.action),
    ...figures.map((name) => {
      const value = option[name];
      return value == null ? "–" : name === "cost" ? value.toFixed(2) : percent(value, 0);
    }),
  ]);
  const all = () => [
    titles,
    ...options.map((option) => [written(option.action), ...figures.map((name) => option[name])]),
  ];
  return [
    guarantee?.applies &&
      h("p", { class: "hint" }, t(`footing.${guarantee.footing}`), t("advice.guarantee.means")),
    listing("options-table", titles, shown),
    opponent && h("p", { class: "hint", key: "assumption" }, t(`assumes.${opponent}`)),
    takeAway("advice", all, { caption }),
  ];
}
