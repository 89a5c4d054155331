// The dice table: my dice and what is said go in, and advice and odds come out, for a whole match.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { up } from "../lib/route.js";
import { percent, t } from "../lib/words.js";
import { comparison } from "../parts/advice.js";
import { button, disclosure, panel, placeholder } from "../parts/controls.js";
import { action, afterBids, countedIn, openCup } from "../parts/dice.js";
import { shadeKey, takeAway } from "../parts/figures.js";
import { tableName } from "../parts/rules.js";
import {
  addCall,
  cupOf,
  dice,
  evening,
  myTable,
  nameOf,
  newRound,
  seating,
  setCup,
  told,
  winner,
} from "../state/evening.js";
import { friends } from "../state/friends.js";
import { proofOf, using } from "../state/strategies.js";
import { bidsPanel } from "./table-bids.js";
import { friendsScreen } from "./table-friends.js";
import { matchOver, prompt } from "./table-prompt.js";
import { seats } from "./table-seats.js";
import { RISKS, setupScreen } from "./table-setup.js";
import { solveBar, solveUnasked } from "./table-solve.js";
import { openThresholds } from "./trainer.js";

/** @type {() => (round: Told | null) => Asked<Turn>} */
const boardQuery = () => query((round, signal) => call("dice/board", { round }, signal));

/** Who sits where. It does not change within a round, so it is never waited for after a bid. */
const seat = boardQuery();
/** The odds and the legal bids, which never wait for the advice. */
const layOut = boardQuery();

/** @type {(input: {proof: Proof | null, [field: string]: unknown} | null) => Asked<Turn>} */
const consult = query(({ proof, ...body }, signal) =>
  proof
    ? using(proof, (solve) => call("dice/turn", { ...body, model: "equilibrium", solve }, signal))
    : call("dice/turn", body, signal),
);

/** @param {string[]} steps */
export function table(steps) {
  const screen = steps.at(-1);
  const { model, risk, seed, skips, bids } = evening;
  const isOver = winner() != null;
  const places = seat(isOver ? null : seating());
  const seated = places.answer;
  const wantsProof = model === "equilibrium" || (model === "auto" && risk === "even" && seated?.key !== null);
  const kept = proofOf(wantsProof ? seated?.key : null);
  if (screen === "setup") return setupScreen();
  if (screen === "friends") return friendsScreen();
  if (isOver) return h("div", { class: "stack single" }, seats(), matchOver());

  const laid = layOut(seated ? told() : null);
  const turn = laid.answer;
  if (screen === "call") return callScreen(turn);
  // After a skip, the bids that were entered are not the round's, and may put me in the wrong seat.
  const proof = kept?.playable && !skips.length ? kept : null;
  const isReady = seated && kept !== undefined;
  const unproved = model === "auto" || model === "equilibrium" ? "bayes" : model;
  const asked = consult(
    isReady ? { round: told(), model: unproved, risk: RISKS[risk], seed, friends, proof } : null,
  );
  const advice = asked.answer?.advice;
  const caveat = wantsProof && !proof ? t(skips.length ? "table.skipped" : "table.unproved") : undefined;
  const me = cupOf(0);
  // Until the round has begun, the table may yet be changed.
  if (isReady && wantsProof && !kept?.playable && (me.length || bids.length)) solveUnasked(seated);
  const counted = turn?.outcomes.length ? countedIn(turn, turn.matches[0]) : undefined;
  return h(
    "div",
    { class: "evening" },
    // Each part of this has a height that no answer changes, so that nothing moves under the finger.
    h(
      "div",
      { class: "play" },
      seats(turn),
      h(
        "div",
        { class: "verdict large own" },
        openCup("held", me, dice()[0], (faces) => setCup(0, faces), counted),
        button("new-round", t("round.new"), newRound, { kind: "quiet" }),
      ),
      h(
        "section",
        { class: "panel felt advice", key: "advice", "aria-live": "polite" },
        prompt(asked.answer, places.refusal ?? laid.refusal ?? asked.refusal, caveat),
      ),
      bidsPanel(laid, seated, advice?.drawn),
    ),
    details(turn, advice, wantsProof && solveBar(seated, kept)),
  );
}

/**
 * Who called what, where there is a choice.
 * @param {Turn | undefined} turn
 */
function callScreen(turn) {
  const rows = turn?.players.map((player) => {
    const buttons = turn.calls
      .filter((call) => call.player === player)
      .map((call) =>
        button(`call-${player}-${call.action}`, action(call.action), () => (addCall(call), up()), {
          kind: player === turn.turn ? "primary" : "",
        }),
      );
    return (
      buttons.length > 0 &&
      h("div", { class: "verdict" }, h("bdi", {}, nameOf(player)), h("div", { class: "row" }, buttons))
    );
  });
  return h(
    "div",
    { class: "single" },
    panel(t("table.who.called"), { tools: button("back", t("back"), up) }, rows ?? placeholder(t("loading"))),
  );
}

/**
 * What there is no room for on a phone's first screen.
 * @param {Turn | undefined} turn
 * @param {Advice | null | undefined} advice
 * @param {Content} solveBar
 */
function details(turn, advice, solveBar) {
  const board = () => [
    [t("table.bid"), t("table.chance")],
    ...(turn?.board ?? []).map(({ bid, probability }) => [bid, probability]),
  ];
  const hand = cupOf(0).join(" ");
  const caption = tableName(myTable()) + afterBids(evening.bids) + (hand && t("explorer.holding", { hand }));
  const truth =
    turn?.probability == null ? t("table.no.bids") : t("table.truth", { chance: percent(turn.probability) });
  return h(
    "section",
    { class: "panel details" },
    solveBar,
    h(
      "div",
      { class: "verdict" },
      shadeKey(t("table.unlikely"), t("table.likely")),
      takeAway("odds", board, { caption }),
    ),
    h("p", { class: "hint", key: "truth" }, truth),
    h("div", { class: "row" }, button("thresholds", [t("card.open"), " ›"], openThresholds)),
    disclosure(
      "options",
      t("advice.options"),
      h(
        "div",
        { class: "options" },
        advice ? comparison(advice, caption) : h("p", { class: "hint" }, t("advice.no.options")),
      ),
    ),
  );
}
