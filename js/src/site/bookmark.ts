// What this tab has open, so that a reload comes back to it.
import type { Bookmark } from "./types";

const KEY = `beanwidgets:bookmark ${location.pathname}`;
/** A browser may bring its tabs back the next day, for the next child. */
const STUDENT_MS = 30 * 60_000;

export function keepBookmark(bookmark: Bookmark): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ ...bookmark, at: Date.now() }));
  } catch {
    // A reload then starts from the link.
  }
}

export function lastBookmark(): Bookmark | null {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  if (visit?.type === "navigate") return null;
  try {
    const { at, link, student, game, puzzle } = JSON.parse(sessionStorage.getItem(KEY) ?? "");
    return { link, game, puzzle, student: Date.now() - at < STUDENT_MS ? student : "" };
  } catch {
    return null;
  }
}
