// The dice table: my dice and the bids go in, advice and odds come out.

import { limits, newest, notices } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { adviceContent } from "../parts/advice.js";
import { button, disclosure, panel, segments, select, shade, shadeKey, stepper } from "../parts/controls.js";
import { bidGrid, die, history, parts } from "../parts/dice.js";
import { rulesEditor, rulesName, usualRules } from "../parts/rules.js";
import { solves } from "../parts/solve.js";

const MODELS = ["bayes", "threshold", "odds"];
/** Tight enough to play by, and soon enough for a table that is waiting. */
const QUICK_SOLVE = { target: 0.001, time_limit: 30 };
const RISKS = { careful: 0.35, even: 0.5, bold: 0.65 };
/** The grid leaves out the rows above the last one with a bid this likely, unless asked. */
const WORTH_SHOWING = 0.02;

/** Players are numbered from me, in the order of play. The server numbers seats from the opener. */
const state = recall("table", {
  cups: [5, 5],
  sides: 6,
  rules: usualRules,
  model: "bayes",
  risk: "even",
  opener: 1,
  hand: [],
  bids: [],
});
let answer = null;
let zhai = false;
let allRows = false;
/** The round as it was before each change, for Undo. */
const past = [];

const ask = newest();
const notice = notices();
const setup = h("section", { class: "panel" });
const myDice = h("div", {});
const advice = h("section", { class: "panel felt advice", key: "advice", "aria-live": "polite" });
const bids = h("div", {});

const playerAt = (turn) => (state.opener + turn) % state.cups.length;
const playerName = (player) =>
  player === 0 ? t("me") : t(state.cups.length === 2 ? "opponent" : "player", { number: player + 1 });
const handIsFull = () => state.hand.length === state.cups[0];

const seating = () => ({
  dice: state.cups.map((_, seat) => state.cups[playerAt(seat)]),
  sides: state.sides,
  rules: state.rules,
});
const solvable = () =>
  state.cups.length === 2 &&
  Math.max(...state.cups) <= limits.solved_cup &&
  state.sides <= limits.solved_sides;

/** The last solve made here, which the equilibrium model plays while the table stays the same. */
let solve = null;
const adopt = (status) => {
  solve = status;
  change({});
};
const solver = solves("table", { started: () => adopt(null), solved: adopt, resumed: adopt });
const solving = h(
  "div",
  { class: "stack" },
  solver.starter(t("table.solve"), () => ({ table: seating(), ...QUICK_SOLVE })),
  solver.report,
);

function isSolved({ dice, sides, rules }) {
  const game = solve?.game;
  return (
    String(game?.cups) === String(dice) &&
    game.sides === sides &&
    Object.keys(rules).every((name) => game.rules[name] === rules[name])
  );
}

export function table() {
  solver.resume();
  return h(
    "div",
    { class: "columns" },
    h("div", { class: "column" }, setup, solving, myDice, notice.element, advice),
    h("div", { class: "column" }, bids),
  );
}

function change(changes) {
  const { cups, sides, opener } = Object.assign(state, changes);
  state.opener = opener < cups.length ? opener : 0;
  state.hand = state.hand.filter((face) => face <= sides).slice(0, cups[0]);
  if (state.model === "equilibrium" && !solvable()) state.model = MODELS[0];
  remember("table", state);

  const table = seating();
  solving.hidden = state.model !== "equilibrium" || isSolved(table);
  drawSetup();
  drawDice();
  // Until the answer comes, the grid is that of the last position, and takes no taps.
  bids.ariaBusy = true;
  notice.during(async () => {
    try {
      show(
        await ask("dice/table", {
          table,
          seat: (cups.length - state.opener) % cups.length,
          hand: handIsFull() ? state.hand.join(",") : null,
          bids: state.bids.join(" "),
          model: solving.hidden ? state.model : MODELS[0],
          risk: RISKS[state.risk],
          solve: solve?.id,
        }),
      );
    } catch (error) {
      if (error.code === "forgotten") return adopt(null);
      if (error.name !== "AbortError") show(null);
      throw error;
    }
  });
}

function show(latest) {
  answer = latest;
  const guide = answer?.advice?.action ?? "challenge";
  const followed = guide === "challenge" ? state.bids.at(-1) : guide;
  zhai = followed?.endsWith("z") ?? false;
  bids.ariaBusy = false;
  drawAdvice();
  drawBids();
}

function play(changes) {
  past.push({ hand: state.hand, bids: state.bids });
  change(changes);
}

const addBid = (bid) => bids.ariaBusy === "true" || play({ bids: [...state.bids, bid] });
const undo = () => change(past.pop() ?? { bids: state.bids.slice(0, -1) });

function drawSetup() {
  const { cups, sides, rules } = state;
  const seat = (players) =>
    change({ cups: Array.from({ length: players }, (_, player) => cups[player] ?? cups.at(-1)) });
  const cup = (dice, player) =>
    stepper(`cup-${player}`, t("dice.of", { name: playerName(player) }), dice, [1, limits.cup], (dice) =>
      change({ cups: cups.with(player, dice) }),
    );
  const models = MODELS.concat(solvable() ? ["equilibrium"] : []).map((model) => [
    model,
    t(`model.${model}`),
  ]);
  const total = cups.reduce((sum, dice) => sum + dice);
  fill(
    setup,
    disclosure(
      "setup",
      t("table.summary", { players: cups.length, dice: total, rules: rulesName(rules) }),
      h(
        "div",
        { class: "stack" },
        h(
          "div",
          { class: "fields" },
          stepper("players", t("players"), cups.length, [2, limits.players], seat),
          stepper("sides", t("sides"), sides, [2, limits.sides], (sides) => change({ sides })),
          cups.map(cup),
        ),
        rulesEditor("table", rules, (rules) => change({ rules })),
        h(
          "div",
          { class: "fields" },
          select("model", t("model"), state.model, models, (model) => change({ model })),
          select(
            "risk",
            t("risk"),
            state.risk,
            Object.keys(RISKS).map((risk) => [risk, t(`risk.${risk}`)]),
            (risk) => change({ risk }),
          ),
        ),
      ),
    ),
  );
}

function drawDice() {
  const { hand, cups, sides } = state;
  const tap = (key, face, label, hand) =>
    h(
      "button",
      {
        type: "button",
        class: "tap",
        key,
        "aria-label": t(label, { face }),
        onclick: () => change({ hand }),
      },
      die(face),
    );
  const slot = (_, place) =>
    place < hand.length
      ? tap(`held-${place}`, hand[place], "die.remove", hand.toSpliced(place, 1))
      : die(null);
  const key = (_, index) =>
    tap(
      `add-${index + 1}`,
      index + 1,
      "die.add",
      [...hand, index + 1].sort((a, b) => a - b),
    );
  fill(
    myDice,
    panel(
      t("my.dice"),
      {
        class: "large",
        tools: button("new-round", t("round.new"), () => play({ hand: [], bids: [] }), {
          class: "button quiet",
        }),
      },
      h("div", { class: "cup", key: "my-dice" }, Array.from({ length: cups[0] }, slot)),
      !handIsFull() && h("div", { class: "keypad" }, Array.from({ length: sides }, key)),
    ),
  );
}

function drawAdvice() {
  advice.hidden = !answer;
  if (!answer) return;
  const players = state.cups.length;
  const takeTurn = () => change({ opener: (players - (state.bids.length % players)) % players });
  const waiting = () => [
    h(
      "div",
      { class: "verdict" },
      h("p", { class: "prompt" }, t("table.waiting", { name: playerName(playerAt(state.bids.length)) })),
      button("my-turn", t("table.my.turn"), takeTurn),
    ),
    h("p", { class: "hint" }, t("table.tap.bid")),
  ];
  const needDice = () => [
    h("p", { class: "prompt" }, t("table.tap.dice")),
    h("p", { class: "hint" }, t("table.blind")),
  ];
  const model = answer.advice && ` · ${t(`model.${answer.advice.model}`)}`;
  fill(
    advice,
    h("h2", {}, t("advice"), model),
    answer.advice ? adviceContent(answer.advice, addBid) : handIsFull() ? waiting() : needDice(),
  );
}

function drawBids() {
  const openers = state.cups.map((_, player) => [
    player,
    t(player ? "opens" : "i.open", { name: playerName(player) }),
  ]);
  const opener = select("opener", t("opener"), state.opener, openers, (opener) => change({ opener }));
  opener.classList.add("bare");
  const tools = [opener, button("undo", t("undo"), undo, { disabled: !past.length && !state.bids.length })];
  fill(
    bids,
    panel(
      t("bids"),
      { tools },
      h(
        "div",
        { class: "round" },
        history(state.bids, (turn) => playerName(playerAt(turn))),
        h(
          "p",
          { class: "hint", key: "truth" },
          answer?.probability == null
            ? t("table.no.bids")
            : t("table.truth", { chance: percent(answer.probability) }),
        ),
      ),
      answer && grid(),
    ),
  );
}

function grid() {
  const [last, advised] = [answer.bids.at(-1), answer.advice?.action];
  const twins = new Set(answer.board.map(({ bid }) => bid));
  const hasZhai = answer.board.some(({ bid }) => bid.endsWith("z"));
  // A bid that exists only as 斋 is on both sides of the switch.
  const cells = answer.board.filter(({ bid }) =>
    bid.endsWith("z") ? zhai || !twins.has(bid.slice(0, -1)) : !zhai,
  );

  const counts = (keep) => cells.filter(keep).map(({ bid }) => parts(bid).count);
  const lowest = Math.min(...counts(({ bid, legal }) => legal || bid === last));
  const highest = Math.max(
    lowest + 3,
    ...counts(({ bid, probability }) => probability >= WORTH_SHOWING || bid === advised),
  );
  const near = cells.filter(({ bid }) => parts(bid).count >= lowest && parts(bid).count <= highest);

  const dress = ({ bid, probability }) => ({
    text: percent(probability, 0),
    label: [t("true.chance", { chance: percent(probability, 0) }), bid === advised && t("advised")]
      .filter(Boolean)
      .join(", "),
    class: bid === advised ? "advised" : bid === last ? "standing" : null,
    ...shade(probability),
  });
  const redraw = (set) => (value) => (set(value), drawBids());
  return [
    hasZhai &&
      segments(
        "zhai",
        t("zhai"),
        zhai,
        [
          [false, t("zhai.off")],
          [true, t("zhai.on")],
        ],
        redraw((value) => (zhai = value)),
      ),
    bidGrid("bid", allRows || !near.length ? cells : near, dress, addBid),
    h(
      "div",
      { class: "verdict" },
      shadeKey(t("table.unlikely"), t("table.likely")),
      near.length < cells.length &&
        button(
          "all-rows",
          t(allRows ? "rows.fewer" : "rows.all"),
          redraw(() => (allRows = !allRows)),
          { class: "button quiet" },
        ),
    ),
  ];
}
