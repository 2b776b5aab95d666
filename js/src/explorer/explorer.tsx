// Change the game, play more of it, and watch the estimates settle.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Lines, Swatch } from "../chart";
import { Controls, nextSize, valuesOf } from "../controls";
import type { Link } from "../link";
import { Button, Choice, Grid } from "../parts";
import type { ExplorerView } from "../types";

export function Explorer({ link, view }: { link: Link; view: ExplorerView }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    link.watch(element, true);
    return () => link.watch(element, false);
  }, [link]);
  const { seated, setup } = view;
  const seat = (bots: string[]) => link.tell({ action: "set", bots });
  const resize = (size: number) =>
    seat(Array.from({ length: size }, (_, i) => seated[i] ?? seated.at(-1) ?? ""));
  const more = nextSize(setup.seats, seated.length, 1);
  const fewer = nextSize(setup.seats, seated.length, -1);
  const decades = Math.max(1, Math.ceil(Math.log10(view.n || 1)));
  const xs = view.stops.map((n) => Math.log10(n) / decades);
  const series = view.shares.map((ys) => ({ xs, ys }));

  return (
    <div ref={element} class={`screen explorer ${view.game}`} data-n={view.n}>
      <div class="toolbar">
        <b class="title">Explore {view.title}</b>
        {[1, 10, 1000, 100_000].map((n) => (
          <Button key={n} class="primary" repeats onClick={() => link.tell({ action: "more", n })}>
            +{n.toLocaleString("en")}
          </Button>
        ))}
        <Button onClick={() => link.tell({ action: view.n < view.target ? "stop" : "reset" })}>
          {view.n < view.target ? "Stop" : "Reset"}
        </Button>
      </div>
      <div class="middle">
        <div class="panel form">
          {seated.map((bot, place) => (
            <Choice
              key={place}
              label={`Seat ${place}`}
              value={bot}
              options={setup.bots}
              set={(to) => seat(seated.with(place, to))}
            />
          ))}
          {setup.seats.length > 1 && (
            <div class="row">
              <Button off={!more} onClick={() => more && resize(more)}>
                Add a seat
              </Button>
              <Button off={!fewer} onClick={() => fewer && resize(fewer)}>
                Remove one
              </Button>
            </div>
          )}
          <Controls
            controls={setup.controls}
            values={valuesOf(setup.controls)}
            players={seated.length}
            unfolded
            set={(key, value) => link.tell({ action: "set", settings: { [key]: value } })}
          />
        </div>
        <div class="estimates">
          <p class="status" role="status" aria-busy={view.n < view.target}>
            {view.summary}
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
