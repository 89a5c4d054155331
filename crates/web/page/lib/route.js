// Where in the page the reader is. It is all in the URL, so that Back and a reload work.

import { redraw } from "./dom.js";

/** The view, and then the steps into it. */
export const route = () => location.hash.slice(1).split("/").filter(Boolean);

/** @param {string[]} steps */
export function go(steps) {
  history.pushState({ from: location.hash }, "", `#${steps.join("/")}`);
  redraw();
}

/** Takes back the last step, with the history if that is how it was made. */
export function up() {
  const above = `#${route().slice(0, -1).join("/")}`;
  const cameFromThere = (history.state?.from || "#table") === above && history.state;
  history.replaceState(null, "", above);
  if (cameFromThere) history.back();
  redraw();
}

addEventListener("popstate", redraw);
addEventListener("hashchange", redraw);
