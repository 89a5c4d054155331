// How requests reach `bluff serve`. The offline site has a file of its own in place of this one.

/** An answer that takes longer is given up for lost, unless its work may be long. */
const SECONDS = { usual: 12, long: 120 };

/**
 * Paths are relative, which keeps the token of a server that has one.
 * @type {Transport["send"]}
 */
export async function send({ route, body, isLong, signal }) {
  const deadline = AbortSignal.timeout(1000 * (isLong ? SECONDS.long : SECONDS.usual));
  const response = await fetch(`api/v1/${route}`, {
    method: body ? "POST" : "GET",
    body,
    // It must outlive a page that is closing.
    keepalive: route.endsWith("/cancel"),
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
  });
  return { isRefused: !response.ok, bytes: await response.arrayBuffer() };
}

/** @type {Transport["readyMade"]} */
export const readyMade = [];

/** @type {Transport["isInstalled"]} */
export const isInstalled = () => false;
