// Dice, hands and bids, as pictures with spoken labels.

import { h, roving, svg } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";

/** A rarer action is left out of a mix, where it would show as 0%. */
export const RARE = 0.005;

/** Each face's pips, as places on a 3 × 3 grid. Higher faces show a numeral. */
const PIPS = [null, [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** A die showing `face`, or one still under its cup if there is none. */
export function die(face) {
  const pip = (place) =>
    svg("circle", { cx: 7 + 5 * (place % 3), cy: 7 + 5 * Math.floor(place / 3), r: face === 1 ? 4 : 2.1 });
  const spread = (pips) => svg("g", { transform: "translate(-1.8 -1.8) scale(1.15)" }, pips.map(pip));
  return svg(
    "svg",
    {
      class: "die",
      "data-face": face ?? "hidden",
      viewBox: "0 0 24 24",
      role: "img",
      "aria-label": face ?? t("hidden"),
    },
    svg("rect", { x: 0.5, y: 0.5, width: 23, height: 23, rx: 5.5 }),
    PIPS[face] ? spread(PIPS[face]) : svg("text", { x: 12, y: 17 }, face ?? "?"),
  );
}

/** The faces of a hand that is spelt `12336`, or `1,2,10`. */
export const faces = (hand, sides) =>
  hand.split(sides > 9 && (hand.includes(",") || hand === "10") ? "," : "").map(Number);

export const cup = (dice) => h("span", { class: "cup" }, dice.map(die));

/** The parts of a bid that is spelt `3x5` or `3x5z`. */
export function parts(spelling) {
  const [, count, face, zhai] = spelling.match(/^(\d+)x(\d+)(z?)$/);
  return { count: Number(count), face: Number(face), zhai: zhai === "z" };
}

/** An action in words, for a label. */
export function spoken(spelling) {
  if (spelling === "challenge") return t("challenge");
  const { count, face, zhai } = parts(spelling);
  return t("bid", { count, face }) + (zhai ? ` ${t("zhai")}` : "");
}

/** An action as a picture. */
export function action(spelling) {
  if (spelling === "challenge") return h("span", { class: "bid", "data-action": spelling }, t("challenge"));
  const { count, face, zhai } = parts(spelling);
  return h(
    "span",
    { class: "bid", "data-action": spelling },
    rich("bid", { count, face: die(face) }),
    zhai && h("small", {}, t("zhai")),
  );
}

/** The bids of a round, each under the name of its bidder. */
export function history(bids, name) {
  return h(
    "ol",
    { class: "history" },
    bids.map((bid, turn) => h("li", {}, h("small", {}, name(turn)), action(bid))),
  );
}

/**
 * A row for each count and a column for each face. `cells` have a `bid` and say whether it is
 * `legal`; `dress` gives a cell's text, the rest of its label, and further attributes.
 */
export function bidGrid(key, cells, dress, choose) {
  const placed = cells.map((cell) => ({ ...cell, ...parts(cell.bid) }));
  const columns = [...new Set(placed.map((cell) => cell.face))].sort((a, b) => a - b);
  const counts = [...new Set(placed.map((cell) => cell.count))].sort((a, b) => a - b);
  const byPlace = new Map(placed.map((cell) => [`${cell.count}x${cell.face}`, cell]));
  const tile = (cell) => {
    if (!cell) return null;
    const { text, label, ...attributes } = dress(cell);
    return h(
      "button",
      {
        type: "button",
        key: `${key}-${cell.bid}`,
        disabled: !cell.legal,
        onclick: () => choose(cell.bid),
        "aria-label": [spoken(cell.bid), label].filter(Boolean).join(", "),
        ...attributes,
      },
      text,
    );
  };
  return roving(
    key,
    h(
      "table",
      { class: "tiles bids" },
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("td", {}),
          columns.map((face) => h("th", { scope: "col" }, die(face))),
        ),
      ),
      h(
        "tbody",
        {},
        counts.map((count) =>
          h(
            "tr",
            {},
            h("th", { scope: "row" }, count),
            columns.map((face) => h("td", {}, tile(byPlace.get(`${count}x${face}`)))),
          ),
        ),
      ),
    ),
  );
}
