// Who this page is to its room, and how it remembers that.
import { recall, remember } from "../remembered";
import { type Role, randomHex } from "./socket";

const meta = (name: string) =>
  document.querySelector<HTMLMetaElement>(`meta[name="beanwidgets-${name}"]`)?.content;

export const isARoom = () => meta("room") !== undefined;

/** After this long with no click, somebody else may have sat down. */
const BREAK_MS = 120_000;

const text = (value: unknown) => (typeof value === "string" ? value : "");

/** A teacher's secret is taken off the address bar, and kept for this tab alone. */
function keyInTheLink(name: string): string {
  const given = location.hash.slice(1);
  try {
    if (given) sessionStorage.setItem(name, given);
    return given || (sessionStorage.getItem(name) ?? "");
  } catch {
    return given;
  } finally {
    history.replaceState(null, "", location.pathname);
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
  /** The room had not been used in this browser for a while when the page opened. */
  readonly mayBeAnother: boolean = false;

  constructor() {
    const asked = new URLSearchParams(location.search);
    this.code = asked.get("code") ?? asked.get("token") ?? text(recall(`${this.room} code`));
    if (this.role === "student") {
      this.secret = lastingWord(this.room);
      this.mayBeAnother = Date.now() - Number(recall(`${this.room} used`)) > BREAK_MS;
      for (const use of ["pointerup", "keyup"]) window.addEventListener(use, () => this.noteUse());
      // Somebody has signed out in another tab.
      window.addEventListener("storage", () => {
        if (text(recall(this.room)) !== this.secret) location.reload();
      });
    } else {
      this.secret = keyInTheLink(`beanwidgets:${this.room} ${this.role}`);
      // Pasting the link over this page changes only its #, which loads nothing.
      window.addEventListener("hashchange", () => location.reload());
    }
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
    return { action: "hello", role, secret, code, device: lastingWord(`${this.room} device`) };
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
