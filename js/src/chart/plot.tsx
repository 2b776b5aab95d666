// An experiment's chart. Python gives every place from 0 to 1, and the stylesheet moves things.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Grid, Scroller } from "../parts";
import { tr } from "../words";
import type { Chart, Trace } from "./types";

const DASHES = ["", "8 4", "2 4", "10 3 2 3"];
const DRAWING_MS = 900;

const along = (place: number) => `${place * 100}%`;
const listed = (points: [number, number][]) => points.map(([x, y]) => `${x},${1 - y}`).join(" ");

/** The lines are uncovered from where they had got to. */
function Traces({ traces }: { traces: Trace[] }) {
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
        {traces.map(({ name, points, band }, i) => (
          <g key={name} class={`seat-${i}`}>
            <polygon points={listed(band)} />
            <polyline points={listed(points)} stroke-dasharray={DASHES[i]} />
          </g>
        ))}
      </svg>
      {traces.map(({ name, points, exact }, i) => {
        const [x, y] = points.at(-1) ?? [];
        return (
          <div key={name} class={`seat-${i}`}>
            {exact !== null && <i class="level" style={{ bottom: along(exact) }} />}
            {x !== undefined && <i class="tip" style={{ left: along(x), bottom: along(y ?? 0) }} />}
          </div>
        );
      })}
    </>
  );
}

function Marks({ chart }: { chart: Chart }) {
  const seen = useRef(chart.spans.at(-1)?.number ?? 0);
  const firstNew = seen.current;
  useLayoutEffect(() => {
    seen.current = chart.spans.at(-1)?.number ?? 0;
  });
  return (
    <>
      {chart.y_ticks.map(({ at }) => (
        <i key={at} class="ruling" style={{ bottom: along(at) }} />
      ))}
      {chart.columns.map(({ left, width, seen, outline }) => (
        <div key={left} class="stack" style={{ left: along(left), width: along(width) }}>
          <i class="column" style={{ height: along(seen) }} />
          <i class="outline" style={{ height: along(outline) }} />
        </div>
      ))}
      {chart.spans.map(({ number, at, low, high, missed }) => (
        <i
          key={number}
          class={missed ? "span miss" : "span"}
          style={{
            left: along(at),
            bottom: along(low),
            height: along(high - low),
            animationDelay: `${Math.max(0, number - firstNew - 1) * 9}ms`,
          }}
        />
      ))}
      {chart.levels.map((level) => (
        <i key={level} class="level" style={{ bottom: along(level) }} />
      ))}
      {chart.marks.map((mark) => (
        <i key={mark} class="mark" style={{ left: along(mark) }} />
      ))}
      <Traces traces={chart.traces} />
    </>
  );
}

function Legend({ legend }: { legend: Chart["legend"] }) {
  return (
    <div class="legend">
      {legend.map(([look, words]) => {
        const trace = Number(look.split("trace-")[1]);
        return (
          <span key={look}>
            {look.startsWith("trace-") ? (
              <svg class={`swatch seat-${trace}`} viewBox="0 0 28 6" aria-hidden="true">
                <polyline points="0,3 28,3" stroke-dasharray={DASHES[trace]} />
              </svg>
            ) : (
              <i class={`sample ${look}`} />
            )}
            {words}
          </span>
        );
      })}
    </div>
  );
}

export function Plot({ chart }: { chart: Chart }) {
  const [chosen, choose] = useState<number | null>(null);
  const [table, showTable] = useState(false);
  const last = chart.rows.length - 1;
  const at = chosen === null ? last : Math.min(chosen, last);
  const reading = chart.rows[at]?.map((cell, i) => `${chart.heads[i]}: ${cell}`).join(". ");
  const press = (event: KeyboardEvent) => {
    const keys = { ArrowLeft: at - 1, ArrowDown: at - 1, ArrowRight: at + 1, ArrowUp: at + 1 };
    const to = { ...keys, Home: 0, End: last }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    choose(Math.max(0, Math.min(last, to)));
  };
  const point = (event: PointerEvent) => {
    const { left, width } = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const gaps = chart.stops.map((stop) => Math.abs(stop - (event.clientX - left) / width));
    if (gaps.length) choose(gaps.indexOf(Math.min(...gaps)));
  };
  return (
    <div class="plot">
      <b class="up-label">{chart.up}</b>
      <div class="axes">
        <div class="up-ticks" aria-hidden="true">
          {chart.y_ticks.map(({ at, label }) => (
            <span key={label} style={{ bottom: along(at) }}>
              {label}
            </span>
          ))}
        </div>
        <div
          class="area"
          role="slider"
          tabIndex={0}
          aria-label={tr("Chart. Up: {up}. Across: {across}. The arrow keys read it.", {
            up: chart.up,
            across: chart.across,
          })}
          aria-valuemin={0}
          aria-valuemax={Math.max(0, last)}
          aria-valuenow={Math.max(0, at)}
          aria-valuetext={reading ?? tr("Nothing has been rolled yet")}
          onKeyDown={press}
          onPointerDown={point}
          onPointerMove={point}
          onPointerLeave={(event) => event.pointerType === "mouse" && choose(null)}
          onBlur={() => choose(null)}
        >
          <Marks chart={chart} />
          {chosen !== null && reading && (
            <>
              <i class="pointer" style={{ left: along(chart.stops[at] ?? 0) }} />
              <span class="reading">{reading}</span>
            </>
          )}
        </div>
        <div class="across-ticks" aria-hidden="true">
          {chart.x_ticks.map(({ at, label }) => (
            <span key={label} style={{ left: along(at) }}>
              {label}
            </span>
          ))}
        </div>
      </div>
      <b class="across-label">{chart.across}</b>
      <Legend legend={chart.legend} />
      <details onToggle={(event) => showTable(event.currentTarget.open)}>
        <summary>{tr("The chart as a table")}</summary>
        {table && (
          <Scroller label={tr("The chart as a table")}>
            <Grid heads={chart.heads} rows={chart.rows} />
          </Scroller>
        )}
      </details>
    </div>
  );
}
