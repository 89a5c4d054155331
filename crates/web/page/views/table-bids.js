// What has been said at the table, and the grid in which the next bid is tapped.

import { h, redraw } from "../lib/dom.js";
import { go } from "../lib/route.js";
import { percent, t } from "../lib/words.js";
import { bareSelect, button } from "../parts/controls.js";
import { bidGrid, history, isBid, keypad, openCup, parts } from "../parts/dice.js";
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
 */
export function bidsPanel({ answer, latest }, seated) {
  if (ended !== JSON.stringify(told())) ended = undefined;
  else if (answer) endBidding(answer);
  const { bids, calls, standing } = evening;
  const players = seated?.players ?? [];
  // The grid of the turn before takes taps until this one's comes, so a slow answer loses none.
  const board = seated && latest && String(latest.game.cups) === String(seated.game.cups) ? latest.board : [];
  const advised = answer?.advice && isBid(answer.advice.drawn) ? answer.advice.drawn : undefined;
  const isZhai =
    flipped?.bids === String(bids) ? flipped.isZhai : Boolean((advised ?? bids.at(-1))?.endsWith("z"));
  function flip() {
    flipped = { isZhai: !isZhai, bids: String(bids) };
    redraw();
  }
  /** @type {[string, string][]} */
  const said = bids.map((bid, turn) => [players.length ? nameOf(players[turn % players.length]) : "", bid]);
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
    h(
      "div",
      { class: "bar" },
      bids.length
        ? history(said)
        : bareSelect("opener", t("opener"), players[0] ?? standing.opener, openers, (opener) =>
            correct({ opener }),
          ),
      board.some(({ bid }) => bid.endsWith("z")) &&
        button("zhai", t("zhai"), flip, { "aria-pressed": isZhai, "aria-label": t("zhai.on") }),
      button("undo", t("undo"), undo, { disabled: !bids.length && !evening.skips.length }),
      button("end-bidding", t(calls.length ? "table.answer" : "call.challenge"), () => endBidding(answer), {
        disabled: !bids.length || isOver,
      }),
    ),
    isOver ? shownCups(players) : squares(board, isZhai, advised, Boolean(answer)),
  );
}

/**
 * @param {Square[]} board
 * @param {boolean} isZhai
 * @param {string | undefined} advised
 * @param {boolean} isFresh Whether the board is this turn's. If not, its figures soon fade.
 */
function squares(board, isZhai, advised, isFresh) {
  const last = evening.bids.at(-1);
  const known = new Set(board.map(({ bid }) => bid));
  // A bid that exists only as 斋 is on both sides of the switch.
  const side = board.filter(({ bid }) =>
    bid.endsWith("z") ? isZhai || !known.has(bid.slice(0, -1)) : !isZhai,
  );
  /** @param {Square} square */
  const dress = ({ bid, probability, legal }) => ({
    "aria-disabled": !legal || evening.calls.length > 0,
    // What the last turn had struck out may be legal now.
    onclick: () => void ((legal || !isFresh) && addBid(bid)),
    text: percent(probability, 0),
    label:
      t("true.chance", { chance: percent(probability, 0) }) + (bid === advised ? `, ${t("advised")}` : ""),
    class: bid === advised ? "advised" : bid === last ? "standing" : null,
    ...shade(probability),
  });
  const doubtful = side.filter(
    ({ bid, probability }) => parts(bid).face === evening.sides && probability < SURE,
  );
  const from = advised ?? last ?? doubtful[0]?.bid;
  /** @param {HTMLElement} box */
  function drawn(box) {
    const turn = [evening.seed, evening.bids, from].join();
    if (!isFresh || !from || box.dataset.turn === turn) return;
    box.dataset.turn = turn;
    const rows = box.querySelectorAll("tbody tr");
    // The last bid's row is at the top, unless that would hide the advice.
    const [top, wanted] = [last ?? from, from].map(
      (bid) => /** @type {HTMLElement | undefined} */ (rows[parts(bid).count - 1]),
    );
    if (!top || !wanted) return;
    const header = /** @type {HTMLElement} */ (rows[0]).offsetTop;
    const shown = Math.min(top.offsetTop - header - (last ? 0 : top.offsetHeight), wanted.offsetTop - header);
    box.scrollTop = Math.max(shown, wanted.offsetTop + wanted.offsetHeight + 4 - box.clientHeight);
  }
  return h(
    "div",
    { class: "scroll", key: "board", "aria-busy": !isFresh, drawn },
    bidGrid("bid", side, dress),
  );
}

/**
 * A cup that was seen tells more of a friend's habits.
 * @param {number[]} players
 */
function shownCups(players) {
  const known = players.filter((player) => player && evening.names[player]?.trim());
  const cups = known.map((player) => {
    const held = cupOf(player);
    const change = (/** @type {number[]} */ faces) => setCup(player, faces);
    return [
      h(
        "div",
        { class: "verdict" },
        h("bdi", {}, nameOf(player)),
        openCup(`shown-${player}`, held, dice()[player], change),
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
