// Has the service worker keep the site, and learns from it whether the page would open with no network.

import { redraw } from "./dom.js";

let isKept = false;

/** @type {Transport["isInstalled"]} */
export const isInstalled = () => isKept;

async function install() {
  const workers = navigator.serviceWorker;
  workers.onmessage = ({ data }) => {
    isKept = data;
    redraw();
  };
  const { waiting } = await workers.register("service-worker.js");
  // A newer site takes over only as the one open page loads, so it never interrupts a round or a solve.
  if (waiting) {
    workers.oncontrollerchange = () => location.reload();
    waiting.postMessage("take over");
  }
  const registration = await workers.ready;
  const ask = () => registration.active?.postMessage("report");
  for (const event of ["focus", "online", "visibilitychange"]) addEventListener(event, ask);
  ask();
}

// Where the browser allows no service worker, the site still works while it is online.
install().catch(() => {});
