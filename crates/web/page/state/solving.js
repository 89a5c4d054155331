// The one dice solve that may be running, and how the last one ended.

import { call } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { complain } from "../lib/notices.js";
import { pause } from "../lib/query.js";
import { Refusal, isRefusal } from "../lib/refusals.js";
import { saved } from "../lib/saved.js";
import { shelve } from "./strategies.js";

/** Each poll tells a server that the solve is still wanted, and has a worker go on with it. */
const POLL_MILLISECONDS = 200;

/**
 * @typedef {object} Run
 * @property {string} key The game's.
 * @property {string} state `running`, `lost`, `abandoned`, `refused`, or why it stopped.
 * @property {SolveStatus} [status]
 * @property {boolean} [isCancelled]
 * @property {Refusal} [refusal]
 */

/** A reload ends a solve, but this tab remembers that there was one. */
const [unfinished, note] = saved("solving", { key: "" }, "sessionStorage");

/** @type {Run | undefined} */
let latest = unfinished.key ? { key: unfinished.key, state: "lost" } : undefined;

/**
 * The latest solve, if it is of this game.
 * @param {string} key
 */
export function runOf(key) {
  if (latest?.key !== key) return undefined;
  if (latest.refusal) complain(latest.refusal, latest.state === "running");
  return latest;
}

/** The key of the game that is being solved, if one is. */
export const runningKey = () => (latest?.state === "running" ? latest.key : undefined);

/** The strategy so far is kept, with the bounds that it has. */
export function cancel() {
  if (latest) latest.isCancelled = true;
  redraw();
}

/**
 * Starts a solve in place of any other.
 * @param {string} key
 * @param {object} request
 */
export async function solve(key, request) {
  if (latest?.key === key && latest.state === "running") return;
  cancel();
  /** @type {Run} */
  const run = (latest = { key, state: "running" });
  note({ key });
  try {
    run.state = await follow(run, request);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isLost = isRefusal(error, "forgotten");
    Object.assign(run, isLost ? { state: "lost", refusal: undefined } : { state: "refused", refusal: error });
  }
  if (run === latest) note({ key: "" });
}

/**
 * @param {Run} run
 * @param {object} request
 * @returns {Promise<string>} Why it stopped.
 */
async function follow(run, request) {
  for (;;) {
    try {
      const polled = pause(POLL_MILLISECONDS);
      const path = run.status && `dice/solves/${run.status.id}`;
      if (path && run.isCancelled) await call(`${path}/cancel`, {});
      /** @type {SolveStatus} */
      const status = await (path ? call(path) : call("dice/solves", request));
      Object.assign(run, { status, refusal: undefined });
      if (status.result && status.proof) {
        await shelve(status.id, status.proof);
        // A server also interrupts a solve that it has not been asked about for a while.
        const { stopped } = status.result;
        return stopped === "interrupt" && !run.isCancelled ? "abandoned" : stopped;
      }
      redraw();
      await polled;
    } catch (error) {
      if (!(error instanceof Refusal && isRefusal(error, "unreachable")) || run.isCancelled) throw error;
      run.refusal ??= error;
      redraw();
      await pause();
    }
  }
}

addEventListener("pagehide", () => {
  if (latest?.status?.running) call(`dice/solves/${latest.status.id}/cancel`, {}).catch(() => {});
});
