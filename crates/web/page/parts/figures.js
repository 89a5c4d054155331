// Numbers on show: tables, bars and shades, and a table's way out as a file.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { download } from "../lib/files.js";
import { reporting } from "../lib/notices.js";
import { percent, t } from "../lib/words.js";
import { bareSelect } from "./controls.js";

/** @type {Record<string, {name: string, extension: string}>} */
const FORMATS = {
  csv: { name: "CSV", extension: "csv" },
  markdown: { name: "Markdown", extension: "md" },
  latex: { name: "LaTeX", extension: "tex" },
};

const SHADES = [0, 1, 2, 3, 4, 5, 6, 7];
const SIGNED_SHADES = ["loss-3", "loss-2", "loss-1", "even", "gain-1", "gain-2", "gain-3"];

/** In a figure that was worked out, any further decimals are rounding. */
const SOUND_DECIMALS = 12;

/**
 * The control that saves a table.
 * @param {string} name The file's.
 * @param {(format: string) => Cell[][]} rows The titles first.
 * @param {{caption?: string, variant?: string, isTyped?: boolean}} [options] The `variant` goes into the file's name.
 *   Numbers that were typed keep all their decimals.
 */
export function takeAway(name, rows, { caption, variant, isTyped } = {}) {
  /** @param {Cell} cell */
  const sound = (cell) =>
    typeof cell === "number" && !isTyped ? Number(cell.toFixed(SOUND_DECIMALS)) : cell;
  /** @param {string} format */
  async function save(format) {
    const { text } = await call("sheets", {
      format,
      caption,
      rows: rows(format).map((row) => row.map(sound)),
    });
    // Without a byte-order mark, Excel would garble any Chinese.
    const mark = format === "csv" && /\P{ASCII}/u.test(text) ? "\ufeff" : "";
    download(`${name}${variant ? `-${variant}` : ""}.${FORMATS[format].extension}`, mark + text);
  }
  /** @type {[string, string][]} */
  const choices = [["", t("save.as")]];
  for (const [format, { name }] of Object.entries(FORMATS)) choices.push([format, name]);
  const control = bareSelect(
    `save-${name}`,
    t("save.as"),
    "",
    choices,
    (format) => format && reporting(save(format)),
  );
  return h("span", { class: "take-away" }, control);
}

/**
 * @param {[string, string, Content][]} entries Each a key, a label and a value.
 */
export function statistics(entries) {
  const items = entries.map(([key, label, value]) =>
    h("div", { class: "statistic" }, h("dt", {}, label), h("dd", { key }, value)),
  );
  return h("dl", { class: "statistics" }, items);
}

/**
 * A probability as a bar and as a number.
 * @param {number} probability
 */
export function meter(probability, text = percent(probability)) {
  return h(
    "span",
    { class: "meter" },
    h(
      "span",
      { class: "track", "aria-hidden": true },
      h("span", { style: { width: `${100 * probability}%` } }),
    ),
    h("span", { class: "amount" }, text),
  );
}

/**
 * A table whose rows each start with their heading.
 * @param {Attributes} attributes
 * @param {Content[] | null} titles
 * @param {Content[][]} rows
 */
export function grid(attributes, titles, rows) {
  const title = (/** @type {Content} */ name) =>
    name === "" ? h("td", {}) : h("th", { scope: "col" }, name);
  const row = (/** @type {Content[]} */ [name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "table",
    attributes,
    titles && h("thead", {}, h("tr", {}, titles.map(title))),
    h("tbody", {}, rows.map(row)),
  );
}

/** @type {(key: string, titles: Content[] | null, rows: Content[][]) => Shape} */
export const listing = (key, titles, rows) => grid({ class: "listing", key }, titles, rows);

/**
 * A box in which a table scrolls under its headings.
 * @param {Content} table
 */
export const scrolling = (table) => h("div", { class: "scroll", tabindex: 0 }, table);

/**
 * The attributes that shade a cell from pale to dark, with text that stays readable.
 * @param {number} share From 0 to 1.
 */
export const shade = (share) => ({
  "data-shade": SHADES[Math.floor(Math.max(share, 0) * SHADES.length)] ?? SHADES.at(-1),
});

/**
 * The same for a quantity with a sign.
 * @param {number} share From −1 to 1.
 */
export const signedShade = (share) => ({
  "data-shade": SIGNED_SHADES[3 + Math.sign(share) * Math.round(3 * Math.abs(share))],
});

/**
 * @param {string} low
 * @param {string} high
 */
export function shadeKey(low, high, isSigned = false) {
  const swatches = (isSigned ? SIGNED_SHADES : SHADES).map((step) => h("i", { "data-shade": step }));
  return h("p", { class: "shade-key" }, low, h("span", { "aria-hidden": true }, swatches), high);
}
