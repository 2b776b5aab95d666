// The service worker. It only serves what the page has kept: see ../editions.ts.
import { cacheFor } from "../cache";

interface FetchEvent extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
  waitUntil(work: Promise<void>): void;
}
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  addEventListener(type: string, listener: (event: FetchEvent) => void): void;
};

/** A network that takes longer than this over the page is as good as none. */
const PATIENCE_MS = 4000;
const { scope } = worker.registration;
const kept = (url: string) => caches.match(url, { cacheName: cacheFor(scope) }).catch(() => null);

/** The host's page comes first, so that today's link finds today's lesson. */
async function page(request: Request): Promise<Response> {
  const [fresh, old] = [fetch(request, { cache: "no-cache" }), await kept(scope)];
  if (!old) return fresh;
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  const response = await Promise.race([fresh.catch(() => null), late]);
  return response && response.status < 400 ? response : old;
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [scope, `${scope}index.html`].includes(url))
    event.respondWith(page(request));
  else if (url.startsWith(`${scope}files/`))
    event.respondWith(kept(url).then((response) => response ?? fetch(request)));
});
