// What has been said at the table, and the grid in which the next bid is tapped.

import { h, redraw } from "../lib/dom.js";
import { isPassing } from "../lib/refusals.js";
import { go } from "../lib/route.js";
import { percent, t } from "../lib/words.js";
import { bareSelect, button } from "../parts/controls.js";
import { bidGrid, countedIn, history, keypad, lostWild, openCup, parts, zhaiSwitch } from "../parts/dice.js";
import { shade } from "../parts/figures.js";
import {
  addBid,
  addCall,
  correct,
  cupOf,
  dice,
  evening,
  nameOf,
  setCup,
  told,
  undo,
} from "../state/evening.js";

/** Before the opening, the grid starts at the bids that are less sure than this. */
const SURE = 0.97;

/**
 * The side of the 斋 switch that was chosen, and after which bids.
 * @type {{isZhai: boolean, bids: string} | undefined}
 */
let flipped;

/**
 * The round as it stood when the bidding was ended, until its answer says which calls may end it.
 * @type {string | undefined}
 */
let ended;

/** @param {Turn | undefined} turn */
function endBidding(turn) {
  ended = turn ? undefined : JSON.stringify(told());
  if (turn?.calls.length === 1) addCall(turn.calls[0]);
  else if (turn) go(["table", "call"]);
}

/**
 * @param {Asked<Turn>} asked
 * @param {Turn | undefined} seated
 * @param {string | undefined} advised
 */
export function bidsPanel(asked, seated, advised) {
  const { answer, latest } = asked;
  if (ended !== JSON.stringify(told())) ended = undefined;
  else if (answer) endBidding(answer);
  const { bids, calls, standing } = evening;
  const players = seated?.players ?? [];
  // Until this turn's board comes, that of the turn before takes taps, so a slow answer loses none.
  const isOfRound = bids.length > 0 && String(latest?.game.cups) === String(seated?.game.cups);
  const shown = answer ?? (isOfRound ? latest : seated);
  const isFlipped = flipped?.bids === String(bids);
  const isZhai = isFlipped ? Boolean(flipped?.isZhai) : Boolean(bids.at(-1)?.endsWith("z"));
  /** @param {boolean} isZhai */
  function flip(isZhai) {
    flipped = { isZhai, bids: String(bids) };
    redraw();
  }
  // Up to a skip, it is not known who made which bid.
  const skipped = evening.skips.at(-1)?.after ?? 0;
  /** @type {[string, string][]} */
  const said = bids.map((bid, turn) => [
    turn < skipped || !seated ? "?" : nameOf(players[turn % players.length]),
    bid,
  ]);
  for (const { player, action } of calls) said.push([nameOf(player), action]);
  /** @type {[number, string][]} */
  const openers = players
    .toSorted((a, b) => a - b)
    .map((player) => [player, t(player ? "opens" : "i.open", { name: nameOf(player) })]);
  // A cup that the rules refuse must stay, to be corrected.
  const isOver = Boolean(answer?.outcomes.length || Object.keys(evening.shown).length);
  return h(
    "section",
    { class: "panel bidding", "aria-label": t("bids") },
    lostWild(shown),
    h(
      "div",
      { class: "bar" },
      bids.length
        ? history(said)
        : bareSelect("opener", t("opener"), players[0] ?? standing.opener, openers, (opener) =>
            correct({ opener }),
          ),
      seated?.board.some(({ bid }) => bid.endsWith("z")) && zhaiSwitch("zhai", isZhai, flip),
      button("undo", t("undo"), undo, { disabled: !bids.length && !evening.skips.length }),
      button("end-bidding", t(calls.length ? "table.answer" : "call.challenge"), () => endBidding(answer), {
        disabled: !bids.length || isOver,
        "data-move": true,
      }),
    ),
    isOver
      ? shownCups(players, answer)
      : seated &&
          shown &&
          squares(asked, onSide(shown.board, isZhai), advised, topRow(seated, shown, isZhai, isFlipped)),
  );
}

/**
 * The squares on one side of the 斋 switch. A bid that exists only as 斋 is on both.
 * @param {Square[]} board
 * @param {boolean} isZhai
 */
function onSide(board, isZhai) {
  const known = new Set(board.map(({ bid }) => bid));
  return board.filter(({ bid }) => (bid.endsWith("z") ? isZhai || !known.has(bid.slice(0, -1)) : !isZhai));
}

/**
 * The count whose row belongs at the top of the grid, and the tap that has made it so. The grid scrolls only
 * when that changes, so no answer moves it.
 * @param {Turn} seated
 * @param {Turn} shown
 * @param {boolean} isZhai
 * @param {boolean} isFlipped
 */
function topRow(seated, shown, isZhai, isFlipped) {
  const { bids, seed, sides } = evening;
  const cause = [seed, bids, isZhai, isFlipped].join(" ");
  /** @param {Square} square */
  const isTopFace = ({ bid }) => parts(bid).face === sides && parts(bid).zhai === isZhai;
  /** @type {(board: Square[], isWanted: (square: Square) => boolean) => number} */
  const first = (board, isWanted) => parts(board.filter(isTopFace).find(isWanted)?.bid ?? "1x1").count;
  const last = bids.at(-1);
  if (last && !isFlipped) return { cause, count: parts(last).count };
  if (last) return { cause, count: first(shown.board, ({ legal }) => legal) };
  return { cause, count: first(seated.board, ({ legal, probability }) => legal && probability < SURE) };
}

/**
 * @param {Asked<Turn>} asked
 * @param {Square[]} board
 * @param {string | undefined} advised
 * @param {ReturnType<typeof topRow>} top
 */
function squares({ answer, refusal }, board, advised, top) {
  const last = evening.bids.at(-1);
  const isShut = evening.calls.length > 0 || (refusal && !isPassing(refusal));
  /** @param {Square} square */
  function dress({ bid, probability, legal }) {
    const isOpen = legal && bid !== last && !isShut;
    return {
      "aria-disabled": !isOpen,
      onclick: () => void (isOpen && addBid(bid)),
      text: percent(probability, 0),
      label:
        t("true.chance", { chance: percent(probability, 0) }) +
        (bid === advised ? t("between") + t("advised") : ""),
      class: bid === advised ? "advised" : bid === last ? "standing" : null,
      ...shade(probability),
    };
  }
  /** @param {HTMLElement} box */
  function drawn(box) {
    const rows = /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("tbody tr"));
    if (box.dataset.cause === top.cause || !rows[top.count - 1]) return;
    box.dataset.cause = top.cause;
    box.scrollTop = rows[top.count - 1].offsetTop - rows[0].offsetTop;
  }
  return h(
    "div",
    { class: "scroll", key: "board", "aria-busy": !answer, drawn },
    bidGrid("bid", board, dress),
  );
}

/**
 * A cup that was seen tells more of a friend's habits.
 * @param {number[]} players
 * @param {Turn | undefined} turn
 */
function shownCups(players, turn) {
  const known = players.filter((player) => player && evening.names[player]?.trim());
  const cups = known.map((player) => {
    const held = cupOf(player);
    const change = (/** @type {number[]} */ faces) => setCup(player, faces);
    return [
      h(
        "div",
        { class: "verdict" },
        h("bdi", {}, nameOf(player)),
        openCup(
          `shown-${player}`,
          held,
          dice()[player],
          change,
          turn && countedIn(turn, turn.matches[player]),
        ),
      ),
      held.length < dice()[player] && keypad(`show-${player}`, held, evening.sides, change),
    ];
  });
  return h(
    "div",
    { class: "scroll stack shown" },
    h("p", { class: "hint" }, t(known.length ? "table.cups" : "table.no.names")),
    cups,
  );
}
