// A page's connection to a room.

import { type Command, Link, type View } from "../link";
import { PageModels } from "../page/models";
import { recall, remember } from "../remembered";
import { tr } from "../words";
import { Identity } from "./identity";
import { type Answer, type Message, Socket } from "./socket";
import type { StudentView } from "./types";

/** These may be too long for the socket, so they go the way that Python's commands do. */
const UPLOADS = /^enrol|^hand_ins$/;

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
  private readonly models = new PageModels(
    {
      trait: (key) => this.socket.traits[key],
      send: (message, to) => {
        if (UPLOADS.test(message.action)) void this.upload(message);
        else this.socket.send({ ...message, to });
      },
      post: (message) => this.socket.post(message),
      pickLanguage: (language) => this.pickLanguage(language),
      whySlow: () => this.whySlow(),
      kept: (to) => this.socket.waiting.filter((message) => message.to === to) as Command[],
    },
    this.identity.keyFor("memory aid"),
  );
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
      greet: () => [this.hello(), ...(this.isSignedIn() ? [this.models.help()] : [])],
      changed: () => this.changed(),
      answered: (answer) => this.models.answered(answer),
      keepAs: student ? this.identity.keyFor("unanswered") : null,
    });
    this.link = new Link(this.models.model(() => this.socket.traits.view ?? {}));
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
    return new Link(this.models.model(latest, to));
  }

  dismissDropped(): void {
    this.socket.dropped = "";
    this.models.changed();
  }

  leave(): void {
    this.socket.post({ action: "forget_device" });
    remember(this.identity.keyFor("language"), null);
    this.identity.leave();
  }

  private isSignedIn(): boolean {
    return (this.socket.traits.view as StudentView | undefined)?.kind === "desk";
  }

  private whySlow(): string {
    const { status, traits, backlog } = this.socket;
    if (status !== "open" || traits.trouble) return "";
    return backlog > 1
      ? tr("Waiting for an answer. {backlog}", { backlog: clicksKept(backlog) })
      : tr("Working…");
  }

  private changed(): void {
    if (this.isSignedIn() && !this.wasSignedIn) {
      this.identity.keepCode();
      this.socket.post(this.models.help());
    }
    const kind = (this.socket.traits.view as View | undefined)?.kind;
    if (kind === "door") this.identity.confirm();
    else if (kind) this.identity.noteAccepted();
    this.wasSignedIn = this.isSignedIn();
    this.models.changed();
  }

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
    this.models.answered({ ...reply, id });
  }
}
