// The settings and the games that outlive a reload. Later versions only ever add fields.

import { redraw } from "./dom.js";

const PREFIX = "bluff.v1.";

/** The names of the states whose last change the browser refused to keep. */
export const unsaved = new Set();

/**
 * The last change that destroyed input. It can be undone until its state changes again.
 * @type {{name: string, text: string, undo: () => void} | undefined}
 */
export let undoable;

/**
 * @template State
 * @typedef {(changes: Partial<State>, text: string, onUndo?: () => void) => void} Overwrite A change that the
 *   page offers to undo, with `text` to say what it did.
 */

/**
 * The state saved under `name`, over `defaults`. A field of the wrong kind keeps its default.
 * @template {object} State
 * @param {string} name
 * @param {State} defaults
 * @param {"localStorage" | "sessionStorage"} [place] The second is for one tab alone.
 * @returns {[Readonly<State>, (changes: Partial<State>) => void, Overwrite<State>]} The state, and what changes it.
 */
export function saved(name, defaults, place = "localStorage") {
  const state = structuredClone(defaults);
  function changed() {
    if (undoable?.name === name) undoable = undefined;
    redraw();
  }
  function recall() {
    try {
      for (const [field, value] of Object.entries(JSON.parse(window[place].getItem(PREFIX + name) ?? "{}"))) {
        const usual = Reflect.get(defaults, field);
        if (usual == null || value?.constructor === usual.constructor) Reflect.set(state, field, value);
      }
    } catch {
      // The defaults serve.
    }
    changed();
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
    changed();
  }
  /** @type {Overwrite<State>} */
  function overwrite(changes, text, onUndo) {
    const before = { ...state };
    change(changes);
    undoable = { name, text, undo: () => (change(before), onUndo?.()) };
  }
  // Another tab has changed it.
  window.addEventListener("storage", ({ key }) => key === PREFIX + name && recall());
  recall();
  return [state, change, overwrite];
}

/** For a deal or a draw that must come out the same after a reload. */
export const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
