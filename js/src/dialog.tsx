// A dialog covers its own widget and no more, and opens in the part that is on screen.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useBack } from "./back";
import { Art, Button, focused, Scroller } from "./parts";
import { useHiddenEdges } from "./sight";
import { tr } from "./words";

/** With less of the widget on screen than this, the page is scrolled to make room. */
const LEAST_HEIGHT = 560;

export function Dialog(props: {
  title: string;
  close: () => void;
  /** Closing it with the Escape key. */
  dismiss: () => void;
  /** It opened by itself, so it must not move the page. */
  unasked?: boolean;
  /** It holds nothing that was typed, so a tap beside it may close it. */
  light?: boolean;
  children: ComponentChildren;
}) {
  const box = useRef<HTMLDivElement>(null);
  const veil = useRef<HTMLDivElement>(null);
  useBack(true, props.close);
  useHiddenEdges(veil, LEAST_HEIGHT);
  useLayoutEffect(() => {
    const opener = focused(box.current);
    box.current?.querySelector("button")?.focus({ preventScroll: true });
    if (!props.unasked) box.current?.scrollIntoView({ block: "nearest" });
    return () => queueMicrotask(() => opener?.focus({ preventScroll: true }));
  }, []);
  return (
    <div
      ref={veil}
      class="veil"
      onClickCapture={(e) =>
        props.light && e.target === veil.current && e.detail < 2 && props.close()
      }
    >
      <div
        ref={box}
        class="dialog"
        role="dialog"
        aria-label={props.title}
        onKeyDown={(e) => e.key === "Escape" && props.dismiss()}
      >
        <div class="dialog-top">
          <b>{props.title}</b>
          <Button class="pictured" onClick={props.close}>
            <Art name="cross" />
            {tr("Close")}
          </Button>
        </div>
        <Scroller label={tr("{title}: details", { title: props.title })}>{props.children}</Scroller>
      </div>
    </div>
  );
}
