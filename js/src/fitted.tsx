// Words in a box of a fixed size. Some languages need more room than English, so they may shrink.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

const SIZES = [0.9, 0.8, 0.7];

function fit(box: HTMLElement): void {
  box.style.fontSize = "";
  const overflows = () =>
    box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 4;
  if (!overflows()) return;
  const full = Number.parseFloat(getComputedStyle(box).fontSize);
  for (const size of SIZES) if (overflows()) box.style.fontSize = `${full * size}px`;
}

/** Its class must hide what overflows. */
export function Fitted(props: JSX.IntrinsicElements["span"]) {
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    const element = box.current;
    if (!element?.parentElement) return;
    // The observer first reports once the page is laid out, so measuring costs a click nothing.
    // Waiting for a frame keeps the change out of the observer's own loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fit(element)));
    observer.observe(element.parentElement);
    return () => observer.disconnect();
  }, [props.children]);
  return <span ref={box} {...props} />;
}
