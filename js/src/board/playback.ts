// Python settles a move at once. This shows its events one after another.
import { useLayoutEffect, useReducer, useRef } from "preact/hooks";
import type { Game } from "../game";
import type { BoardView, Frame } from "../types";

const BACKLOG = 60;
const SPOKEN = 12;

export type Shot<F extends Frame = Frame> = F & { table: BoardView["table"] };

export function shots<F extends Frame>(frames: F[]): Shot<F>[] {
  let table = {};
  return frames.map((frame) => {
    table = { ...table, ...frame.change };
    return { ...frame, table };
  });
}

export class Reel {
  queue: Shot[] = [];
  /** The last view whose events have all been shown. Later ones would spoil the suspense. */
  settled: BoardView;
  spoken: { id: number; text: string }[] = [];
  private latest: BoardView | null = null;
  private heard: Shot | null = null;
  private announced = "";
  private at = -1;
  private lines = 0;

  constructor(
    view: BoardView,
    private readonly beats: Game["beats"],
  ) {
    this.settled = { ...view, chances: null };
  }

  load(view: BoardView): void {
    if (view === this.latest) return;
    if (this.latest && view.epoch !== this.latest.epoch) {
      this.queue = [];
      this.at = -1;
      this.settled = { ...view, chances: null };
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
    while (this.queue[0] && !this.beats[this.queue[0].beat]) this.hear(this.queue.shift() as Shot);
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

export type Playback = ReturnType<typeof usePlayback>;

export function usePlayback(
  game: Game,
  view: BoardView,
  speed: number,
  hold: boolean,
  visible: boolean,
) {
  const [, redraw] = useReducer((n: number, _: undefined) => n + 1, 0);
  const kept = useRef<Reel | null>(null);
  kept.current ??= new Reel(view, game.beats);
  const reel = kept.current;
  reel.load(view);
  const shot = reel.queue[0];
  const held = hold && shot !== undefined && shot.beat === game.held;
  const advance = (count: number) => {
    reel.advance(count);
    redraw(undefined);
  };

  // Nothing plays to an empty room: a bot's opening flips wait until the board is on screen.
  useLayoutEffect(() => {
    if (!shot || held || !visible) return;
    const timer = window.setTimeout(() => advance(1), (game.beats[shot.beat] ?? 0) / speed);
    return () => window.clearTimeout(timer);
  }, [shot, held, visible, speed]);

  return {
    shot,
    held,
    /** A player who is ready need not watch the rest, unless it shows something to remember. */
    mayCutShort: !reel.queue.some(({ beat }) => game.glimpses?.includes(beat)),
    settled: reel.settled,
    spoken: reel.spoken,
    next: () => advance(1),
    skip: () => advance(reel.queue.length),
  };
}
