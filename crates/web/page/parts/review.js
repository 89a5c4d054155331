// How a trainer shows a game's result, and reviews its decisions.

import { h } from "../lib/dom.js";
import { percent, rich, t } from "../lib/words.js";
import { button, panel } from "./controls.js";
import { cup, faces } from "./dice.js";
import { statistics, takeAway } from "./figures.js";

/** A cost that would be shown as zero counts as none. */
const NEGLIGIBLE = 0.0005;

/** @typedef {{win: number, cost: number}} Judged */
/**
 * @template Decision
 * @typedef {import("../state/sitting.js").Played<Decision>} Played
 */
/**
 * How a view tells of a decision: its heading, that as plain text, why it wins what it does, and what was better.
 * @template {Judged} Decision
 * @typedef {(decision: Decision) => {heading: Content, text: string, why: Content, better: Content}} Describe
 */

/** @param {number} cost */
const points = (cost) => (100 * cost).toFixed(1);

/** @param {Played<Judged>[]} games */
export const score = (games) =>
  t("play.score", { wins: games.filter(({ won }) => won).length, games: games.length });

/**
 * @param {string} key
 * @param {string} text
 * @param {() => void} again
 */
export const result = (key, text, again) =>
  h(
    "div",
    { class: "verdict arriving", "data-move": true },
    h("p", { class: "headline", key: `${key}-result` }, text),
    button(`${key}-again`, t("play.again"), again, { kind: "primary" }),
  );

/** Says that a game was left unfinished. */
export const leftGame = () => h("p", { class: "warning", key: "left-game" }, t("play.left"));

/**
 * @template {Judged} Decision
 * @param {Decision} decision
 * @param {Describe<Decision>} describe
 */
function item(decision, describe) {
  const { heading, why, better } = describe(decision);
  const isCostly = decision.cost >= NEGLIGIBLE;
  return h(
    "li",
    { "data-cost": decision.cost },
    h("p", {}, heading),
    h("p", { class: "hint" }, t("review.wins", { chance: percent(decision.win) }), why),
    isCostly && h("p", { class: "hint" }, better),
    h(
      "span",
      { class: isCostly ? "cost costly" : "cost" },
      isCostly ? t("review.cost", { points: points(decision.cost) }) : t("review.free"),
    ),
  );
}

/**
 * @template {Judged} Decision
 * @param {Decision[]} decisions
 * @param {Describe<Decision>} describe
 * @param {string} [proviso] What else there is to know about the costs.
 */
export function reviewPanel(decisions, describe, proviso) {
  return panel(
    t("review"),
    { key: "review" },
    h("p", { class: "hint" }, decisions.length ? [t("review.means"), proviso] : t("review.none")),
    h(
      "ol",
      { class: "review" },
      decisions.map((decision) => item(decision, describe)),
    ),
  );
}

/**
 * @template {Judged} Decision
 * @param {Played<Decision>[]} games That have ended.
 * @param {Describe<Decision>} describe
 * @param {() => void} restart
 */
export function sittingPanel(games, describe, restart) {
  if (!games.length) return null;
  const all = games.flatMap(({ decisions }) => decisions);
  const total = all.reduce((sum, { cost }) => sum + cost, 0);
  const costly = all.filter(({ cost }) => cost >= NEGLIGIBLE).sort((a, b) => b.cost - a.cost);
  const worst = games.findIndex(({ decisions }) => decisions.includes(costly[0]));
  const hand = games[worst]?.hand;
  const rows = () => [
    ["sitting.game", "action", "explorer.win", "option.cost"].map((title) => t(title)),
    ...games.flatMap(({ decisions }, index) =>
      decisions.map((made) => [index + 1, describe(made).text, made.win, made.cost]),
    ),
  ];
  return panel(
    t("sitting"),
    {
      key: "sitting",
      tools: [
        takeAway("sitting", rows, { caption: t("review.means") }),
        button("new-sitting", t("sitting.new"), restart, { kind: "quiet" }),
      ],
    },
    statistics([
      ["sitting-sound", t("sitting.sound"), `${all.length - costly.length} / ${all.length}`],
      ["sitting-total", t("sitting.total"), points(total)],
      ["sitting-mean", t("sitting.mean"), points(total / games.length)],
    ]),
    games.length > 1 &&
      costly.length > 0 && [
        h("h3", {}, t("sitting.worst")),
        h(
          "p",
          { key: "worst-game" },
          rich(hand ? "sitting.worst.round" : "sitting.worst.game", {
            number: worst + 1,
            hand: hand && cup(faces(hand)),
          }),
        ),
        h("ol", { class: "review" }, item(costly[0], describe)),
      ],
  );
}
