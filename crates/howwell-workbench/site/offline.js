// The service worker: keeps one whole build of the site, and answers from it.
// `cargo xtask site` puts the build's `VERSION` and `FILES` above this line.
/* global VERSION, FILES */

const scope = /** @type {any} */ (self);
/** Several copies of the site may share a host, each under its own path. */
const OURS = `howwell ${scope.registration.scope} `;
// @ts-expect-error: see above
const [cache, files] = [OURS + VERSION, /** @type {string[]} */ (FILES)];

/**
 * @param {string} type
 * @param {() => Promise<unknown>} work
 */
const on = (type, work) => scope.addEventListener(type, (/** @type {any} */ event) => event.waitUntil(work()));

on("install", async () => {
  const requests = ["./", ...files].map((file) => new Request(file, { cache: "no-cache" }));
  await (await caches.open(cache)).addAll(requests);
});

// A new build waits until the old one's tabs are closed, so no page is ever part old and part new.
on("activate", async () => {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== cache);
  await Promise.all([scope.clients.claim(), ...old.map((name) => caches.delete(name))]);
});

scope.addEventListener("fetch", (/** @type {any} */ event) => {
  const kept = caches.match(event.request, { cacheName: cache, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
