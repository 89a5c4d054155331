// Liar's Dice against the equilibrium.

import { fill, h } from "../lib/dom.js";
import { percent, rich, t } from "../lib/words.js";
import { button, panel, segments } from "../parts/controls.js";
import { action, bidGrid, cup, faces, history, parts } from "../parts/dice.js";
import { keptGame, reviewPanel } from "../parts/review.js";
import { solver } from "../parts/solver.js";

const stage = h("div", { class: "stack" });
const game = keptGame("dice/games", draw);

export function diceTrainer() {
  const events = {
    started: () => draw(null),
    solved: ({ id }) =>
      game.start({ solve: id }).then(() => stage.firstChild.scrollIntoView({ block: "nearest" })),
    resumed: game.resume,
  };
  return h(
    "div",
    { class: "columns narrow" },
    h("div", { class: "column" }, solver("trainer-dice", t("play.start"), events)),
    h("div", { class: "column" }, game.notice, stage),
  );
}

function draw(scene, zhai = false) {
  if (!scene) return fill(stage, h("p", { class: "empty" }, t("play.empty.dice")));
  const {
    showdown,
    seat,
    game: { cups, sides },
  } = scene;
  const theirs = showdown ? faces(showdown.hands[1 - seat], sides) : Array(cups[1 - seat]).fill(null);
  const pile = (key, label, dice) => h("div", { class: "field large", key }, h("span", {}, label), cup(dice));
  fill(
    stage,
    panel(
      t("play.score", { wins: scene.wins, games: scene.wins + scene.losses }),
      { class: "felt", "aria-live": "polite" },
      showdown &&
        h(
          "div",
          { class: "verdict" },
          h(
            "p",
            { class: "headline", key: "dice-result" },
            t(showdown.winner === seat ? "play.won" : "play.lost"),
          ),
          button("next-round", t("play.again"), game.next, { class: "button primary" }),
        ),
      h(
        "div",
        { class: "piles" },
        pile("own-dice", t("my.dice"), faces(scene.hand, sides)),
        pile("their-dice", t("opponent"), theirs),
      ),
      history(scene.bids, (turn) => t(turn % 2 === seat ? "me" : "opponent")),
      showdown &&
        h(
          "p",
          {},
          rich(showdown.challenger === seat ? "play.i.challenge" : "play.they.challenge", {
            bid: action(showdown.bid),
            total: showdown.total,
          }),
        ),
    ),
    showdown ? reviewPanel(scene.review.decisions, describe) : choices(scene, zhai),
  );
}

function choices(scene, zhai) {
  const move = (action) => game.move({ action });
  const [marked, plain] = [true, false].map((mark) => scene.raises.filter((bid) => parts(bid).zhai === mark));
  const both = marked.length > 0 && plain.length > 0;
  const offered = both ? (zhai ? marked : plain) : scene.raises;
  const tools =
    scene.can_challenge &&
    button("challenge", t("challenge"), () => move("challenge"), { class: "button primary" });
  return panel(
    t("play.my.move"),
    { tools },
    both &&
      segments(
        "trainer-zhai",
        t("zhai"),
        zhai,
        [
          [false, t("zhai.off")],
          [true, t("zhai.on")],
        ],
        (zhai) => draw(scene, zhai),
      ),
    offered.length > 0 &&
      bidGrid(
        "raise",
        offered.map((bid) => ({ bid, legal: true })),
        ({ bid }) => ({ text: action(bid) }),
        move,
      ),
  );
}

function describe({ bids, action: played, best, win, cost, figures }) {
  return {
    heading: rich(bids.length ? "review.after" : "review.opening", {
      action: action(played),
      bid: bids.length > 0 && action(bids.at(-1)),
    }),
    better: [
      rich("review.better", { action: action(best), chance: percent(win + cost) }),
      figures !== "equilibrium" && t("review.estimate"),
    ],
  };
}
