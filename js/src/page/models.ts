// On a page of our own there are no widgets. To the boards and lessons, these look like their models.

import type { Command, Model } from "../link";
import { recall, remember } from "../remembered";

/** The way to Python: a room's socket, or a site's worker. */
export interface Transport {
  trait(key: string): unknown;
  /** A command whose answer is awaited. `to` is the address of the lesson or the game. */
  send(message: { action: string }, to?: string): void;
  post(message: object): void;
  pickLanguage(language: string): void;
  whySlow(): string;
  kept?(to?: string): Command[];
}

type Listener = (answer: never) => void;

/** A board's settings belong to the page, and Python is told of those that it needs. */
const SETTINGS = {
  speed: 1,
  hold_flips: false,
  projector: false,
  language_is_set: true,
  show_chances: true as boolean | "guess",
  memory_aid: false,
  within: 1,
  chances_for: null as number | null,
};
/** The rest last only until a reload, except for the memory aid. */
const REMEMBERED = ["speed", "hold_flips", "show_chances"] as const;

/** The aid lasts as long as the tab. Tomorrow, or for the next child, it would mark a new game. */
function aidWasOn(key: string, on?: boolean): boolean {
  try {
    if (on !== undefined) sessionStorage.setItem(key, String(on));
    return sessionStorage.getItem(key) === "true";
  } catch {
    return false;
  }
}

function rememberedSettings(aidKey: string): typeof SETTINGS {
  const kept = (recall("board settings") ?? {}) as Partial<typeof SETTINGS>;
  const speed = Number(kept.speed);
  return {
    ...SETTINGS,
    memory_aid: aidWasOn(aidKey),
    speed: speed >= 0.1 && speed <= 100 ? speed : 1,
    hold_flips: kept.hold_flips === true,
    show_chances: kept.show_chances === "guess" ? "guess" : kept.show_chances !== false,
  };
}

export class PageModels {
  private readonly settings: Record<string, unknown>;
  private readonly listeners = new Map<string, Set<Listener>>();

  constructor(
    private readonly transport: Transport,
    private readonly aidKey: string,
  ) {
    this.settings = rememberedSettings(aidKey);
  }

  /** The command that tells Python of the settings. */
  help(): object {
    const { show_chances, memory_aid, within, chances_for } = this.settings;
    return { action: "help", show_chances, memory_aid, within, chances_for };
  }

  /** Every link redraws from all of its traits, so one event is enough. */
  changed(): void {
    this.emit("change:view");
  }

  answered(answer: object): void {
    this.emit("msg:custom", answer);
  }

  private emit(event: string, answer?: object): void {
    for (const listener of [...(this.listeners.get(event) ?? [])]) listener(answer as never);
  }

  private set(key: string, value: unknown): void {
    this.settings[key] = value;
    if (key === "memory_aid") aidWasOn(this.aidKey, value === true);
    remember("board settings", Object.fromEntries(REMEMBERED.map((k) => [k, this.settings[k]])));
    this.transport.post(this.help());
  }

  model(view: () => unknown, to?: string): Model {
    const { settings, transport, listeners } = this;
    const get = (key: string) =>
      key === "view" ? view() : key in settings ? settings[key] : transport.trait(key);
    return {
      get: get as Model["get"],
      set: (key, value) =>
        key === "language" ? transport.pickLanguage(String(value)) : this.set(key, value),
      save_changes: () => this.changed(),
      send: (message) => {
        const command = message as { action: string };
        // Forecasts are worked out without being asked for.
        if (command.action !== "think") transport.send(command, to);
      },
      on: (event, listener) => {
        listeners.set(event, (listeners.get(event) ?? new Set()).add(listener));
      },
      off: (event, listener) => listeners.get(event)?.delete(listener),
      kept: () => transport.kept?.(to) ?? [],
      whySlow: () => transport.whySlow(),
    };
  }
}
