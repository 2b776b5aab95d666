// On a page of our own, the browser's Back button closes what is open, before it leaves the page.
import { useLayoutEffect, useRef } from "preact/hooks";
import { isOurPage } from "./host";

/** What is open, innermost last. The browser's history is kept one entry deeper for each. */
const layers: { current: () => void }[] = [];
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
  if (!wasOurs && depth() < layers.length) layers.at(-1)?.current();
  else matchHistory();
}

export function useBack(open: boolean, close: () => void): void {
  const layer = useRef(close);
  layer.current = close;
  useLayoutEffect(() => {
    if (!open || !isOurPage()) return;
    window.addEventListener("popstate", onTravel);
    layers.push(layer);
    // One screen often gives way to another at once, and then the history need not move.
    window.setTimeout(matchHistory);
    return () => {
      layers.splice(layers.indexOf(layer), 1);
      window.setTimeout(matchHistory);
    };
  }, [open]);
}
