// A finished game that plays itself, and can be paused and stepped through.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { shots } from "../board/playback";
import { Fitted } from "../fitted";
import { gameNamed } from "../game";
import { Button } from "../parts";
import type { ReplayView } from "../types";
import { tr } from "../words";

const PAUSE_MS = 300;
/** A note takes this long to read, for each letter. */
const LETTER_MS = 28;

export function Replay(props: {
  view: ReplayView;
  paused?: boolean;
  children?: ComponentChildren;
}) {
  const { view } = props;
  const game = gameNamed(view.game);
  const frames = useMemo(() => shots(view.frames), [view.frames]);
  const [at, setAt] = useState(0);
  const [speed, setSpeed] = useState(props.paused ? 0 : 1);
  const last = frames.length - 1;
  const frame = frames[at];
  const note = view.notes[at] ?? "";
  const isPlaying = speed > 0 && at < last;
  useLayoutEffect(() => {
    if (!isPlaying) return;
    const reading = note === view.notes[at - 1] ? 0 : note.length * LETTER_MS;
    const wait = Math.max(game.beats[frame?.beat ?? ""] ?? PAUSE_MS, reading) / speed;
    const timer = window.setTimeout(() => setAt(at + 1), wait);
    return () => window.clearTimeout(timer);
  }, [at, speed]);
  if (!frame) return null;
  const go = (place: number, pace = 0) => {
    setAt(Math.max(0, Math.min(place, last)));
    setSpeed(pace);
  };
  const from = at < last ? at : 0;
  return (
    <div class={`screen watching ${view.game}`} style={{ "--pace": 1 / (speed || 1) }}>
      <div class="toolbar">
        {props.children}
        <Button class="primary" data-next="" onClick={() => (isPlaying ? go(at) : go(from, 1))}>
          {isPlaying ? tr("Pause") : tr("Watch")}
        </Button>
        <Button aria-pressed={speed > 1} onClick={() => go(from, speed > 1 ? 1 : 4)}>
          {tr("Faster")}
        </Button>
        <Button repeats off={at === 0} onClick={() => go(at - 1)}>
          {tr("Step back")}
        </Button>
        <Button repeats off={at === last} onClick={() => go(at + 1)}>
          {tr("Step on")}
        </Button>
        <input
          type="range"
          aria-label={tr("Moment in the game")}
          max={last}
          value={at}
          onInput={(e) => go(e.currentTarget.valueAsNumber)}
        />
      </div>
      <div role="status" aria-live={isPlaying ? "off" : "polite"}>
        <Fitted class="status">{frame.text}</Fitted>
        {view.notes.some(Boolean) && <p class="reason">{note}</p>}
      </div>
      <game.Scene players={view.players} fixed={view.fixed} table={frame.table} beat={frame.beat} />
    </div>
  );
}

/** A share of the wins, with its margin of error, and a mark at one half. */
export function ShareBar({ share, low, high }: { share: number; low: number; high: number }) {
  return (
    <span class="share-bar" aria-hidden="true">
      <span style={{ width: `${share * 100}%` }} />
      <i style={{ left: `${low * 100}%`, right: `${100 - high * 100}%` }} />
    </span>
  );
}
