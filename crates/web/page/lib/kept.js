// What is too large for `saved`: strategies and the profiles file, by name, in IndexedDB.
// When the browser fails, each function throws a refusal with the code `storage`.

import { Refusal } from "./refusals.js";

const FILES = "files";

/**
 * Runs one transaction, on a connection of its own. A browser may close a connection that is left
 * open, as iOS does in a background tab.
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest} ask
 * @returns {Promise<any>}
 */
async function attempt(mode, ask) {
  /** @type {IDBDatabase} */
  const database = await new Promise((resolve, reject) => {
    const opening = indexedDB.open("bluff", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(FILES);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(FILES, mode);
    const request = ask(transaction.objectStore(FILES));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => database.close());
}

/** @type {typeof attempt} */
const transact = (mode, ask) =>
  attempt(mode, ask)
    .catch(() => attempt(mode, ask))
    .catch(() => Promise.reject(new Refusal({ code: "storage" })));

/**
 * @param {string} name
 * @returns {Promise<any>} Undefined if there is nothing of that name.
 */
export const fetchKept = (name) => transact("readonly", (files) => files.get(name));

/**
 * Reads and writes in one transaction, so that nothing is replaced unseen.
 * @param {string} name
 * @param {object} value
 * @param {(old: any) => boolean} mayReplace It is given undefined if there is nothing of that name.
 * @returns {Promise<boolean>} Whether the value was stored.
 */
export async function keep(name, value, mayReplace) {
  const old = await transact("readwrite", (files) => {
    const reading = files.get(name);
    reading.onsuccess = () => {
      try {
        if (mayReplace(reading.result)) files.put(value, name);
      } catch {
        files.transaction.abort();
      }
    };
    return reading;
  });
  return mayReplace(old);
}

/** @param {string} prefix Of the names to remove. */
export const discard = (prefix) =>
  transact("readwrite", (files) => files.delete(IDBKeyRange.bound(prefix, `${prefix}\uffff`)));
