// What a student has typed or picked, which is saved a moment after each change.
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Link } from "../link";
import { recall, remember } from "../remembered";

const PAUSE_MS = 400;

/** Whose work is on screen, and at which lesson. */
export const Owner = createContext("");

export interface Draft {
  text: string;
  /** Python has gone, so nothing more could be saved. */
  frozen: boolean;
  set: (text: string) => void;
  /** Save now, because the student is leaving. */
  flush: () => void;
  /** Another command carries the text, so it need not be saved twice. */
  sent: () => void;
}

/** As `checksum` in tasks/saying.py, which tells by it whether another tab has written since. */
function checksum(text: string): number {
  return [...text].reduce((sum, letter) => (31 * sum + (letter.codePointAt(0) ?? 0)) % 2 ** 32, 0);
}

/** Typing that Python has not confirmed. The browser keeps it, in case Python never does. */
type Unconfirmed = { text: string; after: number };

function unconfirmed(key: string): Unconfirmed | null {
  const kept = recall(key) as Partial<Unconfirmed> | null;
  const whole = typeof kept?.text === "string" && typeof kept.after === "number";
  return whole ? (kept as Unconfirmed) : null;
}

/** With `precious`, it outlasts a kernel that stops, or a tab that is closed, before it is saved. */
export function useDraft(link: Link, step: number, saved: string, precious = false): Draft {
  const owner = useContext(Owner);
  const key = `draft ${owner} ${step}`;
  const [text, setText] = useState(saved);
  const typing = useRef({
    timer: 0,
    waiting: null as string | null,
    /** The checksum of the text that this box last sent, or took from Python. */
    after: checksum(saved),
    /** What has been sent, and has not come back yet. */
    echoes: [] as string[],
  }).current;
  const sent = () => {
    window.clearTimeout(typing.timer);
    if (typing.waiting !== null) {
      typing.echoes.push(typing.waiting, typing.waiting.trim());
      typing.after = checksum(typing.waiting);
    }
    typing.waiting = null;
  };
  const flush = () => {
    const { waiting: text, after } = typing;
    if (text !== null) link.post({ action: "draft", step, text, owner, after });
    sent();
  };
  // Another view or a cell may have changed it. An echo of our own typing would undo later keys.
  useLayoutEffect(() => {
    const kept = precious ? unconfirmed(key) : null;
    if (kept && (saved === kept.text || saved.endsWith(`\n\n${kept.text}`))) remember(key, null);
    const echo = typing.echoes.indexOf(saved);
    if (echo >= 0) typing.echoes.splice(0, echo + 1);
    else if (typing.waiting === null) {
      setText(saved);
      typing.after = checksum(saved);
    }
  }, [saved]);
  useLayoutEffect(() => {
    const kept = precious ? unconfirmed(key) : null;
    if (kept) {
      setText(kept.text);
      [typing.waiting, typing.after] = [kept.text, kept.after];
      flush();
    }
    window.addEventListener("pagehide", flush);
    return () => {
      window.removeEventListener("pagehide", flush);
      flush();
    };
  }, []);
  const frozen = link.health === "gone";
  const set = (next: string) => {
    if (frozen) return;
    setText(next);
    typing.waiting = next;
    if (precious) remember(key, next === saved ? null : { text: next, after: checksum(saved) });
    window.clearTimeout(typing.timer);
    typing.timer = window.setTimeout(flush, PAUSE_MS);
  };
  return { text, frozen, set, flush, sent };
}
