// Giving a mark, and writing a comment.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ShortText } from "../../lesson/inputs";
import type { Link } from "../../link";
import { Button } from "../../parts";
import { tr } from "../../words";

/** As LONGEST_COMMENT in commands/marking.py. */
const LONGEST_COMMENT = 500;

interface About {
  link: Link;
  student: number;
  lesson: string;
}

/** Pressing the teacher's own mark again takes it away. */
export function MarkButtons(
  props: About & { step: number; label: string; mark: number | null; outOf: number; own: boolean },
) {
  const { link, student, lesson, step, outOf } = props;
  const give = (mark: number) => {
    // A press that seems to change nothing must not fix the mark for good.
    if (mark === props.mark && !props.own && outOf === 1) return;
    const isAgain = mark === props.mark && props.own;
    link.tell({ action: "mark", student, lesson, step, mark: isAgain ? null : mark });
  };
  return (
    <span class="mark-buttons">
      {Array.from({ length: outOf + 1 }, (_, mark) => (
        <Button
          key={mark}
          aria-label={tr("{label}: {mark} of {most}", { label: props.label, mark, most: outOf })}
          aria-pressed={mark === props.mark}
          onClick={() => give(mark)}
        >
          {mark}
        </Button>
      ))}
    </span>
  );
}

export function Comment(props: About & { step: number | null; label: string; saved: string }) {
  const { link, student, lesson, step, saved } = props;
  const [text, setText] = useState<string | null>(null);
  const box = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => box.current?.querySelector("input")?.focus(), [text === null]);
  if (text === null) {
    return (
      <span class="comment">
        {saved && <i>{saved}</i>}
        <Button onClick={() => setText(saved)}>
          {saved ? tr("Edit the comment") : props.label}
        </Button>
      </span>
    );
  }
  const send = () =>
    link.ask({ action: "comment", student, lesson, step, text }, () => setText(null));
  return (
    <span ref={box} class="comment answer">
      <ShortText
        label={tr("Your comment")}
        spellcheck
        autocapitalize="sentences"
        maxLength={LONGEST_COMMENT}
        text={text}
        set={setText}
        enter={send}
      />
      <Button class="primary" onClick={send}>
        {tr("Send")}
      </Button>
    </span>
  );
}
