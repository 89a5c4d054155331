// The routes, whether a server answers them or a worker.

import { send } from "./transport.js";

/** These may take many seconds. */
const LONG_ROUTES = ["matrix/solve", "dice/profiles", "dice/strategies"];

export class Refusal extends Error {
  /** @param {Fault} report */
  constructor(report) {
    super(report.message);
    this.report = report;
  }
}

/**
 * @param {unknown} error
 * @param {string} code
 */
export const isRefusal = (error, code) => error instanceof Refusal && error.report.code === code;

/** @param {ArrayBuffer} bytes */
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/**
 * POSTs `body`, as JSON unless it is bytes, or GETs if there is none.
 * @param {string} route
 * @param {object} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<ArrayBuffer>}
 */
export async function callForBytes(route, body, signal) {
  const bytes =
    body instanceof ArrayBuffer
      ? new Uint8Array(body)
      : body && new TextEncoder().encode(JSON.stringify(body));
  // A server would refuse it too, but a browser that is cut off mid-upload hides the reason.
  if (bytes && bytes.length > limits?.bodies[route]) throw new Refusal({ code: "too_large" });
  let report;
  try {
    const reply = await send({ route, body: bytes, isLong: LONG_ROUTES.includes(route), signal });
    if (!reply.isRefused) return reply.bytes;
    report = parse(reply.bytes).error;
  } catch {
    signal?.throwIfAborted();
  }
  throw new Refusal(report ?? { code: "unreachable" });
}

/** @type {(...request: Parameters<typeof callForBytes>) => Promise<any>} */
export const call = (...request) => callForBytes(...request).then(parse);

/** @type {About["presets"]} */
export let presets;
/** @type {About["limits"]} */
export let limits;

/** No view is drawn until this has ended. */
export async function greet() {
  ({ presets, limits } = await call("about"));
}
