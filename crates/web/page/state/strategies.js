// The strategies on this device: the best so far for each two-player game, under the game's key.
// The engine holds only copies, so it may forget them, or restart, at any time.

import { call, callForBytes } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { discard, fetchKept, keep } from "../lib/kept.js";
import { pause, query } from "../lib/query.js";
import { Refusal, isRefusal } from "../lib/refusals.js";
import { saved, unsaved } from "../lib/saved.js";
import { readyMade } from "../lib/transport.js";

const PREFIX = "strategy/";
/** How long a view waits for a download before it goes on without. */
const PATIENCE_MILLISECONDS = 1000;

/**
 * What the engine last called each strategy, by its `identity`.
 * @type {Map<string, string>}
 */
const ids = new Map();
/** @param {Proof} proof */
export const identity = ({ key, exploitability }) => `${key} ${exploitability}`;

/** It rises with each change, so that views look again, in other tabs too. */
const [shelf, change] = saved("strategies", { edition: 0 });
const announce = () => change({ edition: shelf.edition + 1 });

/**
 * The ready-made strategies that are on their way.
 * @type {Map<string, Promise<void>>}
 */
export const downloads = new Map();

/** @typedef {{proof: Proof, bytes: ArrayBuffer}} Stored */

/**
 * What the browser refused to keep still serves until a reload.
 * @type {Map<string, Stored>}
 */
const held = new Map();

/**
 * A strategy that cannot be read counts as none, since it can be solved again.
 * @param {string} key
 * @returns {Promise<Stored | undefined>}
 */
const kept = async (key) => held.get(key) ?? fetchKept(PREFIX + key).catch(() => undefined);

/**
 * Keeps a strategy, unless one as good is here.
 * @param {Stored} strategy
 */
async function store(strategy) {
  const { key, exploitability } = strategy.proof;
  const isBeaten = (/** @type {Stored | undefined} */ old) =>
    !old || old.proof.exploitability > exploitability;
  try {
    await keep(PREFIX + key, strategy, isBeaten);
    held.delete(key);
    unsaved.delete(PREFIX + key);
  } catch {
    held.set(key, strategy);
    unsaved.add(PREFIX + key);
  }
  announce();
}

/**
 * Has the engine verify a strategy's file, and hold it.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<{id: string, proof: Proof}>}
 */
async function hand(bytes) {
  const { id, proof } = await call("dice/strategies", bytes);
  ids.set(identity(proof), id);
  return { id, proof };
}

/**
 * Keeps the strategy of a solve that has stopped, unless a better one is here.
 * @param {string} id
 * @param {Proof} proof
 */
export async function shelve(id, proof) {
  const old = await kept(proof.key);
  if (old && old.proof.exploitability <= proof.exploitability) return;
  ids.set(identity(proof), id);
  await store({ proof, bytes: await callForBytes(`dice/solves/${id}/strategy`) });
}

export async function forgetStrategies() {
  await discard(PREFIX);
  held.clear();
  ids.clear();
  announce();
}

/** @param {string} key */
async function download(key) {
  try {
    const bytes = await (await fetch(`strategies/${key}.bluff`)).arrayBuffer();
    const { proof } = await hand(bytes);
    await store({ proof, bytes });
  } catch {
    // The table can still be solved here.
  }
  downloads.delete(key);
  redraw();
}

/**
 * @param {string} key
 * @returns {Promise<Proof | null>}
 */
async function findProof(key) {
  const here = (await kept(key))?.proof ?? null;
  if (here?.playable || !readyMade.includes(key)) return here;
  if (!downloads.has(key)) downloads.set(key, download(key));
  await Promise.race([downloads.get(key), pause(PATIENCE_MILLISECONDS)]);
  return (await kept(key))?.proof ?? null;
}

const lookUp = query((/** @type {{key: string, edition: number}} */ { key }) => findProof(key));

/**
 * What the strategy for a game proves: null if there is none, and undefined until that is known.
 * @param {string | null | undefined} key
 */
export function proofOf(key) {
  const { answer, refusal } = lookUp(key ? { key, edition: shelf.edition } : null);
  return key && !refusal ? answer : null;
}

/**
 * Makes a request that needs the engine to hold a strategy.
 * @template Answer
 * @param {Proof} proof
 * @param {(id: string) => Promise<Answer>} request
 */
export async function using(proof, request) {
  const id = ids.get(identity(proof));
  try {
    if (id) return await request(id);
  } catch (error) {
    if (!isRefusal(error, "forgotten")) throw error;
  }
  const file = await kept(proof.key);
  if (!file) throw new Refusal({ code: "forgotten" });
  return request((await hand(file.bytes)).id);
}

addEventListener("online", announce);
