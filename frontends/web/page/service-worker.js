// Keeps the static site for use offline. A new version takes over once every tab of the old one has
// closed, so that a page never mixes the two.

/** `qipan site` fills this in. */
const BUILD = { version: "", files: [""] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Sites in other folders of the same host share its caches. */
const PREFIX = `qipan ${worker.registration.scope} `;
const CACHE = PREFIX + BUILD.version;

async function keepFiles() {
  const cache = await caches.open(CACHE);
  await cache.addAll(
    ["./", ...BUILD.files].map((file) => new Request(file, { cache: "no-cache" })),
  );
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
