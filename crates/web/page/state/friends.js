// Friends' habits: the profiles file, which this device keeps, and the rounds that are to join it.

import { call } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { fetchKept, keep } from "../lib/kept.js";
import { reporting } from "../lib/notices.js";
import { isPassing, pause } from "../lib/query.js";
import { saved } from "../lib/saved.js";

const NAME = "profiles";

/** @typedef {{file: string, players: Profile[]}} Learnt */
/** @typedef {Learnt & {last?: {id: number, before: Learnt}}} Friends Its last round can be taken back. */

/** Rounds wait here until they are in the file, so that neither a reload nor a lost answer loses one. */
const [waiting, change] = saved("lessons", { rounds: /** @type {{id: number, round: Told}[]} */ ([]) });

/** @type {Profile[]} */
export let friends = [];

let work = Promise.resolve();

/**
 * Changes the file, after any change that is under way.
 * @param {(now: Friends) => Promise<Friends>} edit
 */
function update(edit) {
  const done = work.then(async () => {
    const now = (await fetchKept(NAME)) ?? { file: "", players: [] };
    const edited = await edit(now);
    if (edited !== now) await keep(NAME, edited);
    friends = edited.players;
    redraw();
  });
  work = done.catch(() => {});
  return done;
}

/** @param {number} id */
const strike = (id) => change({ rounds: waiting.rounds.filter((lesson) => lesson.id !== id) });

async function study() {
  for (const { id, round } of waiting.rounds) {
    await update(async (now) => {
      const { file, players, last } = now;
      if (last?.id === id || !waiting.rounds.some((lesson) => lesson.id === id)) return now;
      return {
        ...(await call("dice/profiles", { files: [file], rounds: [round] })),
        last: { id, before: { file, players } },
      };
    });
    strike(id);
  }
}

/** It goes on until the engine answers. */
async function studySoon() {
  try {
    await study();
  } catch (error) {
    if (!isPassing(error)) throw error;
    await pause().then(studySoon);
  }
}

export async function openFriends() {
  await update(async (now) => now);
  reporting(studySoon());
}

/**
 * @param {number} id
 * @param {Told} round That has ended.
 */
export function learn(id, round) {
  if (!round.names?.some(Boolean)) return;
  change({ rounds: [...waiting.rounds, { id, round }] });
  // Otherwise a browser that is short of room may clear the site's data.
  navigator.storage?.persist?.();
  reporting(studySoon());
}

/** @param {number} id Of the last round that was learnt. */
export function unlearn(id) {
  strike(id);
  reporting(update(async (now) => (now.last?.id === id ? now.last.before : now)));
}

/** @param {string} text A profiles file, whose new rounds are added. */
export function importFriends(text) {
  const merged = (/** @type {Learnt} */ { file }) => call("dice/profiles", { files: [file, text] });
  return update(async ({ last, ...now }) => ({
    ...(await merged(now)),
    last: last && { ...last, before: await merged(last.before) },
  }));
}

/** @returns {Promise<string>} The profiles file. */
export async function exportFriends() {
  await study();
  return (await fetchKept(NAME)).file;
}

export async function forgetFriends() {
  change({ rounds: [] });
  await update(async () => ({ file: "", players: [] }));
}
