// The strategy explorer: walk the bids of a solved game, and see what every hand does.

import { call } from "../lib/api.js";
import { find, h } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { go, route, up } from "../lib/route.js";
import { saved } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { gameName, gap } from "../parts/bounds.js";
import { button, disclosure, panel, placeholder } from "../parts/controls.js";
import {
  RARE,
  action,
  afterBids,
  cup,
  faces,
  history,
  isBid,
  keypad,
  openCup,
  spoken,
  written,
} from "../parts/dice.js";
import { listing, meter, takeAway } from "../parts/figures.js";
import { solver } from "../parts/solver.js";
import { using } from "../state/strategies.js";

/** The commonest bids get a colour each; the rest share one. */
const TINTS = 6;
const ALTERNATIVES_SHOWN = 3;

const [walk, change] = saved("walk", {
  /** Mine, by the size of its cup. */
  hands: /** @type {Record<number, number[]>} */ ({}),
  showsAll: false,
});

const form = solver("explorer", { onNewGame: () => route().length > 1 && go(["explorer"]) });

/** @type {(input: {proof: Proof, bids: string[]}) => Asked<Spot>} */
const explore = query(({ proof, bids }, signal) =>
  using(proof, (id) => call(`dice/solves/${id}/explore`, { bids: bids.join(" ") }, signal)),
);

/**
 * The route has the bids. These are where the explorer's tab comes back to.
 * @type {string[]}
 */
let walked = [];
export const lastWalk = () => walked;

/** @param {string[]} steps */
export function explorer(steps) {
  const bids = steps.filter((step) => /^\d+x\d+z?$/.test(step));
  walked = bids;
  const { controls, proof } = form();
  const stage = proof
    ? [
        !proof.playable &&
          h("p", { class: "warning", key: "too-wide" }, t("solve.too.wide", { gap: gap(proof) })),
        turn(proof, bids),
      ]
    : placeholder(t("explorer.empty"));
  return h(
    "div",
    { class: "columns narrow" },
    h("div", { class: "column" }, controls),
    h("div", { class: "column" }, stage),
  );
}

/** @typedef {{name: string, index: number, frequency: number, tint: string | number}} Option */

/** @param {Option["tint"]} tint */
const swatch = (tint) => h("i", { class: "swatch", "data-tint": tint });

/**
 * Every legal action, the commonest first.
 * @param {Spot} spot
 * @returns {Option[]}
 */
function optionsOf({ actions, frequencies }) {
  const all = actions.map((name, index) => ({ name, index, frequency: frequencies[index] }));
  const common = all.filter(({ frequency }) => frequency >= RARE).sort((a, b) => b.frequency - a.frequency);
  const tinted = common.filter(({ name }) => isBid(name)).slice(0, TINTS);
  return [...new Set([...common, ...all])].map((option) => ({
    ...option,
    tint: tinted.includes(option) ? tinted.indexOf(option) : isBid(option.name) ? "other" : "challenge",
  }));
}

/**
 * @param {Proof} proof
 * @param {string[]} bids
 */
function turn(proof, bids) {
  const { answer: spot, refusal } = explore({ proof, bids });
  const options = spot ? optionsOf(spot) : [];
  const seat = bids.length % 2;
  const caption = gameName(proof.game) + afterBids(bids);
  const tools = [
    button("back", t("back"), up, { disabled: !bids.length }),
    button("restart", t("explorer.restart"), () => go(["explorer"]), { disabled: !bids.length }),
  ];
  return [
    panel(
      t(`seat.${seat}.turn`),
      { tools, key: "spot" },
      history(bids.map((bid, turn) => [t(`seat.${turn % 2}`), bid])),
      spot ? nextBids(spot, options, bids) : !refusal && h("p", { class: "hint" }, t("solving")),
    ),
    h(
      "div",
      { class: "range" },
      myHand(proof.game.cups[seat], proof.game.sides, spot, options, caption),
      spot ? everyHand(spot, options, caption) : h("div", { class: "pending" }),
    ),
  ];
}

/**
 * @param {Spot} spot
 * @param {Option[]} options
 * @param {string[]} bids
 */
function nextBids({ ruled_out, opponent_reach }, options, bids) {
  const surprise = ruled_out.every(Boolean) ? "explorer.never" : opponent_reach === 0 && "explorer.surprised";
  /** @param {Option} option */
  const next = ({ name, frequency, tint }) =>
    button(
      `next-${name}`,
      frequency >= RARE
        ? [swatch(tint), action(name, bids.at(-1)), h("small", {}, percent(frequency, 0))]
        : action(name, bids.at(-1)),
      () => go(["explorer", ...bids, name]),
      { disabled: !isBid(name) },
    );
  const rare = options.filter(({ name, frequency }) => frequency < RARE && isBid(name));
  return [
    h("p", { class: surprise ? "warning" : "hint" }, t(surprise || "explorer.next")),
    h(
      "div",
      { class: "next", "data-group": "next", "data-move": true },
      options.filter(({ frequency }) => frequency >= RARE).map(next),
    ),
    rare.length > 0 &&
      disclosure(
        "rare-bids",
        t("explorer.rare"),
        h("div", { class: "next", "data-group": "rare", "data-move": true }, rare.map(next)),
      ),
  ];
}

/**
 * A hand's actions: those that it takes, the commonest first, and the others, the best first.
 * @param {Spot} spot
 * @param {number} hand
 * @param {Option[]} options
 */
function ranked({ probabilities, values }, hand, options) {
  const all = options.map((option) => ({
    ...option,
    probability: probabilities[hand][option.index],
    win: values[hand][option.index],
  }));
  return [
    all.filter(({ probability }) => probability >= RARE).sort((a, b) => b.probability - a.probability),
    all.filter(({ probability }) => probability < RARE).sort((a, b) => b.win - a.win),
  ];
}

/**
 * It stays chosen from bid to bid.
 * @param {number} size
 * @param {number} sides
 * @param {Spot | undefined} spot
 * @param {Option[]} options
 * @param {string} caption
 */
function myHand(size, sides, spot, options, caption) {
  const held = (walk.hands[size] ?? []).filter((face) => face <= sides);
  /** @param {number[]} held */
  const choose = (held) => change({ hands: { ...walk.hands, [size]: held } });
  const hand = spot?.hands.indexOf(held.join("")) ?? -1;
  return panel(
    t("explorer.mine"),
    {
      class: "mine large",
      id: "my-hand",
      key: "hand-detail",
      tools: held.length > 0 && button("clear-hand", t("clear"), () => choose([]), { kind: "quiet" }),
    },
    openCup("found", held, size, choose),
    held.length < size
      ? [keypad("find", held, sides, choose), h("p", { class: "hint" }, t("explorer.find"))]
      : spot &&
          (hand < 0
            ? h("p", { class: "warning" }, t("error.rerolled"))
            : mixOf(spot, hand, options, caption)),
  );
}

/**
 * @param {Spot} spot
 * @param {number} hand
 * @param {Option[]} options
 * @param {string} caption
 */
function mixOf(spot, hand, options, caption) {
  const [taken, others] = ranked(spot, hand, options);
  const titles = [t("action"), t("option.mix"), t("explorer.win")];
  const shown = [...taken, ...(walk.showsAll ? others : others.slice(0, ALTERNATIVES_SHOWN))];
  const sheet = () => [
    titles,
    ...[...taken, ...others].map(({ name, probability, win }) => [written(name), probability, win]),
  ];
  return [
    h(
      "p",
      { class: "hint" },
      spot.ruled_out[hand]
        ? t("explorer.ruled.out")
        : t("explorer.reach", { chance: percent(spot.shares[hand]) }),
    ),
    listing(
      "mix",
      titles,
      shown.map(({ name, tint, probability, win }) => [
        [swatch(tint), action(name)],
        meter(probability),
        percent(win),
      ]),
    ),
    h(
      "div",
      { class: "verdict" },
      others.length > ALTERNATIVES_SHOWN &&
        button(
          "other-actions",
          t(walk.showsAll ? "explorer.fewer" : "explorer.others"),
          () => change({ showsAll: !walk.showsAll }),
          { kind: "quiet" },
        ),
      takeAway("hand", sheet, { caption: caption + t("explorer.holding", { hand: spot.hands[hand] }) }),
    ),
  ];
}

/**
 * @param {Spot} spot
 * @param {Option[]} options
 * @param {string} caption
 */
function everyHand(spot, options, caption) {
  const tiles = spot.hands.map((spelling, hand) => {
    const [[taken], isOut, dice] = [ranked(spot, hand, options), spot.ruled_out[hand], faces(spelling)];
    const mix = taken.map(({ name, probability }) => `${spoken(name)} ${percent(probability, 0)}`).join(", ");
    const label = `${dice.join(" ")}: ${isOut ? t("explorer.ruled.out") : mix}`;
    function choose() {
      change({ hands: { ...walk.hands, [dice.length]: dice } });
      queueMicrotask(() => find("#my-hand").scrollIntoView({ block: "nearest" }));
    }
    const face = [
      cup(dice),
      h(
        "span",
        { class: "mix" },
        taken.map(({ tint, probability }) =>
          h("i", { "data-tint": tint, style: { flex: 100 * probability } }),
        ),
      ),
      h("span", { class: "top" }, isOut ? t("explorer.ruled.out") : taken[0] && action(taken[0].name)),
      h("span", { class: "hint" }, isOut ? "–" : t("explorer.wins", { chance: percent(spot.wins[hand], 0) })),
    ];
    return button(`hand-${spelling}`, face, choose, {
      class: isOut ? "hand ruled-out" : "hand",
      title: label,
      "aria-label": label,
      "aria-pressed": walk.hands[dice.length]?.join("") === spelling,
    });
  });
  const played = options.filter(({ frequency }) => frequency > 0);
  const sheet = () => [
    [t("explorer.hand"), t("explorer.share"), t("explorer.win"), ...played.map(({ name }) => written(name))],
    ...spot.hands.map((spelling, hand) => [
      spelling,
      spot.shares[hand],
      spot.wins[hand],
      ...played.map(({ index }) => spot.probabilities[hand][index]),
    ]),
  ];
  return panel(
    t("explorer.hands"),
    { key: "every-hand", tools: takeAway("hands", sheet, { caption }) },
    h("p", { class: "hint" }, t("explorer.hands.means")),
    h("div", { class: "hands", "data-group": "hands", style: { "--dice": spot.hands[0].length } }, tiles),
  );
}
