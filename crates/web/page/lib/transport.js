// How requests reach `bluff serve`. The offline site has a file of its own in place of this one.

/** An answer that takes longer is given up for lost, unless its work may be long. */
const SECONDS = { usual: 12, long: 120 };

/**
 * Paths are relative, which keeps the token of a server that has one.
 * @type {Transport["send"]}
 */
export async function send({ route, body, isLong, signal }) {
  const controller = new AbortController();
  const abort = () => controller.abort();
  const deadline = setTimeout(abort, 1000 * (isLong ? SECONDS.long : SECONDS.usual));
  signal?.addEventListener("abort", abort);
  const method = body ? "POST" : "GET";
  // A cancellation must outlive a page that is closing.
  const request = { method, body, keepalive: route.endsWith("/cancel"), signal: controller.signal };
  try {
    const response = await fetch(`api/v1/${route}`, request);
    // What a proxy says in the server's place is no answer.
    if (!response.ok && !response.headers.get("content-type")?.includes("json")) return undefined;
    return { isRefused: !response.ok, bytes: await response.arrayBuffer() };
  } catch {
    return undefined;
  } finally {
    clearTimeout(deadline);
  }
}

/** @type {Transport["readyMade"]} */
export const readyMade = [];

/** @type {Transport["isInstalled"]} */
export const isInstalled = () => false;
