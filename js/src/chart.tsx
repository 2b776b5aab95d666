// A line for each seat, on a scale of 0 to 100%.
import type { ComponentChildren } from "preact";

const DASHES = ["", "7 4", "2 4", "10 3 2 3", "12 6", "4 4"];

export interface Series {
  xs: number[];
  ys: number[];
  errors?: number[];
}

/** Each x runs from 0 to 1. Children draw on a grid of 1000 by 100. */
export function Lines(props: { label: string; series: Series[]; children?: ComponentChildren }) {
  const points = (xs: number[], ys: number[]) =>
    xs.map((x, i) => `${(x * 1000).toFixed(1)},${(100 - (ys[i] ?? 0) * 100).toFixed(2)}`);
  return (
    <div class="chart">
      <div class="y-axis" aria-hidden="true">
        <span>100%</span>
        <span>50%</span>
        <span>0%</span>
      </div>
      <svg viewBox="0 0 1000 100" preserveAspectRatio="none" role="img" aria-label={props.label}>
        <path class="rule" d="M0 0H1000M0 50H1000M0 100H1000" />
        {props.series.map(({ xs, ys, errors }, seat) => {
          const edge = (sign: number) =>
            points(
              xs,
              ys.map((y, i) => Math.min(1, Math.max(0, y + sign * (errors?.[i] ?? 0)))),
            );
          return (
            <g key={seat} class={`seat-${seat}`}>
              {errors && <polygon points={[...edge(1), ...edge(-1).reverse()].join(" ")} />}
              <polyline points={points(xs, ys).join(" ")} stroke-dasharray={DASHES[seat]} />
            </g>
          );
        })}
        {props.children}
      </svg>
    </div>
  );
}

export function Swatch({ seat }: { seat: number }) {
  return (
    <svg class={`swatch seat-${seat}`} viewBox="0 0 28 6" aria-hidden="true">
      <polyline points="0,3 28,3" stroke-dasharray={DASHES[seat]} />
    </svg>
  );
}
