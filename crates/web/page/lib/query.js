// Answers that are tied to their input. A view names the input each time that it is drawn, and gets
// the answer to that or to nothing. So no answer outlives its question, and none arrives out of order.

import { redraw } from "./dom.js";
import { complain } from "./notices.js";
import { Refusal, isPassing, isRefusal } from "./refusals.js";

/** @param {number} milliseconds By default, the wait before a request is tried again. */
export const pause = (milliseconds = 1000) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * @template Input, Answer
 * @param {(input: Input, signal: AbortSignal) => Promise<Answer>} load It must be safe to repeat.
 * @returns {(input: Input | null) => Asked<Answer>} With no input, it stops asking.
 */
export function query(load) {
  /** @type {Asked<Answer> & {question?: string, isDue?: boolean, controller?: AbortController}} */
  let current = { again };

  function again() {
    if (current.refusal) Object.assign(current, { refusal: undefined, isDue: true });
    redraw();
  }

  /** @param {Input} input */
  async function ask(input) {
    const asked = Object.assign(current, { isDue: false, controller: new AbortController() });
    try {
      asked.answer = asked.latest = await load(input, asked.controller.signal);
      asked.refusal = undefined;
    } catch (error) {
      if (asked !== current) return;
      if (!(error instanceof Refusal)) throw error;
      if (!isRefusal(asked.refusal, error.report.code)) asked.refusal = error;
      if (isPassing(error)) {
        redraw();
        await pause();
        asked.isDue = true;
      }
    }
    redraw();
  }

  return (input) => {
    const question = input ? JSON.stringify(input) : undefined;
    if (question !== current.question) {
      current.controller?.abort();
      current = { question, isDue: true, latest: current.latest, again };
    }
    if (input && current.isDue) ask(input);
    if (current.refusal) complain(current.refusal, true);
    return current;
  };
}
