// The card game's table as a heat map, and the strategy behind each cell.

import { call, limits } from "../lib/api.js";
import { find, h } from "../lib/dom.js";
import { query } from "../lib/query.js";
import { saved } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { button, named, panel, placeholder, segments, stepper } from "../parts/controls.js";
import { grid, listing, meter, shade, shadeKey, signedShade, takeAway } from "../parts/figures.js";

const QUANTITIES = ["value", "bluff", "believe", "gap"];

const [state, change] = saved("cards", {
  n: 5,
  m: 5,
  hidden: 1,
  show: "value",
  /** The cell that is open, unless it is the whole deck's. */
  chosen: /** @type {{n: number, m: number} | null} */ (null),
});

/** @type {(input: Deck & {show: string}) => Asked<{values: number[][], show: string}>} */
const askTable = query((input, signal) => call("cards/table", input, signal));
/** @type {(input: Deck) => Asked<CardTurn>} */
const askStrategy = query((input, signal) => call("cards/strategy", input, signal));

export function cards() {
  const { n, m, hidden, show } = state;
  const chosen = state.chosen ?? { n, m };
  const [table, turn] = [askTable({ n, m, hidden, show }).answer, askStrategy({ ...chosen, hidden }).answer];
  const controls = [
    deckFields("deck", state, 0, (deck) => change({ ...deck, chosen: null })),
    segments("show", t("cards.show"), show, named("show", QUANTITIES), (show) => change({ show })),
    h("p", { class: "hint" }, t(`show.${show}.means`), t("cards.axes")),
  ];
  return h(
    "div",
    { class: "columns reversed" },
    h("div", { class: "column" }, h("section", { class: "panel" }, controls, heatMap(table, chosen))),
    h(
      "div",
      { class: "column", id: "state", "aria-live": "polite" },
      turn ? strategy(turn) : placeholder(t("solving")),
    ),
  );
}

/** @param {Deck} deck */
const deckSum = ({ n, m, hidden }) => [n, m, hidden].join("+");

/** @param {Deck} deck */
const deckName = ({ n, m, hidden }) => t("deck.name", { n, m, hidden });

/**
 * The three numbers that make a deck.
 * @param {string} key
 * @param {Deck} deck
 * @param {number} least The fewest cards in a hand.
 * @param {(changes: Partial<Deck>) => void} change
 */
export function deckFields(key, deck, least, change) {
  const fields = /** @type {const} */ (["n", "m", "hidden"]).map((name) =>
    stepper(
      `${key}-${name}`,
      t(`deck.${name}`),
      deck[name],
      [name === "hidden" ? 1 : least, limits.cards],
      (cards) => change({ [name]: cards }),
    ),
  );
  return h("div", { class: "fields three" }, fields);
}

/**
 * Its cells are there, and take taps, before their figures are.
 * @param {{values: number[][]} | undefined} table
 * @param {{n: number, m: number}} chosen
 */
function heatMap(table, chosen) {
  const isSigned = state.show === "gap";
  const spread = table?.values.flat().flatMap((value) => (isSigned ? [value, -value] : value)) ?? [];
  const [low, high] = [Math.min(...spread), Math.max(...spread)];
  /** @type {(value: number, decimals: number) => string} */
  const text = (value, decimals) => (isSigned ? signed(100 * value) : percent(value, decimals));
  /** @type {(n: number, m: number) => Shape} */
  function cell(n, m) {
    const value = table?.values[n][m];
    function open() {
      change({ chosen: { n, m } });
      find("#state").scrollIntoView({ block: "nearest" });
    }
    return button(`state-${n}-${m}`, value != null && text(value, 0), open, {
      class: null,
      "aria-pressed": n === chosen.n && m === chosen.m,
      "aria-label": `${t("cards.state", { n, m })}: ${value == null ? "" : text(value, 1)}`,
      ...(value != null &&
        (isSigned ? signedShade(value / (high || 1)) : shade((value - low) / (high - low || 1)))),
    });
  }
  const [rows, columns] = [state.n, state.m].map((most) =>
    Array.from({ length: most + 1 }, (_, cards) => cards),
  );
  const tiles = grid(
    { class: "tiles deck", "data-group": "states", style: { "--columns": columns.length } },
    ["", ...columns],
    rows.map((n) => [n, ...columns.map((m) => cell(n, m))]),
  );
  return [
    h("div", { class: "scroll" }, tiles),
    h(
      "div",
      { class: "verdict" },
      table && shadeKey(text(low, 1), text(high, 1), isSigned),
      table &&
        takeAway(
          `cards-${state.show}`,
          () => [[t("cards.corner"), ...columns], ...table.values.map((row, n) => [n, ...row])],
          {
            caption:
              t(isSigned ? "cards.gap.caption" : `show.${state.show}.means`) +
              t("cards.axes") +
              t("space") +
              deckName(state),
            variant: deckSum(state),
          },
        ),
    ),
  ];
}

/** @param {number} points */
function signed(points) {
  const size = Math.abs(points).toFixed(1);
  return Number(size) === 0 ? "0" : (points > 0 ? "+" : "−") + size;
}

/** @param {CardTurn} turn */
function strategy(turn) {
  /** @param {string} name Of a move or a reply. */
  const share = (name) => Number(Reflect.get(turn, name));
  /** @type {(key: string, names: string[]) => Shape} */
  const mix = (key, names) =>
    listing(
      key,
      null,
      names.filter((name) => share(name) > 0).map((name) => [t(`mix.${name}`), meter(share(name))]),
    );
  const [rows, columns] = [turn.rows, turn.columns].map((names) =>
    names.map((name) => name.replace(" ", "_")),
  );
  /** @param {string} name */
  const heading = (name) => [t(`move.${name}`), h("small", {}, percent(share(name)))];
  const sheet = () => [
    ["", ...columns.map((name) => t(`move.${name}`))],
    ...rows.map((name, row) => [t(`move.${name}`), ...turn.matrix[row]]),
  ];
  const isStaged = turn.matrix.length > 0;
  return [
    panel(
      t("cards.state", { n: turn.n, m: turn.m }),
      { class: "felt", key: "strategy" },
      h("p", { class: "headline" }, t("cards.wins", { chance: percent(turn.value, 3) })),
      isStaged
        ? [
            h("p", {}, t("cards.mover")),
            mix("mover", ["guess", "ask", "bluff"]),
            h("p", {}, t("cards.reply")),
            mix("reply", ["believe", "guess_another", "doubt"]),
          ]
        : h("p", {}, t(turn.m === 0 ? "cards.no.theirs" : "cards.no.mine")),
      h("p", { class: "hint" }, t("cards.guess.now", { chance: percent(turn.guess_value) })),
    ),
    isStaged &&
      panel(
        t("cards.stage"),
        {
          tools: takeAway("stage", sheet, {
            caption: t("cards.stage.means") + t("space") + deckName(turn),
            variant: deckSum(turn),
          }),
        },
        h("p", { class: "hint" }, t("cards.stage.means")),
        grid(
          { class: "payoffs", key: "stage" },
          ["", ...columns.map(heading)],
          rows.map((name, row) => [
            heading(name),
            ...turn.matrix[row].map((win) => h("span", { class: "played" }, percent(win, 2))),
          ]),
        ),
      ),
  ];
}
