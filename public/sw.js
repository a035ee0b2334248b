// Keeps a copy of the app, so that it opens while the server is stopped. It never sees or keeps an answer of the API.
const CACHE = "openclaw-guard-app";
const ASSETS = /[\w-]+-[\w-]{8}\.(?:js|css)\b/g;
const ICONS = ["/icon.svg", "/icon-waiting.svg"];

/** Copies the page and every asset that it leads to, unless this build has been copied already. */
async function copyApp() {
  const page = await fetch("/");
  const html = await page.clone().text();
  if (!page.ok) return;
  if (!html.includes("<title>openclaw-guard</title>")) {
    // Another program now has this port.
    await Promise.all([caches.delete(CACHE), self.registration.unregister()]);
    return;
  }
  const cache = await caches.open(CACHE);
  if (html === (await (await cache.match("/"))?.text())) return;

  const paths = new Set(ICONS);
  const noteAssets = (text) => {
    for (const name of text.match(ASSETS) ?? []) paths.add(`/assets/${name}`);
  };
  noteAssets(html);
  for (const path of paths) {
    const response = await fetch(path);
    if (!response.ok) continue;
    await cache.put(path, response.clone());
    noteAssets(await response.text());
  }
  await cache.put("/", page);
  for (const request of await cache.keys()) {
    const { pathname } = new URL(request.url);
    if (pathname !== "/" && !paths.has(pathname)) await cache.delete(request);
  }
}

self.addEventListener("install", (event) => event.waitUntil(copyApp().then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || pathname.startsWith("/api/")) return;
  const isPage = request.mode === "navigate";
  if (isPage) event.waitUntil(copyApp().catch(() => {}));
  const copy = async () =>
    (await caches.match(isPage ? "/" : pathname, { cacheName: CACHE, ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(copy));
});
