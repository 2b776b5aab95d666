// The connection to a room. It mends itself, and sends each command again until it is answered.

import type { Reply } from "../types";
import { tr } from "../words";

export type Role = "student" | "teacher" | "projector" | "preview";
type Numbered = { page: string; n: number };
export type Message = {
  action: string;
  id?: string;
  to?: string;
  step?: number;
  after?: number;
  /** It had to wait for the room, which then takes it whatever has changed meanwhile. */
  late?: boolean;
};
export type Answer = Reply & Partial<Numbered> & { id?: string; retry?: boolean };

/** The room has said not to come back without a reload. */
const FOR_GOOD = 4001;
const TOO_BIG = 1009;
const QUIET_MS = 10_000;
const WAITING_MS = 2500;
const STALLED_MS = 400;
/** No answer to a ping, or no connection, in this time means that the line is dead. */
const DEAD_MS = 6000;
const LONGEST_PAUSE_MS = 3000;
/** Fewer than the room takes at once. */
const MOST_UNANSWERED = 80;

export function randomHex(bytes: number): string {
  const drawn = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(drawn, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

interface Hooks {
  /** The first messages on each connection. */
  greet: () => object[];
  changed: () => void;
  answered: (answer: Answer) => void;
  /** Unanswered commands are kept under this name, so that a reload loses none. */
  keepAs: string | null;
}

export class Socket {
  traits: Record<string, unknown> = {};
  status: "opening" | "open" | "lost" | "ended" = "opening";
  reason = "";
  /** Why a command that was kept could not be carried out after all. */
  dropped = "";
  private socket: WebSocket | null = null;
  private outbox: (Message & Numbered)[] = [];
  /** The last command, if it has never left this page. */
  private unsent: Message | null = null;
  private readonly page = randomHex(6);
  private sent = 0;
  private failures = 0;
  private heard = 0;
  private waitingSince = 0;
  private pinged = 0;
  private timer = 0;

  constructor(private readonly hooks: Hooks) {
    this.outbox = this.kept();
    window.setInterval(() => this.check(false), 1000);
    // A phone that has slept may still believe in its old connection.
    window.addEventListener("online", () => this.check(true));
    document.addEventListener("visibilitychange", () => document.hidden || this.check(true));
  }

  send(message: Message): void {
    const lasting = this.hooks.keepAs !== null;
    if (this.outbox.length >= MOST_UNANSWERED || (!lasting && this.status !== "open")) {
      this.refuse(message, tr("There is no connection, so that was not done."));
      return;
    }
    const numbered = { ...message, page: this.page, n: ++this.sent };
    const last = this.outbox.at(-1);
    const drafts = last?.action === "draft" && message.action === "draft";
    // The room has not seen that draft, so this one follows on from what that one did.
    if (drafts && last === this.unsent && last.to === message.to && last.step === message.step) {
      numbered.after = this.outbox.pop()?.after;
    }
    if (this.outbox.length === 0) this.waitingSince = Date.now();
    window.setTimeout(
      () => this.outbox.includes(numbered) && this.hooks.changed(),
      STALLED_MS + 10,
    );
    this.hold([...this.outbox, numbered]);
    this.unsent = numbered;
    if (!this.traits.trouble && this.socket?.readyState === WebSocket.OPEN) {
      this.post(numbered);
      this.unsent = null;
    }
    if (this.backlog > 1 || this.status !== "open") this.hooks.changed();
  }

  /** For what need not be repeated if it is lost. */
  post(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  /** How many clicks have not been answered. */
  get backlog(): number {
    return this.outbox.filter(({ action }) => action !== "draft" && action !== "time").length;
  }

  /** Those that are waiting longer than a working connection takes. */
  get waiting(): Message[] {
    const stalled = this.status !== "open" || Date.now() - this.waitingSince > STALLED_MS;
    return stalled ? this.outbox : this.outbox.filter(({ late }) => late);
  }

  connect(): void {
    window.clearTimeout(this.timer);
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.socket = socket;
    this.pinged = Date.now();
    socket.onopen = () => {
      for (const message of this.hooks.greet()) this.post(message);
      this.sendAgain();
    };
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.lose(code, reason);
  }

  private receive({ set, replies }: { set: Record<string, unknown>; replies: Answer[] }): void {
    const resumed = this.status === "open" && this.traits.trouble && set.trouble === "";
    [this.status, this.failures, this.heard, this.pinged] = ["open", 0, Date.now(), 0];
    Object.assign(this.traits, set);
    this.hooks.changed();
    for (const answer of replies.filter(({ retry }) => !retry)) {
      if (!answer.progress) {
        const asked = this.outbox.find(({ page, n }) => page === answer.page && n === answer.n);
        // The screen that it came from may have gone, so the page itself must tell of it.
        if (asked?.late && answer.error) this.dropped = answer.error;
        if (asked) this.waitingSince = Date.now();
        this.hold(this.outbox.filter((message) => message !== asked));
      }
      this.hooks.answered(answer);
    }
    this.hooks.changed();
    if (resumed) this.sendAgain();
  }

  private sendAgain(): void {
    this.unsent = null;
    this.hold(this.outbox.map((message) => ({ ...message, late: true })));
    for (const message of this.outbox) this.post(message);
  }

  private lose(code: number, reason: string): void {
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = null;
    [this.status, this.reason] = [code === FOR_GOOD ? "ended" : "lost", reason];
    if (this.hooks.keepAs === null || code === TOO_BIG) {
      for (const message of this.outbox)
        this.refuse(message, tr("The connection was lost. Try again."));
      this.hold([]);
    }
    if (this.status === "lost") {
      // At random, so that a class does not come back all in the same instant.
      const pause =
        Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
      this.timer = window.setTimeout(() => this.connect(), pause);
    }
    this.hooks.changed();
  }

  private check(now: boolean): void {
    const quiet = Date.now() - this.heard;
    if (!this.socket) {
      if (now && this.status === "lost") this.connect();
    } else if (this.pinged) {
      if (Date.now() - this.pinged > DEAD_MS * (1 + Math.min(2, this.failures))) this.lose(0, "");
    } else if (now || quiet > (this.outbox.length ? WAITING_MS : QUIET_MS)) {
      this.pinged = Date.now();
      this.post({ action: "ping" });
    }
  }

  private refuse({ id }: Message, error: string): void {
    queueMicrotask(() => this.hooks.answered({ id, error }));
  }

  private hold(messages: (Message & Numbered)[]): void {
    this.outbox = messages;
    try {
      if (this.hooks.keepAs) sessionStorage.setItem(this.hooks.keepAs, JSON.stringify(messages));
    } catch {
      // They are then kept only until a reload.
    }
  }

  private kept(): (Message & Numbered)[] {
    try {
      const kept = JSON.parse(sessionStorage.getItem(this.hooks.keepAs ?? "") ?? "[]");
      return Array.isArray(kept) ? kept.slice(0, MOST_UNANSWERED) : [];
    } catch {
      return [];
    }
  }
}
