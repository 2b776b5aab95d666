// Python settles a move at once. This shows its events one after another.
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { BoardView, Frame, Table } from "../types";

/** How long each sort of event stays on screen at normal speed, in milliseconds. */
const BEATS: Record<string, number> = {
  start: 650,
  roll: 800,
  grab: 1000,
  shout: 900,
  first: 900,
  second: 1500,
  miss: 350,
  pair: 900,
  recipe: 1100,
  monster: 1200,
  give_back: 1000,
  shuffle: 900,
  card: 600,
};
const BACKLOG = 60;
const SPOKEN = 12;

export type Shot<F extends Frame = Frame> = F & { table: Table };

export function shots<F extends Frame>(frames: F[]): Shot<F>[] {
  let table = {} as Table;
  return frames.map((frame) => {
    table = { ...table, ...frame.change } as Table;
    return { ...frame, table };
  });
}

class Reel {
  queue: Shot[] = [];
  /** The last view whose events have all been shown. Later ones would spoil the suspense. */
  settled: BoardView;
  spoken: { id: number; text: string }[] = [];
  private latest: BoardView | null = null;
  private heard: Shot | null = null;
  private announced = "";
  private at = -1;
  private lines = 0;

  constructor(view: BoardView) {
    this.settled = { ...view, chances: null, ghosts: {}, scorecards: [] };
  }

  load(view: BoardView): void {
    if (view === this.latest) return;
    if (this.latest && view.epoch !== this.latest.epoch) {
      this.queue = [];
      this.at = -1;
      this.settled = { ...view, chances: null, ghosts: {}, scorecards: [] };
    }
    const fresh = shots(view.frames).filter((shot) => shot.at > this.at);
    // A cell that makes moves in a loop can get hours ahead of the animation.
    this.queue = [...(this.queue.length > BACKLOG ? [] : this.queue), ...fresh];
    this.at = fresh.at(-1)?.at ?? this.at;
    this.latest = view;
    this.advance(0);
  }

  advance(count: number): void {
    for (const shot of this.queue.splice(0, count)) this.hear(shot);
    while (this.queue[0] && !BEATS[this.queue[0].beat]) this.hear(this.queue.shift() as Shot);
    if (this.queue[0]) this.hear(this.queue[0]);
    else if (this.latest) {
      this.settled = this.latest;
      const position = `${this.latest.epoch} ${this.at}`;
      if (position !== this.announced) this.say(this.latest.status);
      this.announced = position;
    }
  }

  private hear(shot: Shot): void {
    if (shot !== this.heard) this.say(shot.text);
    this.heard = shot;
  }

  private say(text: string): void {
    this.spoken = [...this.spoken.slice(-SPOKEN), { id: ++this.lines, text }];
  }
}

export function usePlayback(view: BoardView, speed: number, hold: boolean, visible: boolean) {
  const [, redraw] = useReducer((n: number, _: undefined) => n + 1, 0);
  const kept = useRef<Reel | null>(null);
  kept.current ??= new Reel(view);
  const reel = kept.current;
  reel.load(view);
  const shot = reel.queue[0];
  const held = hold && shot?.beat === "second";
  const advance = (count: number) => {
    reel.advance(count);
    redraw(undefined);
  };

  // Nothing plays to an empty room: a bot's opening flips wait until the board is on screen.
  useLayoutEffect(() => {
    if (!shot || held || !visible) return;
    const timer = window.setTimeout(() => advance(1), (BEATS[shot.beat] ?? 0) / speed);
    return () => window.clearTimeout(timer);
  }, [shot, held, visible, speed]);

  return {
    shot,
    held,
    settled: reel.settled,
    spoken: reel.spoken,
    next: () => advance(1),
    skip: () => advance(reel.queue.length),
  };
}
