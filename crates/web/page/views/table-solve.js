// The solve that stands between a round of two players and the equilibrium's advice.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { gap } from "../parts/bounds.js";
import { button } from "../parts/controls.js";
import { cancel, runOf, runningKey, solve } from "../state/solving.js";
import { downloads } from "../state/strategies.js";

/** The games whose solve has started here since the page was opened. None starts twice unasked. */
const started = new Set();

/** @param {Turn} seated */
function solveRound({ key, game }) {
  started.add(key);
  if (key) solve(key, { table: { dice: game.cups, sides: game.sides, rules: game.rules }, quick: true });
}

/**
 * Starts this round's solve, unless that would cancel one of another view.
 * @param {Turn} seated
 */
export function solveUnasked(seated) {
  const [{ key }, running] = [seated, runningKey()];
  const isFree = !running || started.has(running);
  if (key && isFree && !started.has(key) && !downloads.has(key)) solveRound(seated);
}

/**
 * How the solve stands, with the button that starts or cancels it.
 * @param {Turn} seated
 * @param {Proof | null} kept A strategy that is too rough to play.
 */
export function solveBar(seated, kept) {
  const { key } = seated;
  if (!key) return h("p", { class: "hint", key: "solve-bar" }, t("table.unsolvable"));
  const run = runOf(key);
  const isRunning = run?.state === "running";
  const news = isRunning
    ? t("table.solving", { gap: gap(run.status?.trace.at(-1) ?? { lower: 0, upper: 1 }) })
    : run?.state === "lost"
      ? t("stopped.lost")
      : t(downloads.has(key) ? "table.fetching" : kept ? "table.rough" : "table.unsolved", {
          gap: kept ? gap(kept) : "",
        });
  return h(
    "div",
    { class: "bar", key: "solve-bar" },
    h("p", { class: "hint" }, news),
    isRunning
      ? button("table-run", t("cancel"), cancel, { disabled: run.isCancelled })
      : button("table-run", t("solve"), () => solveRound(seated)),
  );
}
