// A dice solve on the server: starting it, cancelling it, and watching its bounds close.

import { call, notices } from "../lib/api.js";
import { fill, h, svg } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { figure, percent, t } from "../lib/words.js";
import { button, panel, statistic } from "./controls.js";
import { rulesName } from "./rules.js";

/** Each poll also tells the server that the solve is still wanted. */
const POLL_MILLISECONDS = 200;

/**
 * One solve at a time. The view is told when one has `started`, when it is `solved`, and, after a
 * reload, of the solve that was `resumed`, or null if there is none.
 */
export function solves(key, { started, solved, resumed }) {
  let { id } = recall(`${key}-solve`, { id: "" });
  let running = false;
  const notice = notices();
  const report = h("div", { class: "stack" });
  const control = h("div", { class: "stack" });
  let idle;

  const cancel = () => call(`dice/solves/${id}/cancel`, {}, { keepalive: true });
  addEventListener("pagehide", () => running && cancel());

  function setRunning(now) {
    running = now;
    fill(control, running ? button(`${key}-run`, t("cancel"), () => notice.during(cancel)) : idle);
  }

  async function run(request) {
    if (running) return;
    running = true;
    try {
      let status = await call("dice/solves", request);
      id = status.id;
      remember(`${key}-solve`, { id });
      setRunning(true);
      started();
      for (; status.running; status = await call(`dice/solves/${id}`)) {
        fill(report, progress(key, status));
        await new Promise((wake) => setTimeout(wake, POLL_MILLISECONDS));
      }
      fill(report, progress(key, status));
      solved(status);
    } finally {
      setRunning(false);
    }
  }

  async function resume() {
    const status = id ? await call(`dice/solves/${id}`).catch(() => null) : null;
    if (running) return;
    if (status?.result) fill(report, progress(key, status));
    resumed(status?.result ? status : null);
  }

  /** The button that starts a solve of `request()`, and then cancels it. */
  function starter(label, request) {
    idle = button(`${key}-run`, label, () => notice.during(() => run(request())), {
      class: "button primary",
    });
    setRunning(false);
    return control;
  }

  return { starter, resume, report: [notice.element, report] };
}

const gameName = ({ cups, sides, rules }) =>
  t("game.name", { first: cups[0], second: cups[1], sides, rules: rulesName(rules) });

/** A bound is rounded away from the value, so that it still holds. */
const outwards = (bound, round) => percent(round(bound * 1e5) / 1e5, 3);

function progress(key, { game, running, seconds, trace, result }) {
  const { lower, upper } = result ?? trace.at(-1) ?? { lower: 0, upper: 1 };
  const stopped = running ? "running" : result.stopped;
  return panel(
    t("solve.value"),
    { class: "felt", key: `${key}-progress`, "data-stopped": stopped },
    h(
      "p",
      { class: "prompt", key: `${key}-bounds` },
      t("solve.bounds", { lower: outwards(lower, Math.floor), upper: outwards(upper, Math.ceil) }),
    ),
    chart(trace.slice(Math.floor(trace.length / 5))),
    h(
      "dl",
      { class: "statistics" },
      statistic(`${key}-gap`, t("solve.gap"), `${figure(100 * (upper - lower), 2)}%`),
      statistic(`${key}-time`, t("solve.elapsed"), t("seconds", { seconds: figure(seconds, 2) })),
    ),
    h("p", { class: "hint" }, gameName(game), t(`stopped.${stopped}`)),
  );
}

/** Both bounds at each report. The first few are best left out, since they would flatten the rest. */
function chart(trace) {
  const [LEFT, RIGHT, TOP, BOTTOM] = [46, 318, 8, 92];
  const widest = trace.length
    ? {
        lower: Math.min(...trace.map(({ lower }) => lower)),
        upper: Math.max(...trace.map(({ upper }) => upper)),
      }
    : { lower: 0, upper: 1 };
  const span = widest.upper - widest.lower || 1;
  const x = (index) => LEFT + ((RIGHT - LEFT) * index) / Math.max(trace.length - 1, 1);
  const y = (value) => BOTTOM - ((BOTTOM - TOP) * (value - widest.lower)) / span;
  const [lower, upper] = ["lower", "upper"].map((bound) =>
    trace.map((point, index) => `${x(index)},${y(point[bound])}`),
  );
  const level = (value) => [
    svg("line", { x1: LEFT, x2: RIGHT, y1: y(value), y2: y(value) }),
    svg("text", { x: 0, y: y(value) + 4 }, percent(value)),
  ];
  return svg(
    "svg",
    { class: "bounds", viewBox: "0 0 320 100", role: "img", "aria-label": t("solve.chart") },
    level(widest.lower),
    level(widest.upper),
    svg("polygon", { points: [...lower, ...upper.toReversed()].join(" ") }),
    [lower, upper].map((points) => svg("polyline", { points: points.join(" ") })),
  );
}
