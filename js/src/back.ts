// On a page of our own, the browser's Back button closes what is open, before it leaves the page.
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { isOurPage } from "./host";

/** What is open, innermost last. The browser's history is kept one entry deeper for each. */
const layers: { place: number; close: { current: () => void } }[] = [];
let opened = 0;
let travelling = false;

const depth = (): number => history.state?.depth ?? 0;

function matchHistory(): void {
  if (travelling) return;
  while (depth() < layers.length) history.pushState({ depth: depth() + 1 }, "");
  travelling = depth() > layers.length;
  if (travelling) history.go(layers.length - depth());
}

function onTravel(): void {
  const wasOurs = travelling;
  travelling = false;
  if (!wasOurs && depth() < layers.length) layers.at(-1)?.close.current();
  else matchHistory();
}

export function useBack(open: boolean, close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  // After a reload they all open at once. Drawing goes from the outside in, unlike effects.
  const layer = useMemo(() => ({ place: ++opened, close: latest }), [open]);
  useLayoutEffect(() => {
    if (!open || !isOurPage()) return;
    window.addEventListener("popstate", onTravel);
    layers.push(layer);
    layers.sort((a, b) => a.place - b.place);
    // One screen often gives way to another at once, and then the history need not move.
    window.setTimeout(matchHistory);
    return () => {
      layers.splice(layers.indexOf(layer), 1);
      window.setTimeout(matchHistory);
    };
  }, [open]);
}
