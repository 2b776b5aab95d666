// Change the game, play more of it, and watch the estimates settle.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Axes, percentTicks, Swatch, Traces, traceOf } from "../chart/axes";
import { Controls, nextSize, type Settings, valuesOf } from "../controls";
import type { Link } from "../link";
import { Button, Choice, Grid, Problem, percent } from "../parts";
import type { ExplorerView, Setting } from "../types";
import { numeric, tr } from "../words";

export function Explorer({ link, view }: { link: Link; view: ExplorerView }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    link.watch(element, true);
    return () => link.watch(element, false);
  }, [link]);
  const { seated, setup } = view;
  // What has been chosen stays on show until Python, which may be busy, has answered.
  const [chosen, choose] = useState<Settings>({});
  useLayoutEffect(() => choose({}), [view.changes]);
  const seat = (place: number, bot: string) => {
    choose({ ...chosen, [`seat ${place}`]: bot });
    link.tell({ action: "seat", place, bot });
  };
  const set = (key: string, value: Setting) => {
    choose({ ...chosen, [key]: value });
    link.tell({ action: "set", settings: { [key]: value } });
  };
  const resize = (more: boolean) => link.tell({ action: "resize", more });
  const more = nextSize(setup.seats, seated.length, 1);
  const fewer = nextSize(setup.seats, seated.length, -1);
  const decades = Math.max(1, Math.ceil(Math.log10(view.n || 1)));
  const xs = view.stops.map((n) => Math.log10(n) / decades);
  const traces = view.shares.map((ys, seat) => traceOf(xs, ys, undefined, view.exact?.[seat]));
  const powersOfTen = Array.from({ length: decades + 1 }, (_, i) => ({
    at: i / decades,
    label: numeric((10 ** i).toLocaleString("en")),
  }));

  return (
    <div ref={element} class={`screen explorer ${view.game}`} data-n={view.n}>
      <div class="toolbar">
        <b class="title">{tr("Explore {title}", { title: view.title })}</b>
        {[1, 10, 1000, 100_000].map((n) => (
          <Button key={n} class="primary" repeats onClick={() => link.tell({ action: "more", n })}>
            +{numeric(n.toLocaleString("en"))}
          </Button>
        ))}
        <Button onClick={() => link.tell({ action: view.n < view.target ? "stop" : "reset" })}>
          {view.n < view.target ? tr("Stop") : tr("Reset")}
        </Button>
      </div>
      <div class="middle">
        <div class="panel form">
          {seated.map((bot, place) => (
            <Choice
              key={place}
              label={tr("Player {number}", { number: place + 1 })}
              value={String(chosen[`seat ${place}`] ?? bot)}
              options={setup.bots.map((each): [string, string] => [
                each,
                (each === bot && view.rows[place]?.name) || view.names[each] || each,
              ])}
              set={(to) => seat(place, to)}
            />
          ))}
          {setup.seats.length > 1 && (
            <div class="row">
              <Button off={!more} onClick={() => resize(true)}>
                {tr("Add a seat")}
              </Button>
              <Button off={!fewer} onClick={() => resize(false)}>
                {tr("Remove one")}
              </Button>
            </div>
          )}
          <Controls
            controls={setup.controls}
            values={{ ...valuesOf(setup.controls), ...chosen }}
            answered={view.changes}
            players={seated.length}
            unfolded
            set={set}
          />
        </div>
        <div class="estimates">
          <p class="status" role="status" aria-busy={view.n < view.target}>
            {view.summary}
          </p>
          <Problem text={view.problem} />
          <div class="plot">
            <Axes
              role="img"
              aria-label={tr("Each seat's share of the wins, as games are played")}
              across={tr("Games played")}
              upTicks={percentTicks()}
              acrossTicks={powersOfTen}
            >
              <Traces traces={traces} />
            </Axes>
            {view.exact && (
              <div class="legend">
                {view.exact.map((win, seat) => (
                  <span key={seat}>
                    <i class={`sample level seat-${seat}`} />
                    {tr("Exact for {name}: {percent}", {
                      name: view.rows[seat]?.name,
                      percent: percent(win, 2),
                    })}
                  </span>
                ))}
              </div>
            )}
          </div>
          <Grid
            heads={[tr("Bot"), tr("Win share"), tr("95% interval"), tr("Exact")]}
            rows={view.rows.map(({ name, share, interval, exact }, seat) => [
              <span key="name">
                <Swatch seat={seat} /> {name}
              </span>,
              share,
              interval,
              exact,
            ])}
          />
          {view.code && <small>{tr("To repeat this experiment in a cell:")}</small>}
          {view.code && <code>{view.code}</code>}
          {view.notes.map((note) => (
            <p key={note} class="method">
              {note}
            </p>
          ))}
        </div>
      </div>
    </div>
  );
}
