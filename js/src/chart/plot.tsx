// A chart that Python has laid out, which can be read by pointer, by keyboard or as a table.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Chart } from "../lesson/types";
import { Grid, Scroller } from "../parts";
import { tr } from "../words";
import { Axes, along, Swatch, Traces } from "./axes";

function Marks({ chart }: { chart: Chart }) {
  const seen = useRef(chart.spans.at(-1)?.number ?? 0);
  const firstNew = seen.current;
  useLayoutEffect(() => {
    seen.current = chart.spans.at(-1)?.number ?? 0;
  });
  return (
    <>
      {chart.columns.map(({ left, width, seen, outline, kind }) => (
        <div
          key={left}
          class="stack"
          data-kind={kind || undefined}
          style={{ left: along(left), width: along(width) }}
        >
          {chart.dot ? (
            Array.from({ length: Math.round(seen / chart.dot) }, (_, i) => (
              <i
                key={i}
                class="dot"
                style={{ bottom: along(i * chart.dot), height: along(chart.dot) }}
              />
            ))
          ) : (
            <i class="column" style={{ height: along(seen) }} />
          )}
          {outline > 0 && <i class="outline" style={{ height: along(outline) }} />}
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
          <span key={look} data-look={look}>
            {look.startsWith("trace-") ? <Swatch seat={trace} /> : <i class={`sample ${look}`} />}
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
      <Axes
        up={chart.up}
        across={chart.across}
        upTicks={chart.y_ticks}
        acrossTicks={chart.x_ticks}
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
      </Axes>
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
