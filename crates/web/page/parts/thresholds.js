// A card of thresholds in the reader's language: its sentences, its table, and how a turn is read on it.

import { h, present } from "../lib/dom.js";
import { anyOf, percentAtLeast, rich, t } from "../lib/words.js";
import { button, panel } from "./controls.js";
import { action } from "./dice.js";
import { listing, takeAway } from "./figures.js";
import { tableName } from "./rules.js";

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

/**
 * @param {ThresholdTerms} terms
 * @param {(bid: string) => Content} show
 */
function opening({ fixed_bid, plain_fixed_bid, opening, counts_fall, has_zhai, wilds_can_end }, show) {
  const when = anyOf(
    [has_zhai && t("card.when.zhai"), wilds_can_end && t("card.when.ended")].filter((text) => text !== false),
  );
  return [
    fixed_bid
      ? rich("card.open.fixed", { bid: show(fixed_bid) })
      : t("card.open.roll", { cell: inWords(opening) }),
    plain_fixed_bid
      ? rich("card.open.plain", { when, bid: show(plain_fixed_bid) })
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

/**
 * How to play the card, a step at a time.
 * @param {ThresholdCard} card
 * @param {(bid: string) => Content} show
 * @returns {Content[][]}
 */
function steps({ terms, rows }, show) {
  const isUsed = (/** @type {string} */ move) =>
    rows.some(({ good, poor }) => good[move] || poor[move]) || (!terms.fixed_bid && terms.opening[move]);
  return [
    opening(terms, show),
    need(terms),
    [t(terms.has_zhai ? "card.best.zhai" : "card.best", { need: terms.good_need })],
    [t("card.look.up")],
    [
      t("card.means.best"),
      isUsed("theirs") && t("card.means.theirs"),
      isUsed("any") &&
        t(terms.wild_face ? "card.means.any.wilds" : "card.means.any", { face: Number(terms.wild_face) }),
      terms.has_zhai && t("card.means.zhai"),
      t("card.means.else"),
    ],
  ];
}

/**
 * @param {ThresholdCard} card
 * @param {() => void} practise
 */
export function cardPanel(card, practise) {
  const { game, rows, least_wins } = card;
  const name = tableName({ ...game, dice: game.cups });
  const titles = [t("card.stage"), t("card.needs"), t("card.good"), t("card.poor")];
  /** @type {<Shown>(show: (cell: ThresholdCell) => Shown) => (string | Shown)[][]} */
  const lines = (show) =>
    rows.map(({ later, need, or_less, good, poor }) => [
      t(later ? "card.later" : "card.first"),
      or_less ? t("card.or.less", { need }) : String(need),
      show(good),
      show(poor),
    ]);
  const [first, second] = (least_wins ?? []).map(percentAtLeast);
  const caption =
    name +
    steps(card, String)
      .map((step) => present(step).join("").trim())
      .join(t("space"));
  return panel(
    t("card"),
    {
      key: "threshold-card",
      tools: [
        button("practise", [t("card.practise"), " ↓"], practise, { kind: "quiet narrow-only" }),
        takeAway("thresholds", () => [titles, ...lines(inWords)], { caption }),
      ],
    },
    h("p", { class: "hint" }, name),
    h(
      "ol",
      { class: "log" },
      steps(card, action).map((step) => h("li", {}, step)),
    ),
    listing(
      "threshold-rows",
      titles,
      lines((cell) => rolls(cell).map((roll) => h("div", {}, roll))),
    ),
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
