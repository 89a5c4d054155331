// The settings and the games that outlive a reload. Later versions only ever add fields.

import { redraw } from "./dom.js";

const PREFIX = "bluff.v1.";

/** The names of the states whose last change the browser refused to keep. */
export const unsaved = new Set();

/**
 * The state saved under `name`, over `defaults`. A field of the wrong kind keeps its default.
 * @template {object} State
 * @param {string} name
 * @param {State} defaults
 * @param {"localStorage" | "sessionStorage"} [place] The second is for one tab alone.
 * @returns {[Readonly<State>, (changes: Partial<State>) => void]} The state, and what changes it.
 */
export function saved(name, defaults, place = "localStorage") {
  const state = structuredClone(defaults);
  function recall() {
    try {
      for (const [field, value] of Object.entries(JSON.parse(window[place].getItem(PREFIX + name) ?? "{}"))) {
        const usual = Reflect.get(defaults, field);
        if (usual == null || value?.constructor === usual.constructor) Reflect.set(state, field, value);
      }
    } catch {
      // The defaults serve.
    }
    redraw();
  }
  /** @param {Partial<State>} changes */
  function change(changes) {
    try {
      Object.assign(state, changes);
      window[place].setItem(PREFIX + name, JSON.stringify(state));
      unsaved.delete(name);
    } catch {
      unsaved.add(name);
    }
    redraw();
  }
  // Another tab has changed it.
  window.addEventListener("storage", ({ key }) => key === PREFIX + name && recall());
  recall();
  return [state, change];
}

/** For a deal or a draw that must come out the same after a reload. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
