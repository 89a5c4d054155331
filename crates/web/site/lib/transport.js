// How requests reach the engine on the offline site: it runs in workers. This file takes the place
// of the page's own `lib/transport.js`.

import { BUILD } from "../build.js";

export { isInstalled } from "./install.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Not every host names the media type that streaming needs. */
const compile = () =>
  (compiled ??= fetch("engine_bg.wasm")
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes)));

/** @param {object} value */
const encode = (value) => new TextEncoder().encode(JSON.stringify(value));

/** @param {string} code */
const refusal = (code) => ({ isRefused: true, bytes: encode({ error: { code } }).buffer });

/** A worker with an engine of its own, which answers one request at a time. */
class Lane {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {EngineRequest} request */
  send(request) {
    const reply = this.#last.then(() => this.#run(request));
    this.#last = reply.catch(() => {});
    return reply;
  }

  /**
   * @param {EngineRequest} request
   * @returns {Promise<Reply>}
   */
  async #run({ route, body, isLong, signal }) {
    const module = await compile().catch((cause) => void ((compiled = undefined), console.warn(cause)));
    if (!module) return refusal("no_engine");
    signal?.throwIfAborted();
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    return new Promise((resolve) => {
      // An engine cannot be interrupted, or trusted after a crash. The page keeps all that it held.
      const discard = () => {
        worker.terminate();
        this.#worker = undefined;
        settle(refusal("failed"));
      };
      /** @param {Reply} reply */
      const settle = (reply) => {
        signal?.removeEventListener("abort", discard);
        resolve(reply);
      };
      if (isLong) signal?.addEventListener("abort", discard);
      worker.onerror = discard;
      worker.onmessage = ({ data }) => (data ? settle(data) : discard());
      worker.postMessage({ module, route, body });
    });
  }
}

/** @type {Record<string, Lane>} */
const lanes = {};

/** These need no strategy, so each has a worker of its own. */
const APART = ["matrix/solve", "dice/profiles", "dice/thresholds", "dice/board"];

/**
 * Advice never waits behind a solve, and the grid of bids never behind advice.
 * @type {Transport["send"]}
 */
export function send(request) {
  const { route } = request;
  const isSolve = route.startsWith("dice/solves") && !route.endsWith("/explore");
  return (lanes[APART.includes(route) ? route : isSolve ? "solves" : "usual"] ??= new Lane()).send(request);
}

// The browser compiles code as it first runs, which would make the first advice three times as slow.
const REHEARSAL = {
  round: { table: { dice: [5, 5, 5] }, bids: "2x2 2x3 3x4", hands: ["12345"] },
  model: "bayes",
};
setTimeout(() => send({ route: "dice/turn", body: encode(REHEARSAL), isLong: false }), 1000);

/** @type {Transport["readyMade"]} */
export const readyMade = BUILD.strategies;
