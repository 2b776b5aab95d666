// What every chart is drawn with. A place runs from 0 to 1, and the stylesheet moves things.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Fitted } from "../fitted";
import type { Tick, Trace } from "../lesson/types";
import { numeric } from "../words";

const DASHES = ["", "8 4", "2 4", "10 3 2 3", "12 6", "4 4"];
const DRAWING_MS = 900;

export const along = (place: number) => `${place * 100}%`;
const listed = (points: [number, number][]) => points.map(([x, y]) => `${x},${1 - y}`).join(" ");

export const percentTicks = (): Tick[] =>
  [0, 0.5, 1].map((at) => ({ at, label: numeric(`${at * 100}%`) }));

/** A line through some shares, with a band of `errors` either side. */
export function traceOf(xs: number[], ys: number[], errors?: number[], exact?: number): Trace {
  const shifted = (sign: number) =>
    xs.map((x, i): [number, number] => {
      const y = (ys[i] ?? 0) + sign * (errors?.[i] ?? 0);
      return [x, Math.min(1, Math.max(0, y))];
    });
  const band = errors ? [...shifted(1), ...shifted(-1).reverse()] : [];
  return { name: "", points: shifted(0), band, exact: exact ?? null };
}

interface Scales {
  up?: string;
  across?: string;
  upTicks: Tick[];
  acrossTicks?: Tick[];
}

/** The scales and their names, around an area for the marks. Other props go to the area. */
export function Axes(props: Scales & JSX.IntrinsicElements["div"]) {
  const { up, across, upTicks, acrossTicks = [], children, ...area } = props;
  // A word under the chart keeps to its share of the width. A number is never cut.
  const widest = (label: string) => (/\d/.test(label) ? "none" : along(1 / acrossTicks.length));
  return (
    <>
      {up && <b class="up-label">{up}</b>}
      <div class="axes">
        <div class="up-ticks" aria-hidden="true">
          {upTicks.map(({ at, label }) => (
            <span key={label} style={{ bottom: along(at) }}>
              {label}
            </span>
          ))}
        </div>
        <div class="area" {...area}>
          {upTicks.map(({ at }) => (
            <i key={at} class="ruling" style={{ bottom: along(at) }} />
          ))}
          {children}
        </div>
        <div class="across-ticks" aria-hidden="true">
          {acrossTicks.map(({ at, label }) => (
            <Fitted key={label} class="label" style={{ left: along(at), maxWidth: widest(label) }}>
              {label}
            </Fitted>
          ))}
        </div>
      </div>
      {across && <b class="across-label">{across}</b>}
    </>
  );
}

/** The lines are uncovered from where they had got to. */
export function Traces({ traces }: { traces: Trace[] }) {
  const svg = useRef<SVGSVGElement>(null);
  const end = Math.max(0, ...traces.map(({ points }) => points.at(-1)?.[0] ?? 0));
  const before = useRef(end);
  useLayoutEffect(() => {
    const covered = (from: number) => `inset(-5% ${along(1 - from)} -5% -5%)`;
    if (end > before.current && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const duration = Math.min(DRAWING_MS, 150 + 2000 * (end - before.current));
      svg.current?.animate({ clipPath: [covered(before.current), covered(end)] }, duration);
    }
    before.current = end;
  }, [end]);
  return (
    <>
      <svg ref={svg} viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {traces.map(({ points, band }, i) => (
          <g key={i} class={`seat-${i}`}>
            <polygon points={listed(band)} />
            <polyline points={listed(points)} stroke-dasharray={DASHES[i]} />
          </g>
        ))}
      </svg>
      {traces.map(({ points, exact }, i) => {
        const [x, y] = points.at(-1) ?? [];
        return (
          <div key={i} class={`seat-${i}`}>
            {exact != null && <i class="level" style={{ bottom: along(exact) }} />}
            {x !== undefined && <i class="tip" style={{ left: along(x), bottom: along(y ?? 0) }} />}
          </div>
        );
      })}
    </>
  );
}

export function Swatch({ seat }: { seat: number }) {
  return (
    <svg class={`swatch seat-${seat}`} viewBox="0 0 28 6" aria-hidden="true">
      <polyline points="0,3 28,3" stroke-dasharray={DASHES[seat]} />
    </svg>
  );
}
