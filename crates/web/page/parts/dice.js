// Dice, hands and bids, as pictures with spoken labels.

import { h, svg } from "../lib/dom.js";
import { percent, rich, t } from "../lib/words.js";
import { button, segments } from "./controls.js";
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

/** @param {string} hand Its faces have commas between if any has two digits. */
export const faces = (hand) => hand.split(hand.includes(",") ? "," : "").map(Number);

/**
 * The faces to mark in a cup at a showdown. A cup that counts nothing, as a straight may, has none.
 * @param {Counting} counting
 * @param {number | null} matches What the cup counts, if all its dice are known.
 */
export const countedIn = ({ counted_faces }, matches) => (matches === 0 ? [] : counted_faces);

/**
 * @param {number | null} face
 * @param {number[]} [counted] At a showdown, the faces that count.
 */
function dieInCup(face, counted) {
  const shape = die(face);
  if (face && counted) shape.attributes["data-counted"] = counted.includes(face) ? "yes" : "no";
  return shape;
}

/** @type {(dice: (number | null)[], counted?: number[]) => Shape} */
export const cup = (dice, counted) =>
  h(
    "span",
    { class: "cup" },
    dice.map((face) => dieInCup(face, counted)),
  );

/** @param {Counting | undefined} counting */
export const lostWild = (counting) =>
  counting?.lost_wild &&
  h(
    "p",
    { class: "badge lost-wild", key: "lost-wild" },
    rich("wild.lost", { face: die(counting.lost_wild) }),
  );

/**
 * A cup that is being entered. A tap takes a die out.
 * @param {string} key
 * @param {number[]} held
 * @param {number} size
 * @param {(held: number[]) => void} change
 * @param {number[]} [counted] At a showdown, the faces that count.
 */
export function openCup(key, held, size, change, counted) {
  const slots = Array.from({ length: size }, (_, place) =>
    place < held.length
      ? button(`${key}-${place}`, dieInCup(held[place], counted), () => change(held.toSpliced(place, 1)), {
          class: "tap",
          "aria-label": t("die.remove", { face: held[place] }),
        })
      : die(null),
  );
  return h("div", { class: "cup open", key }, slots);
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

/** @param {string} spelling Of an action, which a table for print gives in the reader's language unless it is a bid. */
export const written = (spelling) => (isBid(spelling) ? spelling : spoken(spelling));

/**
 * An action as a picture.
 * @param {string} spelling
 * @param {string} [before] The bid that it answers. A plain bid after a 斋 one is 飞.
 */
export function action(spelling, before) {
  const { count, face, zhai } = parts(spelling);
  const mark = zhai ? t("zhai") : isBid(spelling) && before?.endsWith("z") && t("fei");
  return h(
    "span",
    { class: "bid", "data-action": spelling },
    isBid(spelling) ? rich("bid", { count, face: die(face) }) : spoken(spelling),
    mark && h("small", {}, mark),
  );
}

/**
 * An action with its share of a mix.
 * @param {string} spelling
 * @param {number} share
 * @param {string} [before] The bid that it answers.
 */
export const mixed = (spelling, share, before) =>
  h("span", {}, action(spelling, before), " ", percent(share, 0));

/** @param {string[]} bids Of a round so far, which this gives as a caption's sentence. */
export const afterBids = (bids) =>
  t(bids.length ? "explorer.after" : "explorer.opening", { bids: bids.join(" ") });

/**
 * The switch between the plain bids and the 斋 ones.
 * @param {string} key
 * @param {boolean} isZhai
 * @param {(isZhai: boolean) => void} change
 */
export const zhaiSwitch = (key, isZhai, change) =>
  segments(
    key,
    t("zhai.switch"),
    isZhai,
    [
      [false, t("fei")],
      [true, t("zhai")],
    ],
    change,
  );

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
  const items = said.map(([name, spelling], turn) =>
    h("li", {}, h("small", {}, name), action(spelling, said[turn - 1]?.[1])),
  );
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
    { class: "tiles bids", "data-group": key, "data-move": true, style: { "--columns": columns.length } },
    ["", ...columns.map(die)],
    counts.map((count) => [count, ...columns.map((face) => tile(byPlace.get(`${count}x${face}`)))]),
  );
}
