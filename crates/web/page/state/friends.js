// Friends' habits: the profiles file, which this device keeps, and the rounds that are to join it.

import { call } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { fetchKept, keep } from "../lib/kept.js";
import { reporting, say } from "../lib/notices.js";
import { pause } from "../lib/query.js";
import { isPassing, isRefusal } from "../lib/refusals.js";
import { saved } from "../lib/saved.js";
import { t } from "../lib/words.js";

const NAME = "profiles";

/** @typedef {{file: string, players: Profile[]}} Learnt */
/**
 * Its last round can be taken back. Version 0.1 stored the friends as they were `before` it, and not the `round`.
 * @typedef {Learnt & {last?: {id: number, round?: Told, before?: Learnt}}} Friends
 */
/** @typedef {{id: number, round: Told | null}} Lesson One without a round takes that round back. */

/** @type {Friends} */
const NOBODY = { file: "", players: [] };

/** Lessons wait here until they are stored, so that no reload, lost answer or failed write loses one. */
const [waiting, change] = saved("lessons", { rounds: /** @type {Lesson[]} */ ([]) });

/** @type {Profile[]} */
export let friends = [];

let work = Promise.resolve();

/**
 * Changes the file, after any change that is under way. It starts again if another tab changes it first.
 * @param {(now: Friends) => Promise<Friends>} edit
 */
function update(edit) {
  const done = work.then(async () => {
    for (;;) {
      const now = (await fetchKept(NAME)) ?? NOBODY;
      const edited = await edit(now);
      if (edited === now || (await keep(NAME, edited, (old = NOBODY) => old.file === now.file))) {
        friends = edited.players;
        return redraw();
      }
    }
  });
  work = done.catch(() => {});
  return done;
}

const load = () => update(async (now) => now);

/** @param {Lesson} lesson */
const isNext = (lesson) => JSON.stringify(lesson) === JSON.stringify(waiting.rounds[0]);

/** Stores the lessons that wait, in order. */
async function study() {
  await load();
  while (waiting.rounds.length) {
    const lesson = waiting.rounds[0];
    const { id, round } = lesson;
    await update(async (now) => {
      const { file, last } = now;
      const isLearnt = last?.id === id;
      if (!isNext(lesson) || isLearnt === Boolean(round)) return now;
      if (round)
        return { ...(await call("dice/profiles", { files: [file], rounds: [round] })), last: { id, round } };
      return last?.round
        ? call("dice/profiles", { files: [file], taken_back: [last.round] })
        : (last?.before ?? now);
    });
    if (isNext(lesson)) change({ rounds: waiting.rounds.slice(1) });
  }
}

/** It goes on until the engine and the browser's storage both answer. */
async function studySoon() {
  for (let isTold = false; ; await pause()) {
    try {
      return await study();
    } catch (error) {
      if (!isPassing(error)) throw error;
      if (isTold || !isRefusal(error, "storage") || !waiting.rounds.length) continue;
      say(t("friends.waiting"), true);
      isTold = true;
    }
  }
}

/** The page opens even if the friends cannot be read yet. */
export async function openFriends() {
  await load().catch(() => {});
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
  change({ rounds: [...waiting.rounds.filter((lesson) => lesson.id !== id), { id, round: null }] });
  reporting(studySoon());
}

/** @param {string} text A profiles file, whose new rounds are added. */
export function importFriends(text) {
  return update(async ({ file, last }) => ({
    ...(await call("dice/profiles", { files: [file, text] })),
    // Going back to the friends as they were before would lose this import.
    last: last && { id: last.id, round: last.round },
  }));
}

/** @returns {Promise<string>} The profiles file. */
export async function exportFriends() {
  await study();
  return (await fetchKept(NAME)).file;
}

export async function forgetFriends() {
  change({ rounds: [] });
  await update(async () => NOBODY);
}
