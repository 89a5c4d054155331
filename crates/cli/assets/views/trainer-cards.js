// The card game against the equilibrium.

import { fill, h, roving } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { button, panel, segments } from "../parts/controls.js";
import { keptGame, reviewPanel } from "../parts/review.js";
import { deckFields } from "./cards.js";

const deck = recall("trainer-deck", { n: 5, m: 5, hidden: 1 });
const setup = h("div", {});
const stage = h("div", { class: "column" });
const game = keptGame("cards/games", draw);

export function cardTrainer() {
  drawSetup({});
  game.resume();
  return h("div", { class: "columns narrow" }, h("div", { class: "column" }, setup, game.notice), stage);
}

function drawSetup(changes) {
  remember("trainer-deck", Object.assign(deck, changes));
  fill(
    setup,
    panel(
      t("deck"),
      {},
      deckFields("trainer-deck", deck, 1, drawSetup),
      h("p", { class: "hint" }, t("play.rules")),
      button("deal", t("play.deal"), () => game.start(deck), { class: "button primary" }),
    ),
  );
}

const card = (number, kind = "") => h("span", { class: `playing-card ${kind}` }, number);
const back = () => h("span", { class: "playing-card down", role: "img", "aria-label": t("hidden") });
const pile = (key, label, cards) =>
  h("div", { class: "field" }, h("span", {}, label), h("div", { class: "row", key }, cards));

function draw(scene, verb = "name") {
  if (!scene) return fill(stage, h("p", { class: "empty" }, t("play.empty.cards")));
  const { review, seen } = scene;
  const shown = new Set(scene.history.filter((turn) => turn.shown).map((turn) => turn.card));
  const held = (number) => card(number, shown.has(number) ? "shown" : "");
  const secrets = scene.cards - scene.hidden - scene.hand.length - seen.length;
  fill(
    stage,
    panel(
      t("play.score", { wins: scene.wins, games: scene.games }),
      { class: "felt", "aria-live": "polite" },
      review &&
        h(
          "div",
          { class: "verdict" },
          h("p", { class: "headline", key: "card-result" }, t(review.won ? "play.won" : "play.lost")),
          button("next-game", t("play.again"), game.next, { class: "button primary" }),
        ),
      h(
        "div",
        { class: "piles" },
        pile(
          "their-cards",
          t("opponent"),
          review ? review.opponent_hand.map(held) : [seen.map(held), Array.from({ length: secrets }, back)],
        ),
        pile(
          "hidden-cards",
          t("deck.hidden"),
          review ? review.hidden.map((number) => card(number)) : Array.from({ length: scene.hidden }, back),
        ),
      ),
      pile("my-cards", t("me"), scene.hand.map(held)),
      log(scene),
    ),
    review ? reviewPanel(review.decisions, describe) : choices(scene, verb),
  );
}

function log({ history, seat, outcome, review }) {
  const who = (actor) => (actor === seat ? "i" : "they");
  const naming = (turn, index) =>
    h(
      "li",
      {},
      t(`log.${who(turn.seat)}.${turn.shown ? "shown" : "unshown"}`, turn),
      review?.opponent_bluffs.includes(index + 1) && h("strong", {}, t("log.bluff")),
    );
  const guess =
    outcome &&
    h(
      "li",
      {},
      t(`log.${who(outcome.guesser)}.${outcome.guesser === outcome.winner ? "right" : "wrong"}`, {
        card: outcome.guess,
      }),
    );
  return h("ol", { class: "log", key: "log" }, history.map(naming), guess);
}

function choices(scene, verb) {
  const choice = (_, index) => {
    const number = index + 1;
    const mine = scene.hand.includes(number);
    return h(
      "button",
      {
        type: "button",
        class: `playing-card ${mine ? "mine" : scene.seen.includes(number) ? "shown" : ""}`,
        key: `card-${number}`,
        disabled: verb === "name" && !scene.nameable.includes(number),
        onclick: () => game.move({ [verb]: number }),
        "aria-label": t(`played.${verb}`, { card: number }) + (mine ? `, ${t("play.mine")}` : ""),
      },
      number,
    );
  };
  return panel(
    t("play.my.move"),
    {},
    segments(
      "verb",
      t("play.my.move"),
      verb,
      ["name", "guess"].map((verb) => [verb, t(`play.${verb}`)]),
      (verb) => draw(scene, verb),
    ),
    roving("card-choice", h("div", { class: "row" }, Array.from({ length: scene.cards }, choice))),
    h("p", { class: "hint" }, t(`play.${verb}.means`)),
  );
}

function describe({ turn, played, action, options: [best] }) {
  const [[verb, number]] = Object.entries(played);
  return {
    heading: t("review.card", {
      turn,
      played: t(`played.${verb}`, { card: number }),
      kind: t(`kind.${action}`),
    }),
    better: t("review.better", { action: t(`kind.${best.action}`), chance: percent(best.win) }),
  };
}
