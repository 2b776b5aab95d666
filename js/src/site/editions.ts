// Keeping an edition for use off line. Its page is kept last, so what is kept is always whole.
import { cacheFor } from "./cache";
import type { Edition } from "./types";

/** "outdated": the host has a newer edition. */
export type OffLine = "" | "fetching" | "ready" | "outdated";

export const mayWorkOffLine = (edition: Edition) =>
  !edition.is_scorm && window.isSecureContext && "serviceWorker" in navigator;

async function keepFiles(cache: Cache, edition: Edition, base: string): Promise<Set<string>> {
  const urls = new Set([base]);
  for (const file of Object.values({ ...edition.files, ...edition.libraries })) {
    const url = new URL(file.path, base).href;
    urls.add(url);
    if (await cache.match(url)) continue;
    const response = await fetch(url);
    const body = await response.blob();
    // Some hosts answer for a missing file with a page.
    const isAPage = body.type.startsWith("text/html");
    if (!response.ok || isAPage) throw new Error(`${file.path} is missing`);
    await cache.put(url, new Response(body, { headers: { "Content-Type": body.type } }));
  }
  return urls;
}

/** Null if there is no network. */
async function pageAtTheHost(): Promise<string | null> {
  try {
    const text = await (await fetch(location.pathname, { cache: "no-cache" })).text();
    return text.includes('id="beanwidgets-edition"') ? text : null;
  } catch {
    return null;
  }
}

export async function keepOffLine(edition: Edition, base: string): Promise<OffLine> {
  const page = await pageAtTheHost();
  if (page && !page.includes(edition.id)) return "outdated";
  if (!mayWorkOffLine(edition)) return "";
  try {
    const cache = await caches.open(cacheFor(base));
    if (page) {
      await navigator.serviceWorker.register(new URL("offline.js", base));
      const urls = await keepFiles(cache, edition, base);
      const headers = { "Content-Type": "text/html; charset=utf-8" };
      await cache.put(base, new Response(page, { headers }));
      for (const { url } of await cache.keys()) if (!urls.has(url)) await cache.delete(url);
    }
    if (!(await cache.match(base))) return "";
    await navigator.serviceWorker.ready;
    return "ready";
  } catch {
    return ""; // It is tried again when the network, or the student, comes back.
  }
}
