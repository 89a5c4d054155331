// Runs the engine, away from the page's own thread.

import load, { Engine } from "./engine.js";

/** @type {Promise<Engine> | undefined} */
let engine;

/** @param {MessageEvent<{module: WebAssembly.Module, route: string, body?: Uint8Array}>} message */
self.onmessage = async ({ data: { module, route, body } }) => {
  try {
    engine ??= load({ module_or_path: module }).then(Engine.start);
    const { buffer } = (await engine).call(body ? "POST" : "GET", route, body ?? new Uint8Array());
    postMessage({ isRefused: false, bytes: buffer }, { transfer: [buffer] });
  } catch (thrown) {
    // Anything but a refusal's text is a crash.
    postMessage(
      typeof thrown === "string" && { isRefused: true, bytes: new TextEncoder().encode(thrown).buffer },
    );
  }
};
