/**
 * Keeps the page, its bundle and games' drawings, so that the app opens with no network. It names no
 * release: the page comes from the server whenever that answers, and says which bundle to keep.
 */
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const CACHE = 'parlor-app';
const DRAWINGS = 'parlor-drawings';
const BUNDLE = /\/app\/dist\/parlor-\w+\.js/;
/** On a network that neither answers nor fails, the kept page opens after this long. */
const PATIENCE_MS = 3000;

worker.addEventListener('install', (event) => {
  // The browser has just loaded both files, so this costs no request.
  event.waitUntil(
    fetch('/', { cache: 'force-cache' })
      .then(keep)
      .then(() => worker.skipWaiting()),
  );
});

worker.addEventListener('activate', (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener('fetch', (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === 'navigate' && /^\/(((play\/)?join|play\/watch|pools)\/[^/]+)?$/.test(pathname))
    event.respondWith(page(event));
  else if (pathname.startsWith('/app/games/')) event.respondWith(drawing(request, pathname));
  else if (BUNDLE.test(pathname))
    event.respondWith(caches.match(pathname).then((kept) => kept ?? fetch(request)));
});

/** @param {FetchEvent} event */
async function page(event) {
  const fresh = fetch('/');
  event.waitUntil(fresh.then((response) => keep(response.clone())).catch(() => {}));
  const kept = await caches.match('/');
  if (!kept) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.then((response) => (response.ok ? response : kept)).catch(() => kept), late]);
}

/**
 * A drawing's address names no release, so the kept one only stands in.
 * @param {Request} request
 * @param {string} pathname
 */
async function drawing(request, pathname) {
  const cache = await caches.open(DRAWINGS);
  const fresh = await fetch(request).catch(() => Response.error());
  if (!fresh.ok) return (await cache.match(pathname)) ?? fresh;
  await cache.put(pathname, fresh.clone()).catch(() => {});
  return fresh;
}

/**
 * The bundle goes in before the page that needs it, so that what is kept always works.
 * @param {Response} response
 */
async function keep(response) {
  const bundle = response.ok && BUNDLE.exec(await response.clone().text())?.[0];
  if (!bundle) throw new Error(`The page answered ${response.status}, and named no bundle.`);
  const cache = await caches.open(CACHE);
  if (!(await cache.match(bundle))) await cache.add(bundle);
  await cache.put('/', response);
  for (const request of await cache.keys()) {
    if (!['/', bundle].includes(new URL(request.url).pathname)) await cache.delete(request);
  }
}
