// Keeps one whole release of the app on the phone. The API's answers never pass through here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {Record<string, string>} the start of each file's SHA-256; the service fills it in */
const FILES = /* FILES */ {};
const RELEASE = `tacek-${Object.values(FILES).join("")}`;

/**
 * Fails on a file of another release, or on a pub's login page in its place.
 * @param {[url: string, hash: string]} file
 */
async function fetchChecked([url, hash]) {
  const response = await fetch(url, { cache: "no-cache" });
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const hex = [...new Uint8Array(digest)].map((byte) => byte.toString(16).padStart(2, "0"));
  if (!hex.join("").startsWith(hash)) throw new Error(`${url} is not of this release`);
  return { url, response };
}

async function install() {
  const files = await Promise.all(Object.entries(FILES).map(fetchChecked));
  const cache = await caches.open(RELEASE);
  await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith("tacek-") && name !== RELEASE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (event.request.method !== "GET" || origin !== location.origin || !(pathname in FILES)) return;
  const kept = caches.match(pathname, { cacheName: RELEASE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
