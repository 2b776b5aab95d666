// What part of a widget is on screen. A board may be far taller than what shows of it.
import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

type Ref = RefObject<HTMLElement | null>;

function parentOf(element: Element): Element | null {
  return element.parentElement ?? (element.getRootNode() as ShadowRoot).host ?? null;
}

/** The strip of the window through which an element is seen, and the most that could show. */
function windowOn(element: Element): { top: number; bottom: number; room: number } {
  let [top, bottom, room] = [0, window.innerHeight, window.innerHeight];
  for (let e = parentOf(element); e && e !== document.body; e = parentOf(e)) {
    const { overflowY, position } = getComputedStyle(e);
    if (overflowY !== "visible") {
      const box = e.getBoundingClientRect();
      top = Math.max(top, box.top);
      bottom = Math.min(bottom, box.bottom);
      room = Math.min(room, box.height);
    }
    if (position === "fixed") break; // Full screen: nothing further out can hide it.
  }
  return { top, bottom, room };
}

export function isOnScreen(element: Element | null): boolean {
  if (!element) return false;
  const box = element.getBoundingClientRect();
  const { top, bottom } = windowOn(element);
  return box.bottom > top && box.top < bottom;
}

export function middleOf(element: Element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** Bring an element into view, if most of what could show of it is hidden. */
export function bringBack(element: Element | null | undefined): boolean {
  if (!element) return false;
  const box = element.getBoundingClientRect();
  const { top, bottom, room } = windowOn(element);
  const shown = Math.min(box.bottom, bottom) - Math.max(box.top, top);
  const hidden = shown < Math.min(box.height, room) / 2;
  if (hidden) element.scrollIntoView({ block: "nearest" });
  return hidden;
}

/** Bring as much of an element into view as fits, from its top. */
export function showWhole(element: Element | null): void {
  if (!element) return;
  const tooTall = element.clientHeight > windowOn(element).room;
  element.scrollIntoView({ block: tooTall ? "start" : "nearest" });
}

/** Keep `--above` and `--below` at how much of an element is hidden, leaving `least` between. */
export function useHiddenEdges(ref: Ref, least: number, wanted = true): void {
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element || !wanted) return;
    const measure = () => {
      const box = element.getBoundingClientRect();
      const { top, bottom, room } = windowOn(element);
      const spare = Math.max(0, box.height - Math.min(least, room));
      const above = Math.min(Math.max(0, top - box.top), spare);
      const below = Math.min(Math.max(0, box.bottom - bottom), spare - above);
      element.style.setProperty("--above", `${above}px`);
      element.style.setProperty("--below", `${below}px`);
    };
    measure();
    document.addEventListener("scroll", measure, true);
    window.addEventListener("resize", measure);
    return () => {
      document.removeEventListener("scroll", measure, true);
      window.removeEventListener("resize", measure);
    };
  }, [ref, least, wanted]);
}

/** Whether more than `share` of an element, or of one `part` of it, is on screen. */
export function useVisible(ref: Ref, share = 0, part?: string): boolean {
  const [visible, setVisible] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        const last = entries.at(-1);
        setVisible(!!last?.isIntersecting && last.intersectionRatio >= share);
      },
      { threshold: share },
    );
    const element = part ? ref.current?.querySelector(part) : ref.current;
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [ref, share, part]);
  return visible;
}

export function useWidth(ref: Ref): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    let frame = 0;
    // A change of layout inside the observer's own call would be reported as an error.
    const observer = new ResizeObserver(() => {
      frame = requestAnimationFrame(() => setWidth(element.clientWidth));
    });
    setWidth(element.clientWidth);
    observer.observe(element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [ref]);
  return width;
}
