// Change the game, play more of it, and watch the estimates settle.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Lines, Swatch } from "../chart";
import type { Link } from "../link";
import { Button, Choice, Grid, Switch } from "../parts";
import type { ExplorerSettings, ExplorerView } from "../types";

function Slider(props: {
  label: string;
  low: number;
  high: number;
  value: number;
  set: (n: number) => void;
}) {
  const [dragged, drag] = useState(props.value);
  useLayoutEffect(() => drag(props.value), [props.value]);
  return (
    <label class="slider">
      <span>{props.label}</span>
      <input
        type="range"
        aria-label={props.label}
        min={props.low}
        max={props.high}
        value={dragged}
        onInput={(e) => drag(e.currentTarget.valueAsNumber)}
        onChange={(e) => props.set(e.currentTarget.valueAsNumber)}
      />
      <b>{dragged}</b>
    </label>
  );
}

export function Explorer({ link, view }: { link: Link; view: ExplorerView }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    link.watch(element, true);
    return () => link.watch(element, false);
  }, [link]);
  const { bots, switches, sliders } = view.settings;
  const set = (change: Partial<ExplorerSettings>) => link.tell("set", change);
  const decades = Math.max(1, Math.ceil(Math.log10(view.n || 1)));
  const xs = view.stops.map((n) => Math.log10(n) / decades);
  const series = view.shares.map((ys) => ({ xs, ys }));

  return (
    <div ref={element} class={`screen explorer ${view.game}`} data-n={view.n}>
      <div class="toolbar">
        <b class="title">Explore {view.title}</b>
        {[1, 10, 1000, 100_000].map((n) => (
          <Button key={n} class="primary" repeats onClick={() => link.tell("more", { n })}>
            +{n.toLocaleString("en")}
          </Button>
        ))}
        <Button onClick={() => link.tell(view.n < view.target ? "stop" : "reset")}>
          {view.n < view.target ? "Stop" : "Reset"}
        </Button>
      </div>
      <div class="middle">
        <div class="panel form">
          {bots.map((bot, seat) => (
            <Choice
              key={seat}
              label={`Seat ${seat}`}
              value={bot}
              options={view.bots}
              set={(to) => set({ bots: bots.with(seat, to) })}
            />
          ))}
          <div class="row">
            <Button
              off={bots.length >= view.most}
              onClick={() => set({ bots: [...bots, bots.at(-1) ?? ""] })}
            >
              Add a seat
            </Button>
            <Button off={bots.length < 2} onClick={() => set({ bots: bots.slice(0, -1) })}>
              Remove one
            </Button>
          </div>
          {view.switches.map(([key, label]) => (
            <Switch
              key={key}
              label={label}
              on={switches[key] ?? false}
              set={(on) => set({ switches: { [key]: on } })}
            />
          ))}
          {view.sliders.map(([key, label, low, high]) => (
            <Slider
              key={key}
              label={label}
              low={low}
              high={high}
              value={sliders[key] ?? low}
              set={(n) => set({ sliders: { [key]: n } })}
            />
          ))}
        </div>
        <div class="estimates">
          <p class="status" role="status" aria-busy={view.n < view.target}>
            {view.problem || `${view.n.toLocaleString("en")} games. ${view.length}`}
          </p>
          <Lines label="Each seat's share of the wins, as games are played" series={series}>
            {view.exact?.map((win, seat) => (
              <path key={seat} class="turning" d={`M0 ${100 - win * 100}H1000`} />
            ))}
          </Lines>
          <div class="x-axis" aria-hidden="true">
            {Array.from({ length: decades + 1 }, (_, i) => (
              <span key={i}>{(10 ** i).toLocaleString("en")}</span>
            ))}
          </div>
          <Grid
            heads={["Bot", "Win share", "95% interval", "Exact"]}
            rows={view.rows.map(({ name, share, interval, exact }, seat) => [
              <span key="name">
                <Swatch seat={seat} /> {name}
              </span>,
              share,
              interval,
              exact,
            ])}
          />
          <small>To repeat this experiment in a cell:</small>
          <code>{view.code}</code>
        </div>
      </div>
    </div>
  );
}
