// The card game against the equilibrium.

import { call } from "../lib/api.js";
import { h, redraw, revealOnce } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { saved } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { button, named, panel, placeholder, segments } from "../parts/controls.js";
import { leftGame, result, reviewPanel, score, sittingPanel } from "../parts/review.js";
import { scored, sitting } from "../state/sitting.js";
import { deckFields } from "./cards.js";

const [deck, changeDeck] = saved("trainer-deck", { n: 5, m: 5, hidden: 1 });

/** @type {ReturnType<typeof sitting<CardMove, CardDecision>>} */
const game = sitting("card-sitting");

/** @type {(input: Deck & {seed: number, seat: string, moves: CardMove[]}) => Asked<CardScene & {seed: number}>} */
const replay = query(async (input, signal) => {
  /** @type {CardScene} */
  const scene = await call("cards/games", input, signal);
  const decisions = scene.review?.decisions.map((decision) => inContext(decision, scene));
  if (decisions) game.end(nameOf(input), input.seed, { won: Boolean(scene.review?.won), decisions });
  return { ...scene, seed: input.seed };
});

/**
 * What it means to name a card again depends on whose it is, which a decision's kind does not say.
 * @param {CardDecision} decision
 * @param {CardScene} scene
 * @returns {CardDecision}
 */
function inContext(decision, { history, hand, seat }) {
  const before = history.slice(0, decision.turn - 1);
  /** @param {number | undefined} card */
  const whose = (card) =>
    hand.includes(Number(card))
      ? "mine"
      : before.some((turn) => turn.card === card && turn.seat !== seat)
        ? "claimed"
        : undefined;
  const passed = decision.action === "pass" ? whose(decision.played.name) : undefined;
  return { ...decision, cards: { echo: whose(before.at(-1)?.card), pass: passed } };
}

/** @param {Deck} deck */
const nameOf = ({ n, m, hidden }) => [n, m, hidden].join();

let verb = "name";

export function cardTrainer() {
  const fields = deckFields("trainer-deck", deck, 1, changeDeck);
  return {
    controls: panel(t("deck"), {}, fields, h("p", { class: "hint" }, t("play.rules"))),
    stage: play(),
  };
}

function play() {
  const { n, m, hidden } = deck;
  const against = nameOf(deck);
  const { seed, past, moves, ended } = game.current(against);
  const { answer, latest, refusal } = replay({
    n,
    m,
    hidden,
    seed,
    seat: past.length % 2 ? "second" : "first",
    moves,
  });
  if (refusal?.report.code === "bad_input")
    return placeholder(button("new-sitting", t("sitting.new"), game.restart));
  const scene = latest?.seed === seed ? latest : undefined;
  if (!scene) return placeholder(t("play.dealing"));
  const played = answer?.review && ended;
  const games = scored(past, played);
  /** @param {number} card */
  function move(card) {
    game.play(against, [...moves, { [verb]: card }]);
    verb = "name";
  }
  return [
    panel(
      score(games),
      { class: "felt", "aria-live": "polite", drawn: played && revealOnce(scene) },
      game.hasLeft(against) && leftGame(),
      played && result("card", t(played.won ? "play.won" : "play.lost"), game.next),
      piles(scene),
      log(scene),
    ),
    played
      ? reviewPanel(played.decisions, describe)
      : answer
        ? choices(answer, move, moves.length > 0)
        : placeholder(t("play.waiting")),
    sittingPanel(games, describe, game.restart),
  ];
}

/** @param {CardScene} scene */
function piles({ review, seen, hand, hidden, cards, history }) {
  const shown = new Set(history.filter((turn) => turn.shown).map((turn) => turn.card));
  /** @param {number} number */
  const card = (number) => h("span", { class: `playing-card ${shown.has(number) ? "shown" : ""}` }, number);
  /** @param {number} length */
  const backs = (length) =>
    Array.from({ length }, () =>
      h("span", { class: "playing-card down", role: "img", "aria-label": t("hidden") }),
    );
  /** @type {(key: string, label: string, cards: Content) => Shape} */
  const pile = (key, label, cards) =>
    h("div", { class: "field" }, h("span", {}, label), h("div", { class: "row", key }, cards));
  const secrets = cards - hidden - hand.length - seen.length;
  return [
    h(
      "div",
      { class: "piles" },
      pile("their-cards", t("opponent"), review?.opponent_hand.map(card) ?? [seen.map(card), backs(secrets)]),
      pile("hidden-cards", t("deck.hidden"), review?.hidden.map(card) ?? backs(hidden)),
    ),
    pile("my-cards", t("me"), hand.map(card)),
  ];
}

/** @param {CardScene} scene */
function log({ history, seat, outcome, review }) {
  /** @param {string} actor */
  const who = (actor) => (actor === seat ? "i" : "they");
  const namings = history.map(({ seat, shown, card }, index) =>
    h(
      "li",
      {},
      t(`log.${who(seat)}.${shown ? "shown" : "unshown"}`, { card }),
      review?.opponent_bluffs.includes(index + 1) && h("strong", {}, t("log.bluff")),
    ),
  );
  const guess =
    outcome &&
    t(`log.${who(outcome.guesser)}.${outcome.guesser === outcome.winner ? "right" : "wrong"}`, {
      card: outcome.guess,
    });
  return h("ol", { class: "log", key: "log" }, namings, guess && h("li", {}, guess));
}

/**
 * @param {CardScene} scene
 * @param {(card: number) => void} move
 * @param {boolean} isUnderWay
 */
function choices(scene, move, isUnderWay) {
  const { cards, hand, seen, nameable } = scene;
  const buttons = Array.from({ length: cards }, (_, index) => index + 1).map((card) =>
    button(`card-${card}`, card, () => move(card), {
      class: `playing-card ${hand.includes(card) ? "mine" : seen.includes(card) ? "shown" : ""}`,
      disabled: verb === "name" && !nameable.includes(card),
      "aria-label": t(`played.${verb}`, { card }) + (hand.includes(card) ? `, ${t("play.mine")}` : ""),
    }),
  );
  /** @param {string} chosen */
  function choose(chosen) {
    verb = chosen;
    redraw();
  }
  return panel(
    t("play.my.move"),
    { class: "arriving", key: "my-move", drawn: isUnderWay && revealOnce(scene) },
    segments("verb", t("play.my.move"), verb, named("play", ["name", "guess"]), choose),
    h("div", { class: "row", "data-group": "cards", "data-move": true }, buttons),
    h("p", { class: "hint" }, t(`play.${verb}.means`)),
  );
}

/** @type {import("../parts/review.js").Describe<CardDecision>} */
function describe({ turn, played, action, options, cards }) {
  const [[verb, card]] = Object.entries(played);
  const text = t("review.card", { turn, played: t(`played.${verb}`, { card }), kind: t(`kind.${action}`) });
  /** @param {string} kind */
  const why = (kind) => [
    t(cards?.[kind] ? `because.${kind}.${cards[kind]}` : `because.${kind}`),
    t("review.share", {
      share: percent(options.find((option) => option.action === kind)?.equilibrium ?? 0, 0),
    }),
  ];
  const [best] = options;
  return {
    heading: text,
    text,
    why: why(action),
    better: [
      t("review.better", { action: t(`kind.${best.action}`), chance: percent(best.win) }),
      why(best.action),
    ],
  };
}
