// What is too large for `saved`: strategies and the profiles file, by name, in IndexedDB.

import { redraw } from "./dom.js";
import { unsaved } from "./saved.js";

const FILES = "files";

/** What the browser refused to keep still serves until a reload. */
const held = new Map();

/** @type {Promise<IDBDatabase> | undefined} */
let database;

/**
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function transact(mode, ask) {
  database ??= new Promise((resolve, reject) => {
    const opening = indexedDB.open("bluff", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  const transaction = (await database).transaction(FILES, mode);
  const request = ask(transaction.objectStore(FILES));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/**
 * @param {string} name
 * @returns {Promise<any>} Undefined if there is nothing of that name.
 */
export async function fetchKept(name) {
  return held.get(name) ?? transact("readonly", (files) => files.get(name)).catch(() => undefined);
}

/**
 * @param {string} name
 * @param {object} value
 */
export async function keep(name, value) {
  try {
    await transact("readwrite", (files) => files.put(value, name));
    held.delete(name);
    unsaved.delete(name);
  } catch {
    held.set(name, value);
    unsaved.add(name);
  }
  redraw();
}

/** @param {string} prefix Of the names to remove. */
export async function discard(prefix) {
  for (const name of held.keys()) if (name.startsWith(prefix)) held.delete(name);
  await transact("readwrite", (files) => files.delete(IDBKeyRange.bound(prefix, `${prefix}\uffff`))).catch(
    () => {},
  );
}
