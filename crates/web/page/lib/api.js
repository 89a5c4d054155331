// The routes, whether a server answers them or a worker.

import { Refusal } from "./refusals.js";
import { send } from "./transport.js";

/** These may take many seconds. */
const LONG_ROUTES = ["matrix/solve", "dice/profiles", "dice/strategies", "dice/thresholds"];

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
  if (bytes) checkSize(route, bytes.length);
  const reply = await send({ route, body: bytes, isLong: LONG_ROUTES.includes(route), signal });
  signal?.throwIfAborted();
  if (reply && !reply.isRefused) return reply.bytes;
  throw new Refusal(reply ? parse(reply.bytes).error : { code: "unreachable" });
}

/**
 * @param {string} route
 * @param {number} asked The bytes that are to be sent to it.
 */
export function checkSize(route, asked) {
  const most = limits?.bodies[route];
  if (asked > most) throw new Refusal({ code: "too_large", limit: "bytes", most, asked });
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
