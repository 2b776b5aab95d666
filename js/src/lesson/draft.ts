// What a student has typed or picked, which is saved a moment after each change.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Link } from "../link";

const PAUSE_MS = 400;

export interface Draft {
  text: string;
  set: (text: string) => void;
  /** Save now, because the student is leaving. */
  flush: () => void;
  /** Another command carries the text, so it need not be saved twice. */
  sent: () => void;
}

export function useDraft(link: Link, step: number, saved: string): Draft {
  const [text, setText] = useState(saved);
  const typing = useRef<{ timer: number; waiting: string | null; sent: string[] }>({
    timer: 0,
    waiting: null,
    sent: [],
  }).current;
  const sent = () => {
    window.clearTimeout(typing.timer);
    if (typing.waiting !== null) typing.sent.push(typing.waiting, typing.waiting.trim());
    typing.waiting = null;
  };
  const flush = () => {
    if (typing.waiting !== null) link.post({ action: "draft", step, text: typing.waiting });
    sent();
  };
  // Another view or a cell may have changed it. An echo of our own typing would undo later keys.
  useLayoutEffect(() => {
    if (typing.waiting === null && !typing.sent.includes(saved)) setText(saved);
  }, [saved]);
  useLayoutEffect(() => {
    window.addEventListener("pagehide", flush);
    return () => {
      window.removeEventListener("pagehide", flush);
      flush();
    };
  }, []);
  const set = (next: string) => {
    setText(next);
    typing.waiting = next;
    window.clearTimeout(typing.timer);
    typing.timer = window.setTimeout(flush, PAUSE_MS);
  };
  return { text, set, flush, sent };
}
