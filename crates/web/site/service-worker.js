// Keeps one whole build of the site, and serves the page from it. What the user stores is elsewhere,
// so a new build never touches that.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

// `scripts/site` puts BUILD above this, so that each build is a new worker.
const PREFIX = `bluff ${scope} `;
const CACHE = PREFIX + BUILD.version;

async function fill() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.files.map((file) => new Request(file, { cache: "no-cache" })));
}

/** @type {Promise<void> | undefined} */
let refilling;

/** Any other app on this origin can clear the cache. It is filled again unless the host has moved on to another build. */
function refill() {
  refilling ??= fetch(worker.location.href, { cache: "no-cache" })
    .then(async (script) => ((await script.text()).includes(`"${BUILD.version}"`) ? fill() : undefined))
    .catch(() => {})
    .finally(() => (refilling = undefined));
  return refilling;
}

/** @param {string} file */
const kept = (file) => caches.match(file, { cacheName: CACHE, ignoreVary: true });

/** @param {Client} page It is told whether it would open with no network. */
async function report(page) {
  const isWhole = async () => (await Promise.all(BUILD.files.map(kept))).every(Boolean);
  if (await isWhole()) return page.postMessage(true);
  page.postMessage(false);
  await refill();
  page.postMessage(await isWhole());
}

/** Another open page may be solving, and needs the files of its own build. */
async function takeOver() {
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length === 1) await worker.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {FetchEvent} event
 * @param {string} file
 */
async function answer(event, file) {
  const response = await kept(file);
  // Some hosts redirect `index.html`, and a browser refuses to open a page that says so.
  if (response) return response.redirected ? new Response(response.body, response) : response;
  event.waitUntil(refill());
  return fetch(event.request);
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take over" ? takeOver() : report(/** @type {Client} */ (event.source))),
);
worker.addEventListener("fetch", (event) => {
  const file = event.request.url.replace(/[?#].*/, "").replace(scope, "") || "index.html";
  if (BUILD.files.includes(file)) event.respondWith(answer(event, file));
});
