// The solve that stands between a round of two players and the equilibrium's advice.

import { h } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { gap } from "../parts/bounds.js";
import { button } from "../parts/controls.js";
import { evening } from "../state/evening.js";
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
 * How the round's equilibrium stands, with the button that starts or cancels its solve.
 * @param {Turn | undefined} seated
 * @param {Proof | null | undefined} kept
 */
export function solveBar(seated, kept) {
  const run = seated?.key ? runOf(seated.key) : undefined;
  const isRunning = run?.state === "running";
  function news() {
    if (!seated || kept === undefined) return "";
    if (!seated.key) return t("table.unsolvable");
    if (kept?.playable && evening.skips.length) return t("table.skipped");
    if (kept?.playable) return t("table.solved", { gap: gap(kept) });
    if (isRunning)
      return t("table.solving", { gap: gap(run.status?.trace.at(-1) ?? { lower: 0, upper: 1 }) });
    if (run && ["lost", "abandoned", "refused"].includes(run.state)) return t(`stopped.${run.state}`);
    if (downloads.has(seated.key)) return t("table.fetching");
    return kept ? t("table.rough", { gap: gap(kept) }) : t("table.unsolved");
  }
  return h(
    "div",
    { class: "bar solve", key: "solve-bar" },
    h("p", { class: "hint" }, news()),
    seated?.key &&
      kept !== undefined &&
      !kept?.playable &&
      (isRunning
        ? button("table-run", t("cancel"), cancel, { disabled: run.isCancelled })
        : button("table-run", t("solve"), () => solveRound(seated))),
  );
}
