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
  /** Where I skipped bids: after how many, and who was the opener until then. */
  skips: /** @type {{after: number, opener?: number}[]} */ ([]),
  /** For the draws from the mix. It also names the round. */
  seed: freshSeed(),
});

/** @typedef {ReturnType<typeof blank> & {cups: number[], standing: Standing}} Moment */
/** @typedef {{moment: Moment, loser?: number, earlier?: Past | null}} Past */

const [state, change, overwrite] = saved("table", {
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
  previous: /** @type {Past | null} */ (null),
});

// The first release had no matches, and kept the opener and palifico among the settings.
const { palifico, ...rules } = state.rules;
change({ rules, standing: { opener: state.opener, palifico: Boolean(palifico), ...state.standing } });

export { state as evening, change as set };

/** Each player's dice now. */
export const dice = () =>
  state.cups.map((full, player) => Math.min(state.standing.dice?.[player] ?? full, full));

/** Who has won the match, if anyone has. A correction may also leave only one player with dice. */
export function winner() {
  const left = dice().flatMap((count, player) => (count ? player : []));
  return state.standing.winner ?? (left.length < 2 ? (left[0] ?? 0) : null);
}

/**
 * The table of this round with my cup first, or of the next match if I am out of this one.
 * @returns {Table}
 */
export function myTable() {
  const { cups, sides, rules, standing } = state;
  if (winner() != null || !dice()[0]) return { dice: cups, sides, rules };
  return {
    dice: dice().filter(Boolean),
    sides,
    rules: standing.palifico ? { ...rules, palifico: true } : rules,
  };
}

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
  change({ bids: [...state.bids, bid] });
}

/** @param {Call} call */
export const addCall = ({ player, action }) => change({ calls: [...state.calls, { player, action }] });

/** Takes back the last thing that was said, or skipped. */
export function undo() {
  const { calls, skips, bids, standing } = state;
  const skipped = skips.at(-1);
  if (calls.length) change({ calls: calls.slice(0, -1), shown: {} });
  else if (skipped?.after !== bids.length) change({ bids: bids.slice(0, -1) });
  else change({ skips: skips.slice(0, -1), standing: { ...standing, opener: skipped.opener } });
}

/** @param {Standing} changes To what the table really has. They may change who can call. */
export const correct = (changes) =>
  change({ standing: { ...state.standing, ...changes }, calls: [], shown: {} });

/** @param {number | undefined} opener With whom the bids that I have entered end just before my turn. */
export function skip(opener) {
  change({ skips: [...state.skips, { after: state.bids.length, opener: state.standing.opener }] });
  correct({ opener });
}

/**
 * @param {number} player
 * @param {number} count
 */
export const setDice = (player, count) => correct({ dice: dice().with(player, count) });

/** @param {number} count The dice that each player begins a match with. */
export const setFullCups = (count) => change({ cups: state.cups.map(() => count) });

/**
 * @param {number} player
 * @param {number} count
 */
export function setDrinks(player, count) {
  const drinks = state.cups.map((_, other) => state.standing.drinks?.[other] ?? 0);
  correct({ drinks: drinks.with(player, count) });
}

/** @param {number} players A match that is not over goes on, and a latecomer has a full cup. */
export function setPlayers(players) {
  const opener = state.standing.opener ?? 0;
  const cups = Array.from({ length: players }, (_, player) => state.cups[player] ?? state.cups.at(-1));
  // A match that has been won cannot be shown without its winner.
  if (Number(state.standing.winner) >= players) return begin({ cups, standing: { opener: 0 } });
  change({ cups });
  correct({ opener: opener < players ? opener : 0 });
}

/**
 * @param {Partial<Moment>} changes
 * @param {number} [loser]
 */
function begin(changes, loser) {
  const { cups, standing, hand, bids, calls, shown, skips, seed } = state;
  const moment = { cups, standing, hand, bids, calls, shown, skips, seed };
  const isWorthKeeping = hand.length || bids.length || (changes.standing && standing.dice);
  // A round that was only started again does not hide the last one that ended.
  const earlier = loser == null ? (state.previous?.earlier ?? state.previous) : null;
  const previous = isWorthKeeping ? { moment, loser, earlier } : state.previous;
  const next = { ...blank(), ...changes, previous };
  if (loser == null && isWorthKeeping)
    overwrite(next, t(changes.standing ? "match.restarted" : "round.restarted"));
  else change(next);
}

/** Starts the round again, with no penalty. */
export const newRound = () => begin({});

export const newMatch = () => begin({ standing: { opener: state.standing.opener } });

/** @param {Outcome} outcome */
export function endRound({ loser, standing }) {
  // After a skip, it is not known who made which bid.
  if (!state.skips.length) learn(state.seed, told());
  begin({ standing }, loser);
}

/** Goes back to the round before this. */
export function reopen() {
  if (!state.previous) return;
  const { moment, loser, earlier } = state.previous;
  const back = { ...blank(), ...moment, previous: earlier ?? null };
  const hasInput = state.hand.length || state.bids.length;
  unlearn(moment.seed);
  if (!hasInput) return change(back);
  const wasLearnt = loser != null && !moment.skips.length;
  overwrite(back, t("round.reopened"), () => wasLearnt && learn(moment.seed, reopened));
  const reopened = told();
}
