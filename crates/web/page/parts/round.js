// A round of dice in a trainer: the cups, what has been said, and my next move.

import { h, redraw } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { button, panel } from "./controls.js";
import { action, bidGrid, countedIn, cup, faces, history, lostWild, parts, zhaiSwitch } from "./dice.js";
import { scrolling } from "./figures.js";

/**
 * The side of the 斋 switch that was chosen, and at which turn.
 * @type {{isZhai: boolean, scene: DiceScene} | undefined}
 */
let flipped;

/**
 * Players are numbered from me, in the order of play.
 * @param {DiceScene} scene
 * @param {number} seat
 */
export function nameIn({ game, seat: mine }, seat) {
  const players = game.cups.length;
  const number = ((seat - mine + players) % players) + 1;
  return t(number === 1 ? "me" : players === 2 ? "opponent" : "player", { number });
}

/**
 * @param {DiceScene} scene
 * @param {string[]} unanswered My move, while it is on its way.
 */
export function cups(scene, unanswered) {
  const { showdown, seat: mine, hand, bids, game } = scene;
  const players = game.cups.length;
  /** @param {number} seat */
  function pile(seat) {
    const name = seat === mine ? t("my.dice") : nameIn(scene, seat);
    const known = showdown?.hands[seat] ?? (seat === mine && hand);
    const count = showdown?.matches[seat] ?? null;
    return h(
      "div",
      {
        class: seat === mine || players === 2 ? "field large" : "field",
        key: seat === mine ? "own-dice" : "their-dice",
      },
      h("span", {}, count == null ? name : t("cup.counts", { name, count })),
      cup(
        known ? (game.cups[seat] === 1 ? [Number(known)] : faces(known)) : Array(game.cups[seat]).fill(null),
        showdown ? countedIn(scene, count) : undefined,
      ),
    );
  }
  return [
    h(
      "div",
      { class: "piles" },
      game.cups.map((_, place) => pile((mine + place) % players)),
    ),
    history([...bids, ...unanswered].map((bid, turn) => [nameIn(scene, turn % players), bid])),
    lostWild(scene),
    showdown &&
      h(
        "p",
        {},
        rich(showdown.challenger === mine ? "play.i.challenge" : "play.they.challenge", {
          name: nameIn(scene, showdown.challenger),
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
export function choices(scene, move) {
  const { raises, can_challenge, bids } = scene;
  const [marked, plain] = [true, false].map((mark) => raises.filter((bid) => parts(bid).zhai === mark));
  const hasBoth = marked.length > 0 && plain.length > 0;
  const isZhai = flipped?.scene === scene ? flipped.isZhai : Boolean(bids.at(-1)?.endsWith("z"));
  const offered = hasBoth ? (isZhai ? marked : plain) : raises;
  /** @param {boolean} isZhai */
  function flip(isZhai) {
    flipped = { isZhai, scene };
    redraw();
  }
  return panel(
    t("play.my.move"),
    {
      class: "arriving",
      key: "my-move",
      "data-move": !offered.length,
      tools: [
        hasBoth && zhaiSwitch("trainer-zhai", isZhai, flip),
        can_challenge &&
          button("challenge", t("call.challenge"), () => move("challenge"), { kind: "primary" }),
      ],
    },
    offered.length > 0 &&
      scrolling(
        bidGrid(
          "raise",
          offered.map((bid) => ({ bid })),
          ({ bid }) => ({ text: action(bid, bids.at(-1)), onclick: () => move(bid) }),
        ),
      ),
  );
}
