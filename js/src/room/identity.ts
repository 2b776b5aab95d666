// Who this page is to its room, and how it remembers that.
import { onRemember, recall, remember } from "../remembered";
import { type Role, randomHex } from "./socket";

const meta = (name: string) =>
  document.querySelector<HTMLMetaElement>(`meta[name="beanwidgets-${name}"]`)?.content;

export const isARoom = () => meta("room") !== undefined;

/** After this long with no click, somebody else may have sat down. */
const BREAK_MS = 120_000;

const text = (value: unknown) => (typeof value === "string" ? value : "");

/** A secret in the link is taken off the address bar. */
function takeFromTheLink(): string {
  const given = location.hash.slice(1);
  if (given) history.replaceState(null, "", location.pathname);
  return given;
}

const KEYS = "teacher's keys";
const KEEPS_KEYS = "keeps teacher's keys";
const keptKeys = () => (recall(KEYS) ?? {}) as Record<string, unknown>;

/** Any computer but the one that serves the room may be shared with a class, so it must be told. */
export const keepsKeys = () =>
  (recall(KEEPS_KEYS) ?? ["127.0.0.1", "localhost"].includes(location.hostname)) === true;

export function setKeepsKeys(on: boolean): void {
  remember(KEEPS_KEYS, on);
  if (!on) remember(KEYS, null);
}

/** From the link, or else from this tab before a reload, or else for a bookmark. */
function teachersKey(name: string): string {
  const given = takeFromTheLink();
  try {
    if (given) sessionStorage.setItem(`beanwidgets:${name}`, given);
    return sessionStorage.getItem(`beanwidgets:${name}`) ?? text(keptKeys()[name]);
  } catch {
    return given;
  }
}

/** A random word that this browser keeps. */
function lastingWord(key: string): string {
  const kept = text(recall(key));
  const word = /^[0-9a-f]{48}$/.test(kept) ? kept : randomHex(24);
  remember(key, word);
  return word;
}

export class Identity {
  readonly role = meta("page") as Role;
  readonly room = `room ${meta("room")}`;
  readonly secret: string;
  private code: string;
  private confirmed = false;
  /** From a sign-in card: its code, and the secret that this browser had before it was scanned. */
  private scanned: { card: string; replaces: string } | null = null;
  private greetings = 0;
  private isAccepted = false;
  /** The room had not been used in this browser for a while when the page opened. */
  readonly mayBeAnother: boolean = false;

  constructor() {
    const asked = new URLSearchParams(location.search);
    this.code = asked.get("code") ?? asked.get("token") ?? text(recall(`${this.room} code`));
    if (this.role === "student") {
      const card = /^#[A-Z]{4}-\d{3}$/.test(location.hash) ? takeFromTheLink() : "";
      if (card) {
        this.scanned = { card, replaces: lastingWord(this.room) };
        remember(this.room, null);
      }
      this.secret = lastingWord(this.room);
      if (card) this.confirm();
      this.mayBeAnother = Date.now() - Number(recall(`${this.room} used`)) > BREAK_MS;
      for (const use of ["pointerup", "keyup"]) window.addEventListener(use, () => this.noteUse());
      // Somebody has signed out in another tab.
      window.addEventListener("storage", () => {
        if (text(recall(this.room)) !== this.secret) location.reload();
      });
    } else {
      this.secret = teachersKey(`${this.room} ${this.role}`);
      onRemember(() => this.keepKey());
    }
    // Opening a link over this page may change only its #, which loads nothing.
    window.addEventListener("hashchange", () => location.reload());
  }

  /** The room has taken the secret of this page, or has signed its student in. */
  noteAccepted(): void {
    this.scanned = null;
    this.isAccepted = true;
    this.keepKey();
  }

  private keepKey(): void {
    const name = `${this.room} ${this.role}`;
    const isNew = this.isAccepted && this.role !== "student" && keptKeys()[name] !== this.secret;
    if (isNew && keepsKeys()) remember(KEYS, { ...keptKeys(), [name]: this.secret });
  }

  /** For what this tab keeps, which must not pass to the next student. */
  keyFor(what: string): string {
    return `beanwidgets:${this.room} ${this.secret.slice(0, 8)} ${what}`;
  }

  private noteUse(): void {
    const stale = Date.now() - Number(recall(`${this.room} used`)) > BREAK_MS / 10;
    if (stale && this.isConfirmed) remember(`${this.room} used`, Date.now());
  }

  hello(): object {
    const { role, secret, code } = this;
    const [device, again] = [lastingWord(`${this.room} device`), this.greetings++ > 0];
    return { action: "hello", role, secret, code, device, again, ...this.scanned };
  }

  /** In a new tab it may be the next child, at a computer that the last one left signed in. */
  get isConfirmed(): boolean {
    try {
      return this.confirmed || sessionStorage.getItem(this.keyFor("here")) !== null;
    } catch {
      return false;
    }
  }

  confirm(): void {
    this.confirmed = true;
    try {
      sessionStorage.setItem(this.keyFor("here"), "yes");
    } catch {
      // It is then asked again after a reload.
    }
  }

  /** The room has taken this code, or the link's. */
  keepCode(code = this.code): void {
    this.code = code;
    if (code && recall(`${this.room} code`) !== code) remember(`${this.room} code`, code);
  }

  /** Make way for somebody else on this device. */
  leave(): void {
    remember(this.room, randomHex(24));
    location.reload();
  }
}
