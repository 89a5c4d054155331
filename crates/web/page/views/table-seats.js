// Who sits at the table, with how many dice, and the way to the settings.

import { h, svg } from "../lib/dom.js";
import { go } from "../lib/route.js";
import { t } from "../lib/words.js";
import { button } from "../parts/controls.js";
import { rulesName } from "../parts/rules.js";
import { dice, evening, nameOf } from "../state/evening.js";

const SLIDERS = "M4 7h16M4 17h16M9 4v6M15 14v6";

/** @param {HTMLElement} list It scrolls to the player to act, once for each turn. */
function showTurn(list) {
  const seat = list.querySelector("[aria-current]");
  if (!(seat instanceof HTMLElement) || list.dataset.turn === seat.dataset.key) return;
  list.dataset.turn = seat.dataset.key;
  // At the right, it is clear of a badge that sticks to the left.
  list.scrollLeft = seat.offsetLeft + seat.offsetWidth - list.clientWidth;
}

/** @param {Turn} [turn] */
export function seats(turn) {
  const { standing, rules } = evening;
  const players = dice().map((count, player) =>
    h(
      "li",
      {
        key: `seat-${player}`,
        "data-out": count === 0 && player !== standing.winner,
        "aria-current": player === turn?.turn ? "true" : null,
      },
      h("bdi", {}, nameOf(player)),
      h(
        "b",
        {},
        count || player === standing.winner ? count : t("out"),
        Number(standing.drinks?.[player]) > 0 &&
          h("small", {}, t("drinks", { count: standing.drinks?.[player] })),
      ),
    ),
  );
  return h(
    "div",
    { class: "seats" },
    h(
      "ol",
      { tabindex: 0, "aria-label": t("players"), drawn: showTurn },
      standing.palifico && h("li", { class: "badge", key: "palifico" }, t("palifico")),
      players,
    ),
    button(
      "setup",
      [
        svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: SLIDERS })),
        h("span", {}, rulesName(rules)),
      ],
      () => go(["table", "setup"]),
      { "aria-label": `${t("setup")}: ${rulesName(rules)}` },
    ),
  );
}
