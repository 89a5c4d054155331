// The dice table: my dice and what is said go in, and advice and odds come out, for a whole match.

import { call } from "../lib/api.js";
import { h, svg } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { go, up } from "../lib/route.js";
import { percent, t } from "../lib/words.js";
import { comparison } from "../parts/advice.js";
import { button, panel, placeholder } from "../parts/controls.js";
import { action, openCup } from "../parts/dice.js";
import { shadeKey, takeAway } from "../parts/figures.js";
import { rulesName } from "../parts/rules.js";
import { addCall, cupOf, dice, evening, nameOf, newRound, seating, setCup, told } from "../state/evening.js";
import { friends } from "../state/friends.js";
import { proofOf, using } from "../state/strategies.js";
import { bidsPanel } from "./table-bids.js";
import { friendsScreen } from "./table-friends.js";
import { matchOver, prompt } from "./table-prompt.js";
import { RISKS, setupScreen } from "./table-setup.js";
import { solveBar, solveUnasked } from "./table-solve.js";

const SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6";

/**
 * Who sits where. It does not change within a round, so it is never waited for after a bid.
 * @type {(round: Told | null) => Asked<Turn>}
 */
const seat = query((round, signal) => call("dice/turn", { round }, signal));

/** @type {(input: {proof: Proof | null, [field: string]: unknown} | null) => Asked<Turn>} */
const consult = query(({ proof, ...body }, signal) =>
  proof
    ? using(proof, (solve) => call("dice/turn", { ...body, model: "equilibrium", solve }, signal))
    : call("dice/turn", body, signal),
);

/** @param {string[]} steps */
export function table(steps) {
  const screen = steps.at(-1);
  const { model, risk, seed, standing } = evening;
  const isOver = standing.winner != null;
  const places = seat(isOver ? null : seating());
  const seated = places.answer;
  const mayBeProved = model === "equilibrium" || (model === "auto" && risk === "even");
  const kept = proofOf(mayBeProved ? seated?.key : null);
  if (screen === "setup") return setupScreen();
  if (screen === "friends") return friendsScreen();
  if (isOver) return h("div", { class: "stack single" }, seats(), matchOver());

  const proof = kept?.playable ? kept : null;
  const isReady = seated && kept !== undefined;
  const unproved = model === "auto" || model === "equilibrium" ? "bayes" : model;
  const asked = consult(
    isReady ? { round: told(), model: unproved, risk: RISKS[risk], seed, friends, proof } : null,
  );
  if (screen === "call") return callScreen(asked.answer);
  const me = cupOf(0);
  const awaitsProof = isReady && !proof && (model === "equilibrium" || (mayBeProved && seated.key != null));
  // Until the round has begun, the table may yet be changed.
  if (awaitsProof && (me.length || evening.bids.length)) solveUnasked(seated);
  return h(
    "div",
    { class: "evening" },
    h(
      "div",
      { class: "play" },
      seats(asked.answer),
      h(
        "div",
        { class: "verdict large own" },
        openCup("held", me, dice()[0], (faces) => setCup(0, faces)),
        button("new-round", t("round.new"), newRound, { kind: "quiet" }),
      ),
      h(
        "section",
        { class: "panel felt advice", key: "advice", "aria-live": "polite" },
        prompt(asked, places),
      ),
      bidsPanel(asked, seated),
      // Below the grid, it moves no square when it goes.
      awaitsProof && solveBar(seated, kept),
    ),
    details(asked.answer),
  );
}

/**
 * Each player's dice, and the way to the settings.
 * @param {Turn} [turn]
 */
function seats(turn) {
  const { standing, rules } = evening;
  const players = dice().map((count, player) =>
    h(
      "li",
      {
        key: `seat-${player}`,
        "data-out": count === 0 && player !== standing.winner,
        "aria-current": player === turn?.turn ? "true" : null,
      },
      h("bdi", {}, nameOf(player)),
      h(
        "b",
        {},
        count || player === standing.winner ? count : t("out"),
        Number(standing.drinks?.[player]) > 0 &&
          h("small", {}, t("drinks", { count: standing.drinks?.[player] })),
      ),
    ),
  );
  return h(
    "div",
    { class: "seats" },
    h(
      "ol",
      { tabindex: 0, "aria-label": t("players") },
      standing.palifico && h("li", { class: "badge", key: "palifico" }, t("palifico")),
      players,
    ),
    button(
      "setup",
      [
        svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: SLIDERS })),
        h("span", {}, rulesName(rules)),
      ],
      () => go(["table", "setup"]),
      { "aria-label": `${t("setup")}: ${rulesName(rules)}` },
    ),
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
 */
function details(turn) {
  const board = () => [
    [t("action"), t("option.probability")],
    ...(turn?.board ?? []).map(({ bid, probability }) => [bid, probability]),
  ];
  return h(
    "section",
    { class: "panel details" },
    turn?.advice && comparison(turn.advice),
    h(
      "p",
      { class: "hint", key: "truth" },
      turn?.probability == null
        ? t("table.no.bids")
        : t("table.truth", { chance: percent(turn.probability) }),
    ),
    h(
      "div",
      { class: "verdict" },
      shadeKey(t("table.unlikely"), t("table.likely")),
      turn && takeAway("odds", board),
    ),
  );
}
