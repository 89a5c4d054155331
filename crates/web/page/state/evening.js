// What has been entered at the table, and every change that can be made to it. Players are numbered
// from me, in the order of play. The rules are the engine's business.

import { freshSeed, saved } from "../lib/saved.js";
import { t } from "../lib/words.js";
import { learn, unlearn } from "./friends.js";

/** A round, before anything is entered. */
const blank = () => ({
  hand: /** @type {number[]} */ ([]),
  bids: /** @type {string[]} */ ([]),
  calls: /** @type {Call[]} */ ([]),
  /** The others' cups, by player, where they were shown. */
  shown: /** @type {Record<number, number[]>} */ ({}),
  /** For the draws from the mix. It also names the round. */
  seed: freshSeed(),
});

/** @typedef {ReturnType<typeof blank> & {cups: number[], standing: Standing}} Moment */

const [state, change] = saved("table", {
  /** The dice that each player began the match with. */
  cups: [5, 5],
  names: /** @type {string[]} */ ([]),
  sides: 6,
  rules: /** @type {Rules} */ ({}),
  model: "auto",
  risk: "even",
  /** Of the first round. */
  opener: 1,
  standing: /** @type {Standing} */ ({}),
  ...blank(),
  /** The round before this, and who lost it. */
  previous: /** @type {{moment: Moment, loser?: number} | null} */ (null),
});

// The first release had no matches, and kept the opener and palifico among the settings.
const { palifico, ...rules } = state.rules;
change({ rules, standing: { opener: state.opener, palifico: Boolean(palifico), ...state.standing } });

export { state as evening, change as set };

/** Each player's dice now. */
export const dice = () => state.standing.dice ?? state.cups;

/** @param {number} player */
export function nameOf(player) {
  if (player === 0) return t("me");
  return (
    state.names[player]?.trim() || t(state.cups.length === 2 ? "opponent" : "player", { number: player + 1 })
  );
}

/**
 * What has been entered of a player's cup, and still fits it.
 * @param {number} player
 */
export const cupOf = (player) =>
  (player ? (state.shown[player] ?? []) : state.hand)
    .filter((face) => face <= state.sides)
    .slice(0, dice()[player]);

/**
 * @param {number} player
 * @param {number[]} faces
 */
export const setCup = (player, faces) =>
  change(player ? { shown: { ...state.shown, [player]: faces } } : { hand: faces });

/**
 * The table between rounds, as the engine takes it.
 * @returns {Told}
 */
export const seating = () => ({
  table: { dice: state.cups, sides: state.sides, rules: state.rules },
  standing: state.standing,
});

/**
 * The same with this round so far.
 * @returns {Told}
 */
export function told() {
  const hands = dice().map((count, player) =>
    count && cupOf(player).length === count ? cupOf(player).join() : null,
  );
  const names = state.cups.map((_, player) => (player ? (state.names[player] ?? "") : ""));
  return { ...seating(), bids: state.bids.join(" "), calls: state.calls, hands, names };
}

/** @param {string} bid */
export function addBid(bid) {
  // On a slow connection the grid has yet to strike it out.
  if (bid !== state.bids.at(-1) && !state.calls.length) change({ bids: [...state.bids, bid] });
}

/** @param {Call} call */
export const addCall = ({ player, action }) => change({ calls: [...state.calls, { player, action }] });

/** Takes back the last thing that was said. */
export const undo = () =>
  change(state.calls.length ? { calls: state.calls.slice(0, -1) } : { bids: state.bids.slice(0, -1) });

/** @param {Standing} changes To what the table really has. They may change who can call. */
export const correct = (changes) => change({ standing: { ...state.standing, ...changes }, calls: [] });

/**
 * @param {number} player
 * @param {number} count
 */
export function setDice(player, count) {
  const isUnderWay = Boolean(state.standing.dice);
  change({ cups: state.cups.with(player, isUnderWay ? Math.max(count, state.cups[player]) : count) });
  if (isUnderWay) correct({ dice: dice().with(player, count), winner: null });
}

/**
 * @param {Partial<Moment>} changes
 * @param {number} [loser]
 */
function begin(changes, loser) {
  const { cups, standing, hand, bids, calls, shown, seed } = state;
  const isWorthKeeping = hand.length || bids.length || (changes.standing && standing.dice);
  const previous = isWorthKeeping
    ? { moment: { cups, standing, hand, bids, calls, shown, seed }, loser }
    : state.previous;
  change({ ...blank(), ...changes, previous });
}

/** Starts the round again, with no penalty. */
export const newRound = () => begin({});

/** @param {number} players */
export function newMatch(players = state.cups.length) {
  const cups = Array.from({ length: players }, (_, player) => state.cups[player] ?? state.cups.at(-1));
  const opener = state.standing.opener ?? 0;
  begin({ cups, standing: { opener: opener < players ? opener : 0 } });
}

/** @param {Outcome} outcome */
export function endRound({ loser, standing }) {
  learn(state.seed, told());
  begin({ standing }, loser);
}

/** Goes back to the round before this. */
export function reopen() {
  if (!state.previous) return;
  unlearn(state.previous.moment.seed);
  change({ ...state.previous.moment, previous: null });
}
