// The line to Python: one for each widget, shared by all of its views.

import type { Check, ExerciseView, HandInView, TallyCommand, TallyView } from "./classroom/types";
import type {
  LessonCommand,
  LessonView,
  Pooled,
  PracticeCommand,
  PracticeView,
  SamplerView,
} from "./lesson/types";
import type { GamePickerCommand, GamePickerView, PuzzleCommand, PuzzleView } from "./picker/types";
import type * as Room from "./room/types";
import type { SiteCommand } from "./site/types";
import type {
  AheadView,
  Reply as Answer,
  BoardCommand,
  BoardView,
  ChangeScreen,
  ExplorerCommand,
  ExplorerView,
  ForecastView,
  GameChoice,
  ReplaysView,
  ReviewCommand,
  ReviewView,
  Words,
} from "./types";
import { tr } from "./words";
import type { WorkshopCommand, WorkshopView } from "./workshop/types";

export type View =
  | BoardView
  | ReviewView
  | GamePickerView
  | PuzzleView
  | ExplorerView
  | ReplaysView
  | WorkshopView
  | ExerciseView
  | TallyView
  | HandInView
  | LessonView
  | PracticeView
  | SamplerView
  | Room.JoinView
  | Room.StudentView
  | Room.DashboardView
  | Room.ProjectorView
  | Room.PreviewView
  | Room.ExamView
  | Room.ExamResultsView
  | Room.Closed;
export type Command =
  | BoardCommand
  | ChangeScreen
  | GamePickerCommand
  | PuzzleCommand
  | ReviewCommand
  | ExplorerCommand
  | WorkshopCommand
  | Check
  | TallyCommand
  | LessonCommand
  | PracticeCommand
  | Room.JoinCommand
  | Room.StudentCommand
  | Room.ExamCommand
  | Room.DashboardCommand
  | SiteCommand;
type Reply = Answer & { id: string };

interface Traits {
  view: View;
  working: boolean;
  just_shown: boolean | undefined;
  forecast: ForecastView | null;
  ahead: AheadView | null;
  within: number;
  chances_for: number | null;
  speed: number;
  show_chances: boolean | "guess";
  memory_aid: boolean;
  hold_flips: boolean;
  projector: boolean;
  /** Python answers a new `language` with new `words`, and a new view. */
  language: string;
  language_is_set: boolean;
  words: Words | null | undefined;
  /** Only in a room: the class's results at this step, and the games on offer. */
  among: Pooled | null | undefined;
  games: GameChoice[];
  /** On the page with no code: its title screen, or the game that is open. */
  inner: GamePickerView | null | undefined;
}

interface Signal {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

interface Kernel {
  status: string;
  connectionStatus: string;
  statusChanged?: Signal;
  connectionStatusChanged?: Signal;
}

export interface Model {
  get<K extends keyof Traits>(key: K): Traits[K];
  set<K extends keyof Traits>(key: K, value: Traits[K]): void;
  save_changes(): void;
  send(message: object): void;
  on(event: string, callback: (reply: Reply) => void): void;
  off(event: string, callback: (reply: Reply) => void): void;
  /** What to say while an answer is slow, where there is no notebook to blame. */
  whySlow?(): string;
  /** The commands that are being kept for a room that is out of reach. */
  kept?(): Command[];
  widget_manager?: { kernel?: Kernel | null };
}

const TRAITS: (keyof Traits)[] = [
  "view",
  "working",
  "forecast",
  "ahead",
  "within",
  "chances_for",
  "speed",
  "show_chances",
  "memory_aid",
  "hold_flips",
  "projector",
  "words",
];
const PATIENCE_MS = 1200;
/** A press that is no click by now is a scroll or a drag. */
const PRESS_MS = 300;

export class Link {
  /** "slow": Python has not answered yet. "gone": it never will. */
  health: "fine" | "slow" | "offline" | "gone" = "fine";
  error = "";
  progress = "";
  /** The view that a screen reader hears, so that two views do not say everything twice. */
  speaker: object | null = null;
  private readonly listeners = new Set<() => void>();
  private readonly watchers = new Set<object>();
  private readonly undo: (() => void)[] = [];
  private readonly name = Math.random().toString(36).slice(2);
  private sent = 0;
  private pending: { id: string; timer: number; done: (reply: Reply) => void } | null = null;
  private thinking = false;
  /** One slice follows a click at once. Longer work waits a moment, since clicks come in runs. */
  private justClicked = false;
  private polling = false;
  private pressTimer = 0;

  constructor(private readonly model: Model) {
    for (const trait of TRAITS) this.listen(`change:${trait}`, () => this.changed());
    this.listen("msg:custom", (reply) => this.receive(reply));
    this.listen("comm:close", () => this.lose());
    this.watchKernel();
  }

  get<K extends keyof Traits>(key: K): Traits[K] {
    return this.model.get(key);
  }

  set<K extends keyof Traits>(key: K, value: Traits[K]): void {
    this.model.set(key, value);
    if (this.health !== "gone") this.model.save_changes();
  }

  get whySlow(): string {
    return this.model.whySlow?.() ?? tr("Waiting for Python, which may be busy with another cell…");
  }

  get kept(): Command[] {
    return this.model.kept?.() ?? [];
  }

  get busy(): boolean {
    return this.pending !== null || this.health === "gone";
  }

  /** Send one click. Until it is answered, further clicks are dropped, never queued. */
  ask(command: Command, done: (reply: Reply) => void = () => {}): void {
    if (this.busy) return;
    const timer = window.setTimeout(() => {
      if (this.health === "fine") this.health = "slow";
      this.changed();
    }, PATIENCE_MS);
    this.pending = { id: `${this.name}-${++this.sent}`, timer, done };
    this.error = "";
    this.endPress();
    this.send({ ...command, id: this.pending.id });
    this.changed();
  }

  /** A finger or a key is down. Forecasts pause, so that its click finds Python free. */
  expectClick(): void {
    this.endPress();
    this.pressTimer = window.setTimeout(() => {
      this.endPress();
      this.think();
    }, PRESS_MS);
  }

  /** Send a click that must count however fast it comes, as on a tally. */
  tell(command: Command): void {
    if (!this.pending) this.ask(command);
    else if (this.health !== "gone") this.send({ ...command, id: `${this.name}-told` });
  }

  /** Send something that must not hold up the next click, as typing would. */
  post(command: Command): void {
    if (this.health !== "gone") this.send({ ...command, id: "" });
  }

  /** Ask for news, unless the last such request is still waiting behind a busy cell. */
  poll(command: Command): void {
    if (this.polling || this.health === "gone" || this.health === "offline") return;
    this.polling = true;
    this.send({ ...command, id: `${this.name}-poll` });
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Python works on forecasts only while some view is there to show them. */
  watch(view: object, watching: boolean): void {
    if (watching) this.watchers.add(view);
    else this.watchers.delete(view);
    this.think();
  }

  /** Ask again for everything, after messages from Python were lost. */
  catchUp(): void {
    this.thinking = this.polling = false;
    this.send({ action: "resend", id: "" });
    this.think();
  }

  dismiss(): void {
    this.error = "";
    this.changed();
  }

  close(): void {
    this.settle();
    this.endPress();
    for (const undo of this.undo.splice(0)) undo();
  }

  private listen(event: string, callback: (reply: Reply) => void): void {
    this.model.on(event, callback);
    this.undo.push(() => this.model.off(event, callback));
  }

  private watchKernel(): void {
    let kernel: Kernel | null | undefined;
    try {
      kernel = this.model.widget_manager?.kernel;
    } catch {
      return; // Some hosts refuse the question. Their boards still notice an unanswered click.
    }
    if (!kernel) return;
    const check = () => {
      if (/restarting|dead|terminating/.test(kernel.status)) this.lose();
      else if (this.health !== "gone") this.connected(kernel.connectionStatus === "connected");
    };
    for (const signal of [kernel.statusChanged, kernel.connectionStatusChanged]) {
      signal?.connect(check);
      this.undo.push(() => signal?.disconnect(check));
    }
  }

  private connected(connected: boolean): void {
    if (connected === (this.health !== "offline")) return;
    // An answer may have been lost with the connection. A repeated click is stale, and harmless.
    this.settle();
    this.health = connected ? "fine" : "offline";
    if (connected) this.catchUp();
    this.changed();
  }

  private send(message: object): void {
    try {
      this.model.send(message);
    } catch {
      this.lose();
    }
  }

  private receive(reply: Reply): void {
    if (reply.id === `${this.name}-think`) {
      // What a slice finds comes in a trait, so there is nothing to draw again.
      this.thinking = false;
      if (this.justClicked) this.expectClick();
      this.justClicked = false;
      this.think();
      return;
    }
    if (reply.id === `${this.name}-poll`) this.polling = false;
    else if (reply.id === `${this.name}-told`) this.error = reply.error ?? this.error;
    else if (!this.pending || reply.id !== this.pending.id) return;
    else if (reply.progress) this.progress = reply.progress;
    else {
      const { done } = this.pending;
      this.justClicked = true;
      this.settle();
      this.error = reply.error ?? reply.notice ?? "";
      if (!reply.error) done(reply);
    }
    this.changed();
  }

  private settle(): void {
    window.clearTimeout(this.pending?.timer);
    this.pending = null;
    this.progress = "";
    if (this.health === "slow") this.health = "fine";
  }

  private lose(): void {
    this.settle();
    this.health = "gone";
    this.changed();
  }

  private endPress(): void {
    window.clearTimeout(this.pressTimer);
    this.pressTimer = 0;
  }

  private think(): void {
    if (this.thinking || this.busy || this.pressTimer) return;
    if (!this.watchers.size || !this.get("working")) return;
    this.thinking = true;
    this.send({ action: "think", id: `${this.name}-think` });
  }

  private changed(): void {
    for (const listener of this.listeners) listener();
    this.think();
  }
}
