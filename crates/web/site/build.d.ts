// What `scripts/site` lists of a build.

export const BUILD: { strategies: string[] };
