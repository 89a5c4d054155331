// The strategies on this device: the best so far for each two-player game, under the game's key.
// The engine holds only copies, so it may forget them, or restart, at any time.

import { Refusal, call, callForBytes, isRefusal } from "../lib/api.js";
import { redraw } from "../lib/dom.js";
import { discard, fetchKept, keep } from "../lib/kept.js";
import { query } from "../lib/query.js";
import { readyMade } from "../lib/transport.js";

const PREFIX = "strategy/";

/**
 * What the engine last called each strategy.
 * @type {Map<string, string>}
 */
const ids = new Map();
/** It rises with each change, so that views look again. */
let edition = 0;

/**
 * @param {string} key
 * @returns {Promise<{proof: Proof, bytes: ArrayBuffer} | undefined>}
 */
const kept = (key) => fetchKept(PREFIX + key);

/**
 * Has the engine verify a strategy's file, and hold it.
 * @param {ArrayBuffer} bytes
 * @returns {Promise<Proof>}
 */
async function hand(bytes) {
  const { id, proof } = await call("dice/strategies", bytes);
  ids.set(proof.key, id);
  return proof;
}

/**
 * Keeps the strategy of a solve that has stopped, unless a better one is here.
 * @param {string} id
 * @param {Proof} proof
 */
export async function shelve(id, proof) {
  const old = await kept(proof.key);
  if (old && old.proof.exploitability <= proof.exploitability) return;
  await keep(PREFIX + proof.key, { proof, bytes: await callForBytes(`dice/solves/${id}/strategy`) });
  ids.set(proof.key, id);
  edition += 1;
  redraw();
}

export async function forgetStrategies() {
  await discard(PREFIX);
  ids.clear();
  edition += 1;
  redraw();
}

/**
 * @param {string} key
 * @returns {Promise<Proof | null>}
 */
async function look(key) {
  const here = (await kept(key))?.proof ?? null;
  if (here?.playable || !readyMade.includes(key)) return here;
  // Without a network the table can still be solved here.
  const bytes = await fetch(`strategies/${key}.bluff`)
    .then((response) => (response.ok ? response.arrayBuffer() : null))
    .catch(() => null);
  if (!bytes) return here;
  const proof = await hand(bytes);
  await keep(PREFIX + key, { proof, bytes });
  return proof;
}

const lookUp = query((/** @type {{key: string, edition: number}} */ { key }) => look(key));

/**
 * What the strategy for a game proves: null if there is none, and undefined until that is known.
 * @param {string | null | undefined} key
 */
export function proofOf(key) {
  const { answer, refusal } = lookUp(key ? { key, edition } : null);
  return key && !refusal ? answer : null;
}

/**
 * Makes a request that needs the engine to hold a strategy.
 * @template Answer
 * @param {Proof} proof
 * @param {(id: string) => Promise<Answer>} request
 */
export async function using({ key }, request) {
  const id = ids.get(key);
  try {
    if (id) return await request(id);
  } catch (error) {
    if (!isRefusal(error, "forgotten")) throw error;
  }
  const file = await kept(key);
  if (!file) throw new Refusal({ code: "forgotten" });
  await hand(file.bytes);
  return request(ids.get(key) ?? "");
}

addEventListener("online", () => {
  edition += 1;
  redraw();
});
