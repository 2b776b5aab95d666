// Small choices that this browser keeps from one day to the next.
const PREFIX = "beanwidgets:";
const CHANGED = "beanwidgets-remembered";

/** For a page that may store nothing, as in a sandboxed frame. */
const untilReload = new Map<string, string>();

function stored(key: string): string | null {
  try {
    return untilReload.get(key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Anything may have been stored, so the caller must check what comes back. */
export function recall(key: string): unknown {
  try {
    return JSON.parse(stored(key) ?? "null");
  } catch {
    return null;
  }
}

/** With null, it is forgotten. */
export function remember(key: string, value: unknown): void {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    untilReload.set(key, JSON.stringify(value));
  }
  window.dispatchEvent(new Event(CHANGED));
}

/** Hear of a change made by any board on the page. Returns how to stop. */
export function onRemember(listener: () => void): () => void {
  window.addEventListener(CHANGED, listener);
  return () => window.removeEventListener(CHANGED, listener);
}
