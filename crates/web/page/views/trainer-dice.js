// Liar's Dice against the equilibrium.

import { call } from "../lib/api.js";
import { h, revealOnce } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { percent, rich, t } from "../lib/words.js";
import { reason } from "../parts/advice.js";
import { gap } from "../parts/bounds.js";
import { button, panel, placeholder } from "../parts/controls.js";
import { action, written } from "../parts/dice.js";
import { leftGame, result, reviewPanel, score, sittingPanel } from "../parts/review.js";
import { choices, cups } from "../parts/round.js";
import { solver } from "../parts/solver.js";
import { scored, sitting } from "../state/sitting.js";
import { identity, using } from "../state/strategies.js";

/** A turn at which no action wins this often was lost already. */
const HOPELESS = 0.05;

/** @type {ReturnType<typeof sitting<string, DiceDecision>>} */
const game = sitting("dice-sitting");
const form = solver("trainer-dice", { onward: "play.start" });

/** @type {(input: {proof: Proof, seed: number, seat: number, moves: string[]}) => Asked<DiceScene & {seed: number}>} */
const replay = query(async ({ proof, ...round }, signal) => {
  /** @type {DiceScene} */
  const scene = await using(proof, (solve) => call("dice/games", { solve, ...round }, signal));
  const { review, showdown, seat, hand } = scene;
  const won = showdown?.winner === seat;
  if (review) game.end(identity(proof), round.seed, { won, hand, decisions: review.decisions });
  return { ...scene, seed: round.seed };
});

export function diceTrainer() {
  const { controls, proof, isFresh } = form();
  const stage = proof?.playable
    ? play(proof, isFresh)
    : h(
        "div",
        { class: "awaited" },
        placeholder(
          proof
            ? t("solve.too.wide", { gap: gap(proof) })
            : t(proof === null ? "play.empty.dice" : "loading"),
        ),
      );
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
  const games = scored(past, played);
  return [
    panel(
      score(games),
      {
        class: "felt",
        "aria-live": "polite",
        drawn: answer && (isFresh || moves.length > 0) && revealOnce(answer),
      },
      game.hasLeft(against) && leftGame(),
      played && result("dice", t(played.won ? "play.won" : "play.lost"), game.next),
      cups(scene, answer ? [] : moves.slice(-1)),
    ),
    played && reviewPanel(played.decisions, describe, t("review.tolerance")),
    !played &&
      (answer
        ? choices(answer, (move) => game.play(against, [...moves, move]))
        : placeholder(t("play.waiting"))),
    sittingPanel(games, describe, game.restart),
  ];
}

/** @type {import("../parts/review.js").Describe<DiceDecision>} */
function describe({ bids, action: played, mix, why, best, why_best, win, cost, tolerance = 1 }) {
  const last = bids.at(-1);
  return {
    heading: rich(last ? "review.after" : "review.opening", {
      action: action(played, last),
      bid: last && action(last),
    }),
    text: [...bids, written(played)].join(" "),
    why: [
      reason(why, !last),
      mix != null && [t("space"), t("review.share", { share: percent(mix, 0) })],
      cost === 0 && win + tolerance < HOPELESS && t("review.hopeless"),
    ],
    better: [
      rich("review.better", { action: action(best, last), chance: percent(win + cost) }),
      reason(why_best, !last),
    ],
  };
}
