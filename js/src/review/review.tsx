// A game's timeline. Every frame is already here, so moving along it asks Python nothing.

import { useLayoutEffect, useMemo, useReducer, useRef } from "preact/hooks";
import { useBack } from "../back";
import { shots } from "../board/playback";
import { Axes, along, percentTicks, Swatch, Traces, traceOf } from "../chart/axes";
import { Fitted } from "../fitted";
import { gameNamed } from "../game";
import { download } from "../host";
import type { Link } from "../link";
import { Button, fixed, percent } from "../parts";
import { showWhole } from "../sight";
import type { ReviewView } from "../types";
import { numeric, tr } from "../words";
import { Findings } from "./findings";

/** Where each review was left, so that coming back from a replay finds the same moment. */
const places = new WeakMap<Link, Map<string, number>>();

export function Review({ link, view, live }: { link: Link; view: ReviewView; live: boolean }) {
  const game = gameNamed(view.game);
  const frames = useMemo(() => shots(view.frames), [view.frames]);
  const last = frames.length - 1;
  const story = `${last} ${view.frames.map(({ text }) => text.length).join("")}`;
  const [, redraw] = useReducer((n: number, _: undefined) => n + 1, 0);
  const kept = places.get(link) ?? new Map<string, number>();
  const index = kept.get(story) ?? last;
  const go = (place: number) => {
    places.set(link, kept.set(story, place));
    redraw(undefined);
  };
  const replay = useRef<HTMLDivElement>(null);
  const point = (place: number) => {
    go(place);
    showWhole(replay.current);
  };
  const out = view.ways_out.at(-1);
  useBack(live && !!out, () => out && link.ask({ action: out.action }));
  const frame = frames[index];
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    link.watch(element, live);
    return () => link.watch(element, false);
  }, [link]);
  const longest = useMemo(
    () => frames.reduce((most, { note }) => (note.length > most.length ? note : most), ""),
    [frames],
  );
  const [low, high] = view.points ?? [0, 1];
  const figure = (value: number) => (view.points ? numeric(fixed(value, 2)) : percent(value));
  const ticks = view.points
    ? [low, high].map((value, at) => ({ at, label: numeric(String(value)) }))
    : percentTicks();
  const traces = useMemo(() => {
    const xs = frames.map((_, i) => i / (last || 1));
    const errors = view.noise ? frames.map((f) => f.error) : undefined;
    if (!frames[0]?.win.length) return [];
    return view.players.map((_, seat) =>
      traceOf(
        xs,
        frames.map((f) => ((f.win[seat] ?? 0) - low) / (high - low)),
        errors,
      ),
    );
  }, [frames]);
  if (!frame) return null;
  const placed = (i: number) => ({ left: along(i / (last || 1)) });
  const save = () =>
    link.ask({ action: "export" }, ({ file }) => download("review.html", "text/html", file ?? ""));

  return (
    <div ref={element} class={`screen review ${view.game}`} data-refining={view.refining !== ""}>
      <div class="layout">
        <div class="toolbar">
          <b class="title">{tr("Was it luck, or was it me?")}</b>
          {live && (
            <Button onClick={() => link.ask({ action: "branch", at: frame.resume })}>
              {tr("Play on from here")}
            </Button>
          )}
          {live && <Button onClick={save}>{tr("Save as a page")}</Button>}
          {live &&
            view.ways_out.map(({ action, words }) => (
              <Button key={action} onClick={() => link.ask({ action })}>
                {words}
              </Button>
            ))}
        </div>
        <p class="answer-to-title" role="status">
          {view.answer || view.refining}
        </p>
        <div class="middle">
          <Findings view={view} at={index} go={point} />
          <div ref={replay} class="replay">
            <div class="words">
              <Fitted class="status">{frame.text}</Fitted>
              <p class="last" data-longest={longest}>
                <span>{frame.note}</span>
              </p>
            </div>
            <game.Scene
              players={view.players}
              fixed={view.fixed}
              table={frame.table}
              marked={frame.marked}
            />
            <div class="timeline plot">
              <Axes
                role="img"
                aria-label={
                  view.points
                    ? tr("Mean final score")
                    : tr("Each player's chance to win, after every event")
                }
                upTicks={ticks}
              >
                <Traces traces={traces} />
                {view.turning.map(({ frame: at }) => (
                  <i key={at} class="pointer turning" style={placed(at)} />
                ))}
                <i class="pointer now" style={placed(index)} />
              </Axes>
              <input
                type="range"
                data-next=""
                aria-label={tr("Moment in the game")}
                aria-valuetext={tr("{index} of {last}. {text}", { index, last, text: frame.text })}
                min={0}
                max={last}
                value={index}
                onInput={(e) => go(e.currentTarget.valueAsNumber)}
              />
            </div>
            <div class="legend">
              {view.players.map(({ name }, seat) => (
                <span key={name}>
                  <Swatch seat={seat} /> {name}{" "}
                  <b>{frame.win.length > 0 && figure(frame.win[seat] ?? 0)}</b>
                </span>
              ))}
              {frame.error > 0 && <span>± {percent(frame.error)}</span>}
            </div>
          </div>
        </div>
      </div>
    </div>
  );
}
