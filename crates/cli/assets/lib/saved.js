// What outlives a reload. A browser that refuses storage only forgets.

const PREFIX = "bluff.v1.";

/** The state saved under `name`, over `defaults`. A field of the wrong kind keeps its default. */
export function recall(name, defaults) {
  const state = structuredClone(defaults);
  try {
    const saved = JSON.parse(localStorage.getItem(PREFIX + name)) ?? {};
    for (const [field, value] of Object.entries(defaults)) {
      if (saved[field] == null) continue;
      if (value === null || saved[field].constructor === value.constructor) state[field] = saved[field];
    }
  } catch {
    // The defaults serve.
  }
  return state;
}

export function remember(name, state) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(state));
  } catch {
    // Storage is full or switched off; the page works until it is reloaded.
  }
}
