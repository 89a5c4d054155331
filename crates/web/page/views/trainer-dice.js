// Liar's Dice against the equilibrium.

import { call } from "../lib/api.js";
import { h, redraw, revealOnce } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { percent, rich, t } from "../lib/words.js";
import { reason } from "../parts/advice.js";
import { button, panel, placeholder, segments } from "../parts/controls.js";
import { action, bidGrid, cup, faces, history, parts } from "../parts/dice.js";
import { result, reviewPanel, score, sitting, sittingPanel } from "../parts/review.js";
import { solver } from "../parts/solver.js";
import { identity, using } from "../state/strategies.js";

/** @type {ReturnType<typeof sitting<string, DiceDecision>>} */
const game = sitting("dice-sitting");
const form = solver("trainer-dice");

/** @type {(input: {proof: Proof, seed: number, seat: number, moves: string[]}) => Asked<DiceScene & {seed: number}>} */
const replay = query(async ({ proof, ...round }, signal) => {
  /** @type {DiceScene} */
  const scene = await using(proof, (solve) => call("dice/games", { solve, ...round }, signal));
  const { review, showdown, seat } = scene;
  if (review)
    game.end(identity(proof), round.seed, { won: showdown?.winner === seat, decisions: review.decisions });
  return { ...scene, seed: round.seed };
});

let isZhai = false;

export function diceTrainer() {
  const { controls, proof, isCutShort, isFresh } = form();
  const stage =
    proof && !isCutShort
      ? play(proof, isFresh)
      : placeholder(t(isCutShort ? "play.cut.short" : "play.empty.dice"));
  return { controls, stage };
}

/**
 * @param {Proof} proof
 * @param {boolean} isFresh
 */
function play(proof, isFresh) {
  const against = identity(proof);
  const { seed, past, moves, ended } = game.current(against);
  const { answer, latest, refusal } = replay({ proof, seed, seat: past.length % 2, moves });
  if (refusal?.report.code === "bad_input")
    return placeholder(button("new-sitting", t("sitting.new"), game.restart));
  const scene = latest?.seed === seed ? latest : undefined;
  if (!scene) return placeholder(t("play.dealing"));
  const played = answer?.review && ended;
  const games = played ? [...past, played] : past;
  return [
    panel(
      score(games),
      {
        class: "felt",
        "aria-live": "polite",
        drawn: answer && (isFresh || moves.length > 0) && revealOnce(answer),
      },
      played && result("dice", played.won, game.next),
      cups(scene, answer ? [] : moves.slice(-1)),
    ),
    played && reviewPanel(played.decisions, describe),
    !played &&
      (answer
        ? choices(answer, (move) => game.play(against, [...moves, move]))
        : placeholder(t("play.waiting"))),
    sittingPanel(games, describe, game.restart),
  ];
}

/**
 * @param {DiceScene} scene
 * @param {string[]} unanswered My move, while it is on its way.
 */
function cups({ showdown, seat, hand, bids, game }, unanswered) {
  const theirs = showdown ? faces(showdown.hands[1 - seat]) : Array(game.cups[1 - seat]).fill(null);
  /** @type {(key: string, label: string, dice: (number | null)[]) => Shape} */
  const pile = (key, label, dice) => h("div", { class: "field large", key }, h("span", {}, label), cup(dice));
  return [
    h(
      "div",
      { class: "piles" },
      pile("own-dice", t("my.dice"), faces(hand)),
      pile("their-dice", t("opponent"), theirs),
    ),
    history([...bids, ...unanswered].map((bid, turn) => [t(turn % 2 === seat ? "me" : "opponent"), bid])),
    showdown &&
      h(
        "p",
        {},
        rich(showdown.challenger === seat ? "play.i.challenge" : "play.they.challenge", {
          bid: action(showdown.bid),
          total: showdown.total,
        }),
      ),
  ];
}

/**
 * @param {DiceScene} scene
 * @param {(action: string) => void} move
 */
function choices({ raises, can_challenge }, move) {
  const [marked, plain] = [true, false].map((mark) => raises.filter((bid) => parts(bid).zhai === mark));
  const hasBoth = marked.length > 0 && plain.length > 0;
  const offered = hasBoth ? (isZhai ? marked : plain) : raises;
  /** @param {boolean} chosen */
  function choose(chosen) {
    isZhai = chosen;
    redraw();
  }
  return panel(
    t("play.my.move"),
    {
      key: "my-move",
      tools:
        can_challenge &&
        button("challenge", t("call.challenge"), () => move("challenge"), { kind: "primary" }),
    },
    hasBoth &&
      segments(
        "trainer-zhai",
        t("zhai"),
        isZhai,
        [
          [false, t("zhai.off")],
          [true, t("zhai.on")],
        ],
        choose,
      ),
    offered.length > 0 &&
      bidGrid(
        "raise",
        offered.map((bid) => ({ bid })),
        ({ bid }) => ({ text: action(bid), onclick: () => move(bid) }),
      ),
  );
}

/** @type {import("../parts/review.js").Describe<DiceDecision>} */
function describe({ bids, action: played, why, best, why_best, win, cost }) {
  const last = bids.at(-1);
  return {
    heading: rich(last ? "review.after" : "review.opening", {
      action: action(played),
      bid: last && action(last),
    }),
    text: [...bids, played].join(" "),
    why: reason(why, !last),
    better: [
      rich("review.better", { action: action(best), chance: percent(win + cost) }),
      reason(why_best, !last),
    ],
  };
}
