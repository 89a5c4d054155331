// The form that chooses a two-player game, finds its strategy, and solves it.

import { call, limits } from "../lib/api.js";
import { h, redraw } from "../lib/dom.js";
import { reporting } from "../lib/notices.js";
import { query } from "../lib/query.js";
import { saved } from "../lib/saved.js";
import { figure, t } from "../lib/words.js";
import { cancel, runOf, solve } from "../state/solving.js";
import { proofOf } from "../state/strategies.js";
import { boundsPanel } from "./bounds.js";
import { button, checkbox, panel, select, stepper } from "./controls.js";
import { biddingRules } from "./rules.js";

const TARGETS = [0.01, 0.001, 0.0001, 0.00001];
const TIME_LIMITS = [10, 30, 60, 300];

/**
 * @param {string} key
 * @param {{onNewGame?: () => void, onward?: string}} options With the message `onward`, it gives the proof of a game that
 *   has been changed or solved only after a tap on that. So what the proof brings never moves the form by itself.
 * @returns {() => {controls: Content, proof?: Proof | null, isFresh: boolean}} There is a proof once the game in the
 *   form has a strategy, and is not being solved. It is fresh once `onward` has been tapped.
 */
export function solver(key, { onNewGame, onward }) {
  let [awaitsTap, isFresh] = [false, false];
  const [form, change] = saved(key, {
    dice: [2, 2],
    sides: 6,
    rules: /** @type {Rules} */ ({}),
    target: 0.001,
    seconds: 30,
  });
  /** @type {(table: Table) => Asked<Turn>} */
  const seat = query((table, signal) => call("dice/board", { round: { table } }, signal));
  /** @param {Partial<typeof form>} changes */
  function changeGame(changes) {
    awaitsTap = true;
    change(changes);
    onNewGame?.();
  }

  return () => {
    const { dice, sides, rules, target, seconds } = form;
    const table = { dice, sides, rules };
    const seated = seat(table);
    const gameKey = seated.answer?.key;
    const [proof, run] = [proofOf(gameKey), gameKey ? runOf(gameKey) : undefined];
    const isRunning = run?.state === "running";
    awaitsTap ||= isRunning;
    const isHeld = onward && awaitsTap && (proof?.playable || run?.status?.proof?.playable);
    async function start() {
      // The tap may come before the game's key, or after a refusal that has been closed.
      const { key } = seated.answer ?? (await call("dice/board", { round: { table } }));
      await solve(key, { table, target, time_limit: seconds });
    }
    const cups = dice.map((count, seat) =>
      stepper(`${key}-cup-${seat}`, t(`seat.${seat}.dice`), count, [1, limits.solved_cup], (count) =>
        changeGame({ dice: dice.with(seat, count) }),
      ),
    );
    const fields = panel(
      t("game"),
      {},
      h(
        "div",
        { class: "fields three" },
        cups,
        stepper(`${key}-sides`, t("sides"), sides, [2, limits.solved_sides], (sides) =>
          changeGame({ sides }),
        ),
      ),
      biddingRules(key, rules, (rules) => changeGame({ rules })),
      checkbox(`${key}-palifico`, t("rule.palifico"), Boolean(rules.palifico), (palifico) =>
        changeGame({ rules: { ...rules, palifico } }),
      ),
      h(
        "div",
        { class: "fields two" },
        select(
          `${key}-target`,
          t("solve.target"),
          target,
          TARGETS.map((gap) => [gap, `${figure(100 * gap)}%`]),
          (target) => change({ target }),
        ),
        select(
          `${key}-seconds`,
          t("solve.time"),
          seconds,
          TIME_LIMITS.map((seconds) => [seconds, t("seconds", { seconds })]),
          (seconds) => change({ seconds }),
        ),
      ),
      isRunning
        ? button(`${key}-run`, t("cancel"), cancel, { disabled: run.isCancelled })
        : isHeld
          ? button(`${key}-run`, t(onward), () => ((awaitsTap = false), (isFresh = true), redraw()), {
              kind: "primary",
            })
          : button(`${key}-run`, t(proof ? "solve.again" : "solve"), () => reporting(start()), {
              kind: proof?.playable ? "" : "primary",
            }),
    );
    return {
      controls: [fields, seated.answer && boundsPanel(key, seated.answer.game, proof, run)],
      proof: isRunning || isHeld ? null : proof,
      isFresh,
    };
  };
}
