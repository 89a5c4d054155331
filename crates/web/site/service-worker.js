// Keeps one whole build of the site, and serves the page from it. What the user stores is elsewhere,
// so a new build never touches that.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// `scripts/site` puts BUILD above this, so that each build is a new worker.
const PREFIX = `bluff ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...BUILD.files].map((file) => new Request(file, { cache: "no-cache" })));
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const url = request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  return (
    (await caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true })) ?? fetch(request)
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
