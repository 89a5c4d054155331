// The card game's table as a heat map, and the strategy behind each cell.

import { limits, newest, notices } from "../lib/api.js";
import { fill, h, roving } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { percent, t } from "../lib/words.js";
import { listing, meter, panel, segments, shade, shadeKey, signedShade, stepper } from "../parts/controls.js";

const QUANTITIES = ["value", "bluff", "believe", "gap"];

const state = recall("cards", { n: 5, m: 5, hidden: 1, show: "value" });
const [askTable, askStrategy] = [newest(), newest()];
const notice = notices();
const controls = h("div", { class: "stack" });
const map = h("div", { class: "stack" });
const detail = h("div", { class: "column", "aria-live": "polite" });

export function cards() {
  change({});
  return h(
    "div",
    { class: "columns reversed" },
    h("div", { class: "column" }, h("section", { class: "panel" }, controls, notice.element, map)),
    detail,
  );
}

/** The three numbers that make a deck. */
export function deckFields(key, deck, least, change) {
  const field = (name, least) =>
    stepper(`${key}-${name}`, t(`deck.${name}`), deck[name], [least, limits.cards], (cards) =>
      change({ [name]: cards }),
    );
  return h("div", { class: "fields three" }, field("n", least), field("m", least), field("hidden", 1));
}

let chosen;

function change(changes) {
  remember("cards", Object.assign(state, changes));
  if (!changes.show) chosen = { n: state.n, m: state.m };
  fill(
    controls,
    deckFields("deck", state, 0, change),
    segments(
      "show",
      t("cards.show"),
      state.show,
      QUANTITIES.map((show) => [show, t(`show.${show}`)]),
      (show) => change({ show }),
    ),
  );
  notice.during(async () => {
    drawMap(await askTable("cards/table", state));
    await drawStrategy();
  });
}

function drawMap({ values, show }) {
  const isSigned = show === "gap";
  const spread = values.flat().flatMap((value) => (isSigned ? [value, -value] : value));
  const [low, high] = [Math.min(...spread), Math.max(...spread)];
  const text = (value, decimals) => (isSigned ? signed(100 * value) : percent(value, decimals));
  const open =
    (n, m) =>
    async ({ currentTarget }) => {
      chosen = { n, m };
      map.querySelector('[aria-pressed="true"]').ariaPressed = false;
      currentTarget.ariaPressed = true;
      await notice.during(drawStrategy);
      detail.firstChild?.scrollIntoView({ block: "nearest" });
    };
  const cell = (n) => (value, m) =>
    h(
      "td",
      {},
      h(
        "button",
        {
          type: "button",
          key: `state-${n}-${m}`,
          "aria-pressed": n === chosen.n && m === chosen.m,
          onclick: open(n, m),
          "aria-label": `${t("cards.state", { n, m })}: ${text(value, 1)}`,
          ...(isSigned ? signedShade(value / (high || 1)) : shade((value - low) / (high - low || 1))),
        },
        text(value, 0),
      ),
    );
  fill(
    map,
    h("p", { class: "hint" }, t(`show.${show}.means`), t("cards.axes")),
    h(
      "div",
      { class: "scroll" },
      roving(
        "states",
        h(
          "table",
          { class: "tiles deck", style: { "--columns": values[0].length } },
          h(
            "thead",
            {},
            h(
              "tr",
              {},
              h("td", {}),
              values[0].map((_, m) => h("th", { scope: "col" }, m)),
            ),
          ),
          h(
            "tbody",
            {},
            values.map((row, n) => h("tr", {}, h("th", { scope: "row" }, n), row.map(cell(n)))),
          ),
        ),
      ),
    ),
    shadeKey(text(low, 1), text(high, 1), isSigned),
  );
}

function signed(points) {
  const size = Math.abs(points).toFixed(1);
  return Number(size) === 0 ? "0" : (points > 0 ? "+" : "−") + size;
}

async function drawStrategy() {
  const turn = await askStrategy("cards/strategy", { ...chosen, hidden: state.hidden });
  const moves = (key, names) =>
    listing(
      key,
      null,
      names.filter((name) => turn[name] > 0).map((name) => [t(`mix.${name}`), meter(turn[name])]),
    );
  const staged = turn.matrix.length > 0;
  fill(
    detail,
    panel(
      t("cards.state", turn),
      { class: "felt", key: "strategy" },
      h("p", { class: "headline" }, t("cards.wins", { chance: percent(turn.value, 3) })),
      staged
        ? [
            h("p", {}, t("cards.mover")),
            moves("mover", ["guess", "ask", "bluff"]),
            h("p", {}, t("cards.reply")),
            moves("reply", ["believe", "guess_another", "doubt"]),
          ]
        : h("p", {}, t(turn.m === 0 ? "cards.no.theirs" : "cards.no.mine")),
      h("p", { class: "hint" }, t("cards.guess.now", { chance: percent(turn.guess_value) })),
    ),
    staged && panel(t("cards.stage"), {}, h("p", { class: "hint" }, t("cards.stage.means")), stageGame(turn)),
  );
}

function stageGame(turn) {
  const field = (name) => name.replace(" ", "_");
  const heading = (scope, name) =>
    h("th", { scope }, t(`move.${field(name)}`), h("small", {}, percent(turn[field(name)])));
  return h(
    "table",
    { class: "payoffs", key: "stage" },
    h(
      "tr",
      {},
      h("td", {}),
      turn.columns.map((name) => heading("col", name)),
    ),
    turn.rows.map((name, row) =>
      h(
        "tr",
        {},
        heading("row", name),
        turn.matrix[row].map((win) => h("td", { class: "played" }, percent(win, 2))),
      ),
    ),
  );
}
