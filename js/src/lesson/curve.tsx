// An area under a normal curve, whose edges are dragged. Python lists where they can lie.

import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { percent } from "../parts";
import { numeric, tr } from "../words";
import type { Curve as CurveData } from "./types";

type Edges = [number, number];

export function Curve(props: {
  curve: CurveData;
  /** Given where the edges are an answer. */
  edges?: Edges;
  set?: (edges: Edges) => void;
  children: ComponentChildren;
}) {
  const { stops } = props.curve;
  const [own, setOwn] = useState(props.curve.edges);
  const [edges, last] = [props.edges ?? own, stops.length - 1];
  const held = useRef<number | null>(null);
  const move = (which: number, to: number) => {
    const [low, high] = edges;
    (props.set ?? setOwn)(which ? [Math.min(low, to), to] : [to, Math.max(high, to)]);
  };
  const drag = (event: PointerEvent) => {
    const box = event.currentTarget as HTMLElement;
    const { left, width } = box.getBoundingClientRect();
    const at = Math.max(0, Math.min(last, ((event.clientX - left) / width) * last));
    if (event.type === "pointerdown") {
      held.current = at > (edges[0] + edges[1]) / 2 ? 1 : 0;
      box.setPointerCapture(event.pointerId);
    }
    if (held.current !== null && event.buttons) move(held.current, Math.round(at));
  };
  const [from, to] = edges.map((at) => `${(100 * at) / last}%`);
  const named = (at: number) =>
    at % last ? numeric(`${stops[at]?.[0]}`.replace("-", "−")) : tr("the end");
  const [below = 0, upTo = 0] = edges.map((at) => (at === last ? 1 : at && stops[at]?.[1]));
  return (
    <div class="curve plotted" style={{ "--low": from, "--high": to }}>
      <div
        onPointerDown={drag}
        onPointerMove={drag}
        onLostPointerCapture={() => (held.current = null)}
      >
        {props.children}
        {edges.map((at, which) => (
          <input
            key={which}
            type="range"
            aria-label={which ? tr("Right edge") : tr("Left edge")}
            aria-valuetext={named(at)}
            max={last}
            value={at}
            onInput={(event) => move(which, event.currentTarget.valueAsNumber)}
          />
        ))}
      </div>
      <p role="status">
        {tr("From {low} to {high}, the area is {area}.", {
          low: named(edges[0]),
          high: named(edges[1]),
          area: percent(upTo - below),
        })}
      </p>
    </div>
  );
}
