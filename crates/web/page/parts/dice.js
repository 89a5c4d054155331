// Dice, hands and bids, as pictures with spoken labels.

import { h, svg } from "../lib/dom.js";
import { rich, t } from "../lib/words.js";
import { button } from "./controls.js";
import { grid } from "./figures.js";

/** A rarer action is left out of a mix, where it would show as 0%. */
export const RARE = 0.005;

/** Each face's pips, as places on a 3 × 3 grid. Higher faces show a numeral. */
const PIPS = [null, [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number | null} face With none, the die is still under its cup. */
export function die(face) {
  // Each pip is a stroke of no length.
  const pips = PIPS[face ?? 0]?.map(
    (place) => `M${6.25 + 5.75 * (place % 3)} ${6.25 + 5.75 * Math.floor(place / 3)}h0`,
  );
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
    pips ? svg("path", { d: pips.join("") }) : svg("text", { x: 12, y: 17 }, face ?? "?"),
  );
}

/** @param {string} hand Of a solved game, whose faces are one digit each. */
export const faces = (hand) => [...hand].map(Number);

/** @param {(number | null)[]} dice */
export const cup = (dice) => h("span", { class: "cup" }, dice.map(die));

/**
 * A cup that is being entered. A tap takes a die out.
 * @param {string} key
 * @param {number[]} held
 * @param {number} size
 * @param {(held: number[]) => void} change
 */
export function openCup(key, held, size, change) {
  const slots = Array.from({ length: size }, (_, place) =>
    place < held.length
      ? button(`${key}-${place}`, die(held[place]), () => change(held.toSpliced(place, 1)), {
          class: "tap",
          "aria-label": t("die.remove", { face: held[place] }),
        })
      : die(null),
  );
  return h("div", { class: "cup", key }, slots);
}

/**
 * The keys that add a die to it.
 * @param {string} key
 * @param {number[]} held
 * @param {number} sides
 * @param {(held: number[]) => void} change
 */
export function keypad(key, held, sides, change) {
  const keys = Array.from({ length: sides }, (_, index) => index + 1).map((face) =>
    button(`${key}-${face}`, die(face), () => change([...held, face].sort((a, b) => a - b)), {
      class: "tap",
      "data-repeats": true,
      "aria-label": t("die.add", { face }),
    }),
  );
  return h("div", { class: "keypad" }, keys);
}

/** @param {string} spelling Of an action. A bid is `3x5` or `3x5z`. */
export const isBid = (spelling) => /^\d/.test(spelling);

/** @param {string} bid */
export function parts(bid) {
  const [count, face] = bid.split(/[xz]/).map(Number);
  return { count, face, zhai: bid.endsWith("z") };
}

/**
 * An action in words, for a label.
 * @param {string} spelling
 */
export function spoken(spelling) {
  if (!isBid(spelling)) return t(`call.${spelling}`);
  const { count, face, zhai } = parts(spelling);
  return t("bid", { count, face }) + (zhai ? ` ${t("zhai")}` : "");
}

/**
 * An action as a picture.
 * @param {string} spelling
 */
export function action(spelling) {
  const { count, face, zhai } = parts(spelling);
  return h(
    "span",
    { class: "bid", "data-action": spelling },
    isBid(spelling) ? rich("bid", { count, face: die(face) }) : spoken(spelling),
    zhai && h("small", {}, t("zhai")),
  );
}

/**
 * What has been said in a round, with the latest in sight.
 * @param {[string, string][]} said Each a name and an action.
 */
export function history(said) {
  /** @param {HTMLElement} list */
  function drawn(list) {
    if (list.dataset.length !== String(said.length)) list.scrollLeft = list.scrollWidth;
    list.dataset.length = String(said.length);
  }
  const items = said.map(([name, spelling]) => h("li", {}, h("small", {}, name), action(spelling)));
  return h("ol", { class: "history", drawn }, items);
}

/**
 * A row for each count and a column for each face.
 * @template {{bid: string}} Square
 * @param {string} key
 * @param {Square[]} squares
 * @param {(square: Square) => Attributes} dress Gives its `text`, the rest of its `label`, and attributes.
 */
export function bidGrid(key, squares, dress) {
  const places = squares.map(({ bid }) => parts(bid));
  const byPlace = new Map(places.map(({ count, face }, index) => [`${count}x${face}`, squares[index]]));
  const [counts, columns] = [places.map(({ count }) => count), places.map(({ face }) => face)].map((all) =>
    [...new Set(all)].sort((a, b) => a - b),
  );
  /** @param {Square | undefined} square */
  function tile(square) {
    if (!square) return null;
    const { text, label, ...attributes } = dress(square);
    const name = [spoken(square.bid), label].filter(Boolean).join(", ");
    return h(
      "button",
      { type: "button", key: `${key}-${square.bid}`, "aria-label": name, ...attributes },
      text,
    );
  }
  return grid(
    { class: "tiles bids", "data-group": key, style: { "--columns": columns.length } },
    ["", ...columns.map(die)],
    counts.map((count) => [count, ...columns.map((face) => tile(byPlace.get(`${count}x${face}`)))]),
  );
}
