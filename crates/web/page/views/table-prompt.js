// What the table asks for next: my dice, a bid, or who lost.

import { h } from "../lib/dom.js";
import { explain, isPassing } from "../lib/refusals.js";
import { rich, t } from "../lib/words.js";
import { verdict } from "../parts/advice.js";
import { button } from "../parts/controls.js";
import { action, isBid, keypad } from "../parts/dice.js";
import {
  addBid,
  addCall,
  cupOf,
  dice,
  endRound,
  evening,
  nameOf,
  newMatch,
  reopen,
  setCup,
  skip,
  winner,
} from "../state/evening.js";

/**
 * @param {Turn | undefined} turn With its advice.
 * @param {Asked<Turn>["refusal"]} refusal
 * @param {string | undefined} caveat Why the advice proves nothing, at a table where it might.
 */
export function prompt(turn, refusal, caveat) {
  if (turn?.outcomes.length) return whoLost(turn);
  const held = cupOf(0);
  if (held.length < dice()[0] && (!refusal || isPassing(refusal))) {
    return [
      lastRound() ?? h("p", { class: "prompt" }, t("table.tap.dice")),
      h(
        "div",
        { class: "large", "data-move": true },
        keypad("add", held, evening.sides, (faces) => setCup(0, faces)),
      ),
    ];
  }
  if (!turn)
    return h(
      "p",
      { class: "hint late" },
      refusal ? [t("table.no.advice"), explain(refusal)] : t("table.thinking"),
    );
  const drawn = turn.advice?.drawn;
  if (!turn.advice || !drawn || drawn === "wait") return waiting(turn);
  return verdict(
    turn.advice,
    () => (isBid(drawn) ? addBid(drawn) : addCall({ player: 0, action: drawn })),
    caveat,
  );
}

/** @param {Turn} turn */
function waiting({ turn, players, bids }) {
  const isIn = players.includes(0);
  // For a table at which I have entered only some of the bids.
  const takeTurn = () => skip(players.at((players.indexOf(0) - bids.length) % players.length));
  const isDoubled = evening.calls.length > 0;
  // No button stands where "I bid this" has just been.
  return [
    h("p", { class: "prompt" }, t(isDoubled ? "table.answering" : "table.waiting", { name: nameOf(turn) })),
    h(
      "p",
      { class: "hint" },
      !isIn && t("table.i.am.out"),
      t(isDoubled ? "table.tap.answer" : "table.tap.bid"),
    ),
    h(
      "div",
      { class: "row arriving" },
      isIn
        ? !isDoubled && button("my-turn", t("table.my.turn"), takeTurn)
        : button("new-match", t("match.new"), newMatch),
    ),
  ];
}

/** @param {Turn} turn */
function whoLost({ outcomes, matches: [count] }) {
  const { player, action: said } = evening.calls[evening.calls.length - 1];
  const buttons = outcomes.map((outcome) => {
    const label =
      said === "calza"
        ? t(outcome.loser === player ? "calza.wrong" : "calza.right")
        : t(outcome.loser ? "lost" : "i.lost", { name: nameOf(outcome.loser) });
    return button(`lost-${outcome.loser}`, label, () => endRound(outcome), { kind: "primary" });
  });
  const bid = action(evening.bids[evening.bids.length - 1]);
  return [
    h(
      "p",
      { class: "prompt" },
      rich(player ? "table.called" : "table.i.called", {
        name: h("bdi", {}, nameOf(player)),
        call: action(said),
        bid,
      }),
    ),
    count != null && h("p", { class: "hint", key: "my-count" }, t("table.my.count", { count })),
    h("div", { class: "fields two arriving", "data-move": true }, buttons),
  ];
}

/** How the round before ended, until this one's bidding starts. */
function lastRound() {
  const { previous, bids } = evening;
  if (!previous || bids.length) return null;
  const { loser, moment } = previous;
  const calza = moment.calls.find(({ action }) => action === "calza");
  const news =
    loser == null
      ? t("table.tap.dice")
      : calza && calza.player !== loser
        ? t("calza.was.right", { name: nameOf(calza.player) })
        : t(loser ? "lost" : "i.lost", { name: nameOf(loser) });
  return h(
    "div",
    { class: "verdict" },
    h("p", { class: "prompt", key: "last-round" }, news),
    button("reopen", t("round.reopen"), reopen, { kind: "quiet" }),
  );
}

export function matchOver() {
  const player = Number(winner());
  return h(
    "section",
    { class: "panel felt" },
    h(
      "p",
      { class: "headline", key: "winner" },
      t(player ? "match.won" : "match.i.won", { name: nameOf(player) }),
    ),
    lastRound(),
    button("new-match", t("match.new"), newMatch, { kind: "primary" }),
  );
}
