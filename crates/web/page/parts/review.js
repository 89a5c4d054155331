// What the two trainers share: a sitting that the page keeps, and the review of its decisions.

import { h } from "../lib/dom.js";
import { freshSeed, saved } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { button, panel } from "./controls.js";
import { statistics, takeAway } from "./figures.js";

/** A cost that would be shown as zero counts as none. */
const NEGLIGIBLE = 0.0005;

/** @typedef {{win: number, cost: number}} Judged */
/**
 * @template {Judged} Decision
 * @typedef {{won: boolean, decisions: Decision[]}} Played
 */
/**
 * How a view tells of a decision: its heading, that as plain text, why it wins what it does, and what was better.
 * @template {Judged} Decision
 * @typedef {(decision: Decision) => {heading: Content, text: string, why: Content, better: Content}} Describe
 */

/** @param {number} cost */
const points = (cost) => (100 * cost).toFixed(1);

/**
 * The engine keeps nothing: it is sent the seed and all my moves, and plays the game again. So no
 * move is made twice, and a game outlives a reload or a restart.
 * @template Move
 * @template {Judged} Decision
 * @param {string} name
 */
export function sitting(name) {
  const deal = () => ({
    seed: freshSeed(),
    moves: /** @type {Move[]} */ ([]),
    against: "",
    ended: /** @type {Played<Decision> | null} */ (null),
  });
  const [state, change] = saved(name, { ...deal(), past: /** @type {Played<Decision>[]} */ ([]) });
  change({});
  /** @returns {typeof state} */
  const following = () => ({ ...deal(), seed: state.seed + 1, past: state.past.concat(state.ended ?? []) });
  /** @param {string} against A game that was begun against another opponent is left for the next. */
  const current = (against) =>
    (state.moves.length || state.ended) && state.against !== against ? following() : state;
  return {
    current,
    /** @type {(against: string, moves: Move[]) => void} */
    play: (against, moves) => change({ ...current(against), against, moves }),
    /** @type {(against: string, seed: number, ended: Played<Decision>) => void} */
    end(against, seed, ended) {
      if (seed === current(against).seed) change({ ...current(against), against, ended });
    },
    next: () => change(following()),
    restart: () => change({ ...deal(), past: [] }),
  };
}

/** @param {Played<Judged>[]} games */
export const score = (games) =>
  t("play.score", { wins: games.filter(({ won }) => won).length, games: games.length });

/**
 * @param {string} key
 * @param {boolean} won
 * @param {() => void} again
 */
export const result = (key, won, again) =>
  h(
    "div",
    { class: "verdict" },
    h("p", { class: "headline", key: `${key}-result` }, t(won ? "play.won" : "play.lost")),
    button(`${key}-again`, t("play.again"), again, { kind: "primary" }),
  );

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
 */
export function reviewPanel(decisions, describe) {
  return panel(
    t("review"),
    { key: "review" },
    h("p", { class: "hint" }, t(decisions.length ? "review.means" : "review.none")),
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
      tools: [takeAway("sitting", rows), button("new-sitting", t("sitting.new"), restart, { kind: "quiet" })],
    },
    statistics([
      ["sitting-sound", t("sitting.sound"), `${all.length - costly.length} / ${all.length}`],
      ["sitting-total", t("sitting.total"), points(total)],
      ["sitting-mean", t("sitting.mean"), points(total / games.length)],
    ]),
    games.length > 1 &&
      costly.length > 0 && [
        h("h3", {}, t("sitting.worst")),
        h("ol", { class: "review" }, item(costly[0], describe)),
      ],
  );
}
