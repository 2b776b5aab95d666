// Small pieces used on every screen.

import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { ChanceRow } from "./types";
import { numeric, pieceName, tr } from "./words";

declare const ART: Record<string, string>;

/** A whole number is left out, since "1 · 100%" would read as a decimal. */
export const figures = ({ fraction, percent }: ChanceRow) =>
  fraction.includes("/") ? `${fraction} · ${percent}` : percent;

declare const PIECES: string[];

/** Whether a label is that of a game's piece. Any other is shown in words. */
export const isDrawn = (label: string) => PIECES.includes(label);

export function Art({
  name,
  label,
  stretch,
}: {
  name: string;
  label?: boolean;
  stretch?: boolean;
}) {
  return (
    <svg
      class={`art art-${name}`}
      viewBox="0 0 100 100"
      preserveAspectRatio={stretch ? "none" : undefined}
      {...(label ? { role: "img", "aria-label": pieceName(name) } : { "aria-hidden": true })}
      // Our own drawings, fixed at build time.
      dangerouslySetInnerHTML={{ __html: ART[name] ?? "" }}
    />
  );
}

/** On a tally's button: the face, after the key that counts it. */
export function FaceLabel({ face, name, place }: { face: string; name?: string; place: number }) {
  return (
    <>
      {isDrawn(face) && <Art name={face} />}
      <span>{/^\d/.test(face) || place > 8 ? name : `${place + 1}: ${name}`}</span>
    </>
  );
}

interface ButtonProps {
  onClick: () => void;
  /** Unlike `disabled`, this keeps the keyboard's focus where it is. */
  off?: boolean;
  /** Count the second half of a double click too. */
  repeats?: boolean;
  children?: ComponentChildren;
  [attribute: string]: unknown;
}

export function Button({ onClick, off, repeats, children, ...rest }: ButtonProps) {
  const click = (event: MouseEvent) => {
    if (!off && (repeats || event.detail !== 2)) onClick();
  };
  return (
    <button type="button" aria-disabled={off || undefined} onClick={click} {...rest}>
      {children}
    </button>
  );
}

export function Bar({ value }: { value: number }) {
  return (
    <span class="bar" aria-hidden="true">
      <span style={{ width: `${value * 100}%` }} />
    </span>
  );
}

/** A fault's first line says what it is. Its traceback is folded away. */
export function Folded({ text }: { text: string }) {
  const [first, ...rest] = text.split("\n");
  return (
    <div class="folded">
      {first}
      {rest.length > 0 && (
        <details>
          <summary>{tr("Details")}</summary>
          <pre>{rest.join("\n")}</pre>
        </details>
      )}
    </div>
  );
}

/** Something that stays wrong until it is mended, such as a file that cannot be written. */
export function Problem({ text }: { text: string }) {
  return text ? (
    <div class="problem" role="alert">
      <Folded text={text} />
    </div>
  ) : null;
}

export function Switch(props: { label: string; on: boolean; set: (on: boolean) => void }) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={props.on}
        onChange={(e) => props.set(e.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

export function Choice(props: {
  label: string;
  value: string;
  options: (string | [string, string])[];
  set: (value: string) => void;
}) {
  return (
    <label class="choice">
      <span>{props.label}</span>
      <select
        aria-label={props.label}
        value={props.value}
        onChange={(e) => props.set(e.currentTarget.value)}
      >
        {props.options.map((option) => {
          const [value, text] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {text}
            </option>
          );
        })}
      </select>
    </label>
  );
}

/** A box that a keyboard can scroll. */
export function Scroller(props: { label: string; class?: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex lint/a11y/useSemanticElements: a scrolling box must take focus
    <div class={`scroller ${props.class ?? ""}`} role="group" aria-label={props.label} tabIndex={0}>
      {props.children}
    </div>
  );
}

export function Grid({ heads, rows }: { heads: string[]; rows: ComponentChildren[][] }) {
  return (
    <table>
      <thead>
        <tr>
          {heads.map((head) => (
            <th key={head} scope="col">
              {head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([first, ...rest], i) => (
          <tr key={i}>
            <th scope="row">{first}</th>
            {rest.map((cell, j) => (
              <td key={j}>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function AnswerBox(props: {
  label: string;
  button: string;
  first?: string;
  send: (text: string) => void;
  /** The keyboard has left the box and its button. */
  leave?: (text: string) => void;
}) {
  const [text, setText] = useState(props.first ?? "");
  return (
    <div
      class="answer"
      onFocusOut={(e) => !e.currentTarget.contains(e.relatedTarget as Node) && props.leave?.(text)}
    >
      <input
        aria-label={props.label}
        placeholder={tr("Type a number")}
        maxLength={100}
        value={text}
        onInput={(e) => setText(e.currentTarget.value)}
        onKeyDown={(e) => e.key === "Enter" && !e.isComposing && props.send(text)}
      />
      <Button class="primary" onClick={() => props.send(text)}>
        {props.button}
      </Button>
    </div>
  );
}

export function focused(inside: Element | null): HTMLElement | null {
  return (inside?.getRootNode() as ShadowRoot | undefined)?.activeElement as HTMLElement | null;
}

/** The arrow keys go round the `items` that lie `within` one element. */
export function moveFocus(event: KeyboardEvent, within: string, items: string): void {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const from = event.currentTarget as HTMLElement;
  const all = [...(from.closest(within)?.querySelectorAll<HTMLElement>(items) ?? [])];
  if (!step) return;
  event.preventDefault();
  all.at((all.indexOf(from) + step) % all.length)?.focus();
}

/** Put the keyboard on the thing to do next, marked `data-next`. */
export function focusNext(inside: Element | null): void {
  // Whatever lies behind a dialog cannot be focused.
  const reachable = (what: string) =>
    inside?.querySelector<HTMLElement>(`:is(${what}):not([inert] *)`);
  const next = reachable("[data-next]") ?? reachable("input, button");
  next?.focus({ preventScroll: true });
}

/** When a redraw removes the control that had the focus, keep the focus in the widget. */
export function useFocusKeeper(frame: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    let last: Element | null = null;
    const enter = (event: FocusEvent) => {
      last = event.target as Element;
    };
    const observer = new MutationObserver(() => {
      if (!last || last.isConnected) return;
      last = null;
      if (document.activeElement === document.body) focusNext(element);
    });
    element.addEventListener("focusin", enter);
    observer.observe(element, { childList: true, subtree: true });
    return () => observer.disconnect();
  }, [frame]);
}

/** A half rounds up, even where floating point has left it a hair short. */
export function fixed(value: number, digits: number): string {
  const scaled = Number((value * 10 ** digits).toPrecision(12));
  return (Math.round(scaled) / 10 ** digits).toFixed(digits);
}

export const percent = (value: number, digits = 1) => numeric(`${fixed(value * 100, digits)}%`);
