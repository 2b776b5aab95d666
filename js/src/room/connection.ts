// A page's connection to a room. To the boards and lessons, it looks like any widget's model.

import { type Command, Link, type Model, type View } from "../link";
import { recall, remember } from "../remembered";
import { tr } from "../words";
import { Identity } from "./identity";
import { type Answer, type Message, Socket } from "./socket";
import type { StudentView } from "./types";

type Listener = (answer: never) => void;

/** A board's settings belong to the page, and the room is told of those that it needs. */
const SETTINGS = {
  speed: 1,
  hold_flips: false,
  projector: false,
  // The room chooses, from what the page says in its hello.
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

/** A child whose taps seem lost will tap again. */
export function clicksKept(clicks: number): string {
  if (clicks === 0) return tr("Your work is safe.");
  return tr.plural(
    "Your last tap is kept, and will count.",
    "Your last {n} taps are kept, and will count.",
    clicks,
  );
}

export class Connection {
  readonly identity = new Identity();
  readonly socket: Socket;
  /** For the room's own screens. */
  readonly link: Link;
  private readonly aidKey = this.identity.keyFor("memory aid");
  private readonly settings: Record<string, unknown> = rememberedSettings(this.aidKey);
  private readonly listeners = new Map<string, Set<Listener>>();
  private wasSignedIn = false;

  /** A language that was picked with the switch is the student's, and goes when they sign out. */
  private get picked(): string {
    return String(recall(this.identity.keyFor("language")) ?? "");
  }

  private hello(): object {
    return { ...this.identity.hello(), languages: navigator.languages, picked: this.picked };
  }

  private pickLanguage(language: string): void {
    remember(this.identity.keyFor("language"), language);
    this.socket.post({ action: "pick_language", language });
  }

  constructor() {
    const student = this.identity.role === "student";
    this.socket = new Socket({
      greet: () => [this.hello(), ...(this.isSignedIn() ? [this.help()] : [])],
      changed: () => this.changed(),
      answered: (answer) => this.emit("msg:custom", answer),
      keepAs: student ? this.identity.keyFor("unanswered") : null,
    });
    this.link = new Link(this.model(() => this.socket.traits.view ?? {}));
    this.socket.connect();
  }

  /** For the lesson or the game at this address. It keeps its last view once that has gone. */
  linkTo(to: string): Link {
    let view: unknown = {};
    const latest = () => {
      if ((this.socket.traits.view as StudentView).inner === to)
        view = this.socket.traits.inner ?? view;
      return view;
    };
    return new Link(this.model(latest, to));
  }

  dismissDropped(): void {
    this.socket.dropped = "";
    this.emit("change:view");
  }

  leave(): void {
    this.socket.post({ action: "forget_device" });
    remember(this.identity.keyFor("language"), null);
    this.identity.leave();
  }

  private isSignedIn(): boolean {
    return (this.socket.traits.view as StudentView | undefined)?.kind === "desk";
  }

  private help(): object {
    const { show_chances, memory_aid, within, chances_for } = this.settings;
    return { action: "help", show_chances, memory_aid, within, chances_for };
  }

  private changed(): void {
    if (this.isSignedIn() && !this.wasSignedIn) {
      this.identity.keepCode();
      this.socket.post(this.help());
    }
    const kind = (this.socket.traits.view as View | undefined)?.kind;
    if (kind === "door") this.identity.confirm();
    else if (kind) this.identity.noteAccepted();
    this.wasSignedIn = this.isSignedIn();
    // Every link redraws from all of its traits, so one event is enough.
    this.emit("change:view");
  }

  /** A class list may be too long for the socket, so it goes the way that Python's commands do. */
  private async upload({ id, ...command }: Message): Promise<void> {
    const headers = {
      Authorization: `Bearer ${this.identity.secret}`,
      "Accept-Language": this.link.get("words")?.language ?? "",
    };
    let reply: Answer = { error: tr("There is no connection, so that was not done.") };
    try {
      const body = JSON.stringify(command);
      ({ reply } = await (await fetch("python", { method: "POST", headers, body })).json());
      this.socket.post({ action: "look" });
    } catch {
      // The reply says so.
    }
    this.emit("msg:custom", { ...reply, id });
  }

  private emit(event: string, answer?: Answer): void {
    for (const listener of [...(this.listeners.get(event) ?? [])]) listener(answer as never);
  }

  private model(view: () => unknown, to?: string): Model {
    const get = (key: string) =>
      key === "view" ? view() : key in this.settings ? this.settings[key] : this.socket.traits[key];
    return {
      get: get as Model["get"],
      set: (key, value) => {
        if (key === "language") return this.pickLanguage(String(value));
        this.settings[key] = value;
        if (key === "memory_aid") aidWasOn(this.aidKey, value === true);
        remember(
          "board settings",
          Object.fromEntries(REMEMBERED.map((k) => [k, this.settings[k]])),
        );
        this.socket.post(this.help());
      },
      save_changes: () => this.emit("change:view"),
      send: (message) => {
        // A room works out forecasts without being asked.
        const { action } = message as Message;
        if (action.startsWith("enrol")) void this.upload(message as Message);
        else if (action !== "think") this.socket.send({ ...(message as Message), to });
      },
      on: (event, listener) => {
        this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
      },
      off: (event, listener) => this.listeners.get(event)?.delete(listener),
      kept: () => this.socket.waiting.filter((message) => message.to === to) as Command[],
      whySlow: () => {
        const { status, traits, backlog } = this.socket;
        if (status !== "open" || traits.trouble) return "";
        return backlog > 1
          ? tr("Waiting for an answer. {backlog}", { backlog: clicksKept(backlog) })
          : tr("Working…");
      },
    };
  }
}
