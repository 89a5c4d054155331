// The games that a trainer has played, and the one under way.

import { freshSeed, saved } from "../lib/saved.js";
import { t } from "../lib/words.js";

/**
 * @template Decision
 * @typedef {{won: boolean, decisions: Decision[], hand?: string}} Played
 */

/**
 * The engine keeps nothing: it is sent the seed and all my moves, and plays the game again. So no
 * move is made twice, and a game outlives a reload or a restart.
 * @template Move, Decision
 * @param {string} name
 */
export function sitting(name) {
  const deal = () => ({
    seed: freshSeed(),
    moves: /** @type {Move[]} */ ([]),
    against: "",
    ended: /** @type {Played<Decision> | null} */ (null),
  });
  const [state, change, overwrite] = saved(name, { ...deal(), past: /** @type {Played<Decision>[]} */ ([]) });
  change({});
  /** @returns {typeof state} */
  const following = () => ({ ...deal(), seed: state.seed + 1, past: state.past.concat(state.ended ?? []) });
  /** @param {string} against A game that I began against another opponent is left for the next. */
  const current = (against) =>
    state.against === against ? state : state.moves.length ? following() : { ...state, ended: null };
  return {
    current,
    /** @param {string} against Whether a game against another opponent has just been left unfinished. */
    hasLeft: (against) => state.against !== against && state.moves.length > 0 && !state.ended,
    /** @type {(against: string, moves: Move[]) => void} */
    play: (against, moves) => change({ ...current(against), against, moves }),
    /** @type {(against: string, seed: number, ended: Played<Decision>) => void} */
    end(against, seed, ended) {
      const now = current(against);
      if (seed === now.seed && !now.ended) change({ ...now, against, ended });
    },
    next: () => change(following()),
    restart: () => overwrite({ ...deal(), past: [] }, t("sitting.cleared")),
  };
}

/**
 * The games that count. One that ended before my first move does not.
 * @template Decision
 * @param {Played<Decision>[]} past
 * @param {Played<Decision> | null | undefined} played
 */
export const scored = (past, played) => past.concat(played ?? []).filter(({ decisions }) => decisions.length);
