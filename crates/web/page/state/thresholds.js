// The cards of thresholds that have been found on this device. Each takes a search, so their numbers are kept.

import { call } from "../lib/api.js";
import { query } from "../lib/query.js";
import { saved } from "../lib/saved.js";

const MOST_KEPT = 100;

/** By table, the latest last. */
const [kept, change] = saved("thresholds", { numbers: /** @type {[string, string][]} */ ([]) });

/** @type {(table: Table | null) => Asked<ThresholdCard>} */
export const cardOf = query(async (table, signal) => {
  const key = JSON.stringify(table);
  /** @type {ThresholdCard} */
  const card = await call("dice/thresholds", { table, numbers: new Map(kept.numbers).get(key) }, signal);
  change({ numbers: [...new Map(kept.numbers).set(key, card.numbers)].slice(-MOST_KEPT) });
  return card;
});
