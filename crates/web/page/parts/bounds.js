// What a strategy proves, and a solve's bounds as they close.

import { h, revealOnce, svg } from "../lib/dom.js";
import { figure, percent, t } from "../lib/words.js";
import { panel } from "./controls.js";
import { statistics } from "./figures.js";
import { rulesName } from "./rules.js";

/**
 * A bound is rounded away from the value, so that it still holds.
 * @param {number} bound
 * @param {(value: number) => number} round
 */
const outwards = (bound, round) => percent(round(bound * 1e5) / 1e5, 3);

/** @param {Bounds} bounds */
export const gap = ({ lower, upper }) => `${figure(100 * (upper - lower), 2)}%`;

/** @param {Game} game */
export const gameName = ({ cups: [first, second], sides, rules }) =>
  t("game.name", { first, second, sides, rules: rulesName(rules) });

/**
 * @param {string} key
 * @param {Game} game
 * @param {Proof | null | undefined} proof Of the strategy that is kept for it.
 * @param {import("../state/solving.js").Run} [run] Its latest solve.
 */
export function boundsPanel(key, game, proof, run) {
  const { trace = [], seconds } = run?.status ?? {};
  const bounds =
    run?.state === "running" ? (trace.at(-1) ?? { lower: 0, upper: 1 }) : (proof ?? run?.status?.proof);
  if (!bounds && !run) return null;
  // A solve that found nothing better than what was kept has no say in what is shown.
  const isBettered = run?.status?.proof && proof && proof.exploitability < run.status.proof.exploitability;
  const state = isBettered ? "bettered" : (run?.state ?? "kept");
  /** @type {[string, string, string][]} */
  const time =
    seconds == null || state === "lost" || state === "refused" || isBettered
      ? []
      : [[`${key}-time`, t("solve.elapsed"), t("seconds", { seconds: figure(seconds, 2) })]];
  return panel(
    t("solve.value"),
    {
      class: run ? "felt run" : "felt",
      key: `${key}-progress`,
      "data-stopped": state,
      drawn: run && revealOnce(run),
    },
    bounds && [
      h(
        "p",
        { class: "prompt", key: `${key}-bounds` },
        t("solve.bounds", {
          lower: outwards(bounds.lower, Math.floor),
          upper: outwards(bounds.upper, Math.ceil),
        }),
      ),
      time.length > 0 && trace.length > 1 && chart(trace.slice(Math.floor(trace.length / 5))),
      statistics([[`${key}-gap`, t("solve.gap"), gap(bounds)], ...time]),
    ],
    h("p", { class: "hint" }, gameName(game), t(`stopped.${state}`)),
  );
}

/**
 * Both bounds at each report. The first few are best left out, since they would flatten the rest.
 * @param {Bounds[]} trace
 */
function chart(trace) {
  const [LEFT, RIGHT, TOP, BOTTOM] = [46, 318, 8, 92];
  const widest = trace[0];
  /** @param {number} value */
  const y = (value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - widest.lower)) / (widest.upper - widest.lower || 1);
  const [lower, upper] = /** @type {const} */ (["lower", "upper"]).map((bound) =>
    trace.map((point, index) => `${LEFT + ((RIGHT - LEFT) * index) / (trace.length - 1)},${y(point[bound])}`),
  );
  return svg(
    "svg",
    { class: "bounds", viewBox: "0 0 320 100", role: "img", "aria-label": t("solve.chart") },
    [widest.lower, widest.upper].map((value) => [
      svg("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
      svg("text", { x: 0, y: y(value) + 4 }, percent(value)),
    ]),
    svg("polygon", { points: [...lower, ...upper.toReversed()].join(" ") }),
    [lower, upper].map((points) => svg("polyline", { points: points.join(" ") })),
  );
}
