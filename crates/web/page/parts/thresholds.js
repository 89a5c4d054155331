// A card of thresholds in the reader's language: its sentences, its table, and how a turn is read on it.

import { h } from "../lib/dom.js";
import { anyOf, percent, rich, t } from "../lib/words.js";
import { panel } from "./controls.js";
import { action } from "./dice.js";
import { listing, takeAway } from "./figures.js";
import { rulesName } from "./rules.js";

const MOVES = ["challenge", "any", "theirs", "best"];

/**
 * Each move of a cell, after the rolls of a spare die that call for it.
 * @param {ThresholdCell} cell
 */
function rolls(cell) {
  let rolled = 0;
  return MOVES.filter((move) => cell[move]).map((move) => {
    const [from, to, name] = [rolled + 1, (rolled += cell[move]), t(`card.move.${move}`)];
    return cell[move] === 6
      ? name
      : t("card.roll", { rolls: from === to ? from : `${from}–${to}`, move: name });
  });
}

/** @param {ThresholdCell} cell */
const inWords = (cell) => rolls(cell).join(t("between"));

/** @param {ThresholdTerms} terms */
function opening({ fixed_bid, plain_fixed_bid, opening, counts_fall, has_zhai, wilds_can_end }) {
  const when = anyOf(
    [has_zhai && t("card.when.zhai"), wilds_can_end && t("card.when.ended")].filter((text) => text !== false),
  );
  return [
    fixed_bid
      ? rich("card.open.fixed", { bid: action(fixed_bid) })
      : t("card.open.roll", { cell: inWords(opening) }),
    plain_fixed_bid
      ? rich("card.open.plain", { when, bid: action(plain_fixed_bid) })
      : fixed_bid && when && t("card.open.no.plain", { when }),
    (fixed_bid || plain_fixed_bid) && [t("card.open.free"), counts_fall && t("card.open.falls")],
  ];
}

/** @param {ThresholdTerms} terms */
function need({
  wild_face,
  has_bids_on_wilds,
  has_zhai,
  wilds_can_end,
  has_baozi,
  has_void_straights,
  shift,
}) {
  const shifted = [
    has_zhai ? t("card.shift.zhai") : has_bids_on_wilds && t("card.shift.wilds", { face: Number(wild_face) }),
    wilds_can_end && t("card.shift.ended"),
  ].filter((text) => text !== false);
  return [
    t(wild_face ? "card.need.wilds" : "card.need"),
    has_baozi && t("card.need.baozi"),
    has_void_straights && t("card.need.straights"),
    shift > 0 && shifted.length > 0 && t("card.shift", { shift, bids: anyOf(shifted) }),
  ];
}

/** @param {ThresholdCard} card */
export function cardPanel({ game, terms, rows, least_wins }) {
  const name = t("card.table", {
    cups: game.cups.join(", "),
    sides: game.sides,
    rules: rulesName(game.rules),
  });
  const titles = [t("card.stage"), t("card.needs"), t("card.good"), t("card.poor")];
  /** @type {<Shown>(show: (cell: ThresholdCell) => Shown) => (string | Shown)[][]} */
  const lines = (show) =>
    rows.map(({ later, need, or_less, good, poor }) => [
      t(later ? "card.later" : "card.first"),
      or_less ? `≤${need}` : String(need),
      show(good),
      show(poor),
    ]);
  const [first, second] = (least_wins ?? []).map((chance) => percent(Math.floor(1000 * chance) / 1000));
  const steps = [
    opening(terms),
    need(terms),
    t(terms.has_zhai ? "card.best.zhai" : "card.best", { need: terms.good_need }),
    t("card.look.up"),
  ];
  const moves = [
    t("card.means.best"),
    t("card.means.theirs"),
    terms.wild_face ? t("card.means.any.wilds", { face: terms.wild_face }) : t("card.means.any"),
    terms.has_zhai && t("card.means.zhai"),
    t("card.means.else"),
  ];
  return panel(
    t("card"),
    {
      key: "threshold-card",
      tools: takeAway("thresholds", () => [titles, ...lines(inWords)], { caption: name }),
    },
    h("p", { class: "hint" }, name),
    h(
      "ol",
      { class: "log" },
      steps.map((step) => h("li", {}, step)),
    ),
    listing(
      "threshold-rows",
      titles,
      lines((cell) => rolls(cell).map((roll) => h("div", {}, roll))),
    ),
    h("p", { class: "hint" }, moves),
    h(
      "p",
      { class: "hint", key: "card-proof" },
      least_wins ? t("card.proved", { first, second }) : t("card.unproved"),
    ),
  );
}

/** @param {ThresholdLookup} lookup */
export function reading({ kind, bid, last, need, best, best_need, is_poor, is_later, cell }) {
  return rich(`card.read.${kind}`, {
    bid: bid && action(bid),
    last: last && action(last),
    best: best && action(best, last),
    need,
    best_need,
    quality: t(is_poor ? "card.is.poor" : "card.is.good"),
    stage: t(is_later ? "card.at.later" : "card.at.first"),
    cell: cell && inWords(cell),
  });
}
