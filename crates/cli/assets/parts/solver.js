// The form that chooses a two-player game and solves it.

import { limits } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { recall, remember } from "../lib/saved.js";
import { figure, t } from "../lib/words.js";
import { panel, select, stepper } from "./controls.js";
import { rulesEditor, usualRules } from "./rules.js";
import { solves } from "./solve.js";

const TARGETS = [0.01, 0.001, 0.0001, 0.00001];
const TIME_LIMITS = [10, 30, 60, 300];

/** `events` are those of `solves`. */
export function solver(key, startLabel, events) {
  const state = recall(key, { dice: [2, 2], sides: 6, rules: usualRules, target: 0.001, seconds: 30 });
  const fields = h("div", { class: "stack" });

  function change(changes) {
    remember(key, Object.assign(state, changes));
    const { dice, sides, rules, target, seconds } = state;
    const cup = (seat) =>
      stepper(`${key}-cup-${seat}`, t(`seat.${seat}.dice`), dice[seat], [1, limits.solved_cup], (count) =>
        change({ dice: dice.with(seat, count) }),
      );
    const targets = TARGETS.map((gap) => [gap, `${figure(100 * gap)}%`]);
    const times = TIME_LIMITS.map((seconds) => [seconds, t("seconds", { seconds })]);
    fill(
      fields,
      h(
        "div",
        { class: "fields three" },
        cup(0),
        cup(1),
        stepper(`${key}-sides`, t("sides"), sides, [2, limits.solved_sides], (sides) => change({ sides })),
      ),
      h(
        "div",
        { class: "fields two" },
        select(`${key}-target`, t("solve.target"), target, targets, (target) => change({ target })),
        select(`${key}-seconds`, t("solve.time"), seconds, times, (seconds) => change({ seconds })),
      ),
      rulesEditor(key, rules, (rules) => change({ rules })),
    );
  }

  function request() {
    const { dice, sides, rules, target, seconds } = state;
    return { table: { dice, sides, rules }, target, time_limit: seconds };
  }

  const { starter, resume, report } = solves(key, events);
  change({});
  resume();
  return [panel(t("game"), {}, fields, starter(startLabel, request)), report];
}
