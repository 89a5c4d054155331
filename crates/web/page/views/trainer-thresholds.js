// The card of thresholds for my table, and rounds against typical players in which each move is checked against it.

import { call } from "../lib/api.js";
import { find, h, revealOnce } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { go } from "../lib/route.js";
import { rich, t } from "../lib/words.js";
import { button, panel, placeholder } from "../parts/controls.js";
import { action, mixed } from "../parts/dice.js";
import { leftGame, result } from "../parts/review.js";
import { choices, cups, nameIn } from "../parts/round.js";
import { cardPanel, reading } from "../parts/thresholds.js";
import { myTable } from "../state/evening.js";
import { scored, sitting } from "../state/sitting.js";
import { cardOf } from "../state/thresholds.js";

/** Of each move, it keeps whether that was on the card. */
const game = /** @type {ReturnType<typeof sitting<string, boolean>>} */ (sitting("threshold-sitting"));

/** @type {(input: {table: Table, numbers: string, seed: number, seat: number, moves: string[]}) => Asked<Drill & {seed: number}>} */
const replay = query(async (input, signal) => {
  /** @type {Drill} */
  const scene = await call("dice/drills", input, signal);
  const decisions = scene.checks.map((check) => check.is_on_card);
  if (scene.showdown)
    game.end(input.numbers, input.seed, { won: scene.showdown.winner === scene.seat, decisions });
  return { ...scene, seed: input.seed };
});

/** Until my first move since the page was opened, it stays on the card. */
let hasMoved = false;

export function thresholdTrainer() {
  const table = myTable();
  const { answer: card, refusal } = cardOf(table);
  const settings = button("change-table", t("card.change.table"), () => go(["trainer", "setup"]), {
    kind: "quiet",
  });
  const practise = () => find(".controls").scrollIntoView();
  // On a phone the stage comes first, and so does the card.
  return {
    stage: [
      h("div", { class: "row" }, settings),
      card ? cardPanel(card, practise) : placeholder(t(refusal ? "card.none" : "card.searching")),
    ],
    controls: card && play(table, card.numbers),
  };
}

/**
 * @param {Table} table
 * @param {string} numbers The card's.
 */
function play(table, numbers) {
  const { seed, past, moves, ended } = game.current(numbers);
  const { answer, latest, refusal } = replay({
    table,
    numbers,
    seed,
    seat: past.length % table.dice.length,
    moves,
  });
  const restart = button("new-sitting", t("sitting.new"), game.restart, { kind: "quiet" });
  if (refusal?.report.code === "bad_input") return placeholder(restart);
  const scene = latest?.seed === seed ? latest : undefined;
  if (!scene) return placeholder(t("play.dealing"));
  const showdown = answer?.showdown;
  const checked = scored(past, showdown && ended).flatMap(({ decisions }) => decisions);
  if (!showdown) checked.push(...scene.checks.map((check) => check.is_on_card));
  const loser =
    showdown &&
    (showdown.loser === scene.seat ? t("play.lost") : t("lost", { name: nameIn(scene, showdown.loser) }));
  return [
    panel(
      t("card.score", { kept: checked.filter(Boolean).length, moves: checked.length }),
      {
        class: "felt",
        key: "drill",
        "aria-live": "polite",
        tools: checked.length > 0 && restart,
        drawn: hasMoved && answer && revealOnce(answer),
      },
      game.hasLeft(numbers) && leftGame(),
      loser && result("drill", loser, game.next),
      cups(scene, answer ? [] : moves.slice(-1)),
      scene.checks.slice(-1).map(check),
    ),
    !showdown &&
      (answer
        ? choices(answer, (move) => ((hasMoved = true), game.play(numbers, [...moves, move])))
        : placeholder(t("play.waiting"))),
  ];
}

/** @param {Drill["checks"][number]} checked */
function check({ bids, action: played, is_on_card, lookup, mix }) {
  const last = bids.at(-1);
  const shares = mix.map(([spelling, share]) => mixed(spelling, share, last));
  return h(
    "div",
    { class: "warning", key: "check", "data-on-card": String(is_on_card) },
    h(
      "p",
      {},
      h("b", {}, rich(is_on_card ? "card.on" : "card.off", { action: action(played, last) })),
      reading(lookup),
    ),
    h("p", { class: "row" }, t("card.so"), shares),
  );
}
