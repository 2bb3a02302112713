// Serves the page without a network. Online, the page itself always comes from the host, so an
// update arrives with the next visit. A new worker waits for the old one's tabs to close, since
// they may still load files that the host no longer has.

declare const self: ServiceWorkerGlobalScope;
/** Filled in by the build: the files of the first load, of later use, and of rare use (or their folders); and their hash. */
declare const SITE: { first: string[]; later: string[]; rare: string[]; version: string };

/** After this long, a network that does not answer counts as none. */
const PATIENCE_MS = 4000;
/** Other sites may share the origin, as they do on GitHub Pages. */
const PREFIX = `kinelet ${self.registration.scope} `;
const CACHE = PREFIX + SITE.version;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(keep(SITE.later)));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  const path = new URL(request.url).pathname.slice(
    new URL(self.registration.scope).pathname.length,
  );
  if (path === "" || path === "index.html") event.respondWith(page(request));
  else if ([...SITE.first, ...SITE.later].includes(path)) event.respondWith(file(request));
  else if (SITE.rare.some((start) => path.startsWith(start))) {
    const fromCache = () => file(request);
    event.respondWith(keep([path]).then(fromCache, fromCache));
  }
});

async function install(): Promise<void> {
  const isUpdate = (await olderCaches()).length > 0;
  await keep(isUpdate ? [...SITE.first, ...SITE.later] : SITE.first);
  // The browser's own copy of the page may belong to another version.
  await (await caches.open(CACHE)).add(new Request("./", { cache: "no-cache" }));
}

async function activate(): Promise<void> {
  for (const name of await olderCaches()) await caches.delete(name);
  await self.clients.claim();
}

async function olderCaches(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function keep(paths: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all(paths.map(async (path) => (await kept(path)) ?? cache.add(path)));
}

function kept(request: RequestInfo): Promise<Response | undefined> {
  return caches.match(request, { cacheName: CACHE, ignoreVary: true });
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request, { cache: "no-cache" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  return answer && answer.status < 500 ? answer : ((await kept("./")) ?? fresh);
}

async function file(request: Request): Promise<Response> {
  return (await kept(request)) ?? fetch(request);
}

export {};
