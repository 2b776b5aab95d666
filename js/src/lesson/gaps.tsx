// The parts of a figure that a question is answered with. They all write one line of text.

import { Button } from "../parts";
import { ModelEditor } from "../sampler/editor";
import { numeric, tr } from "../words";
import { Curve } from "./curve";
import type { Draft } from "./draft";
import { ShortText } from "./inputs";
import { draw, type Gap } from "./prose";
import type { Node, QuestionView } from "./types";

/** What the boxes need of a question. A test's has never been checked. */
export type Asked = Pick<
  QuestionView,
  "form" | "figure" | "options" | "typed" | "wrong_blanks" | "answer"
>;

function blanksIn(nodes: (Node | string)[]): number {
  const inOne = (node: Node | string) =>
    typeof node === "string" ? 0 : /^(blank|slider)$/.test(node.tag) ? 1 : blanksIn(node.inside);
  return nodes.reduce((sum: number, node) => sum + inOne(node), 0);
}

function Marker(props: { part: Node; text: string; wrong: boolean; set: (text: string) => void }) {
  const { part, text, wrong } = props;
  const [low, high] = [Number(part.attributes?.min), Number(part.attributes?.max)];
  const name = part.inside.join("");
  // A marker may belong just where it starts, so a press counts as well as a move.
  const place = (event: Event) => props.set((event.currentTarget as HTMLInputElement).value);
  return (
    <label
      class={`track ${text ? "" : "unplaced"} ${wrong ? "wrong" : ""}`}
      style={{ "--at": text ? (Number(text) - low) / (high - low) : 0 }}
    >
      <span class="tag">
        {wrong && "✗ "}
        {name}
        {text && high > 1 && <b> {numeric(text)}</b>}
      </span>
      <input
        type="range"
        {...part.attributes}
        aria-label={name}
        aria-invalid={wrong}
        aria-valuetext={text ? numeric(text) : tr("not placed yet")}
        value={text || low}
        onInput={place}
        onPointerUp={place}
        onKeyUp={(event) => event.key !== "Tab" && event.key !== "Shift" && place(event)}
      />
    </label>
  );
}

function blanksGap(view: Asked, draft: Draft, check: () => void): Gap {
  const split = (text: string) => text.split(";").map((part) => part.replace(/^ /, ""));
  const [typed, checked] = [split(draft.text), split(view.typed)];
  const parts = Array.from({ length: blanksIn(view.figure) }, (_, i) => typed[i] ?? "");
  return (part) => {
    if (part.curve) {
      const values = part.curve.stops.map(([value]) => String(value));
      const [low = -1, high = -1] = typed.map((text) => values.indexOf(text));
      return (
        <Curve
          curve={part.curve}
          edges={Math.min(low, high) < 0 ? part.curve.edges : [low, high]}
          set={(edges) => draft.set(edges.map((at) => values[at]).join("; "))}
        >
          {part.inside.map((inner) => draw(inner))}
        </Curve>
      );
    }
    const at = Number(part.look);
    const wrong = view.wrong_blanks.includes(at) && parts[at]?.trim() === checked[at]?.trim();
    const set = (text: string) =>
      draft.set(parts.map((each, i) => (i === at ? text.replaceAll(";", "") : each)).join("; "));
    if (part.tag === "slider")
      return <Marker part={part} text={parts[at] ?? ""} {...{ wrong, set }} />;
    return (
      <ShortText
        label={part.inside.join("")}
        placeholder="?"
        maxLength={24}
        aria-invalid={wrong}
        readOnly={draft.frozen}
        text={parts[at] ?? ""}
        set={set}
        enter={check}
      />
    );
  };
}

/** The arrows move about the grid, over any gap in it. */
function moveInGrid(event: KeyboardEvent, place: string): void {
  const moves: Record<string, [number, number]> = {
    ArrowUp: [-1, 0],
    ArrowDown: [1, 0],
    ArrowLeft: [0, -1],
    ArrowRight: [0, 1],
  };
  const move = moves[event.key];
  if (!move) return;
  event.preventDefault();
  const grid = (event.currentTarget as HTMLElement).closest("table");
  const from = place.split("-").map(Number);
  const by = from.length === 1 ? [move[1]] : move;
  const at = (steps: number) => from.map((n, i) => n + steps * (by[i] ?? 0)).join("-");
  const cell = (steps: number) => grid?.querySelector<HTMLElement>(`[data-cell="${at(steps)}"]`);
  (cell(1) ?? cell(2))?.focus();
}

function cellsGap(draft: Draft): Gap {
  const picked = draft.text.split(" ").filter(Boolean);
  let first = true;
  return ({ tag, look: place, inside, attributes }) => {
    const on = picked.includes(place);
    const toggled = on ? picked.filter((other) => other !== place) : [...picked, place];
    const shared = {
      "data-cell": place,
      "aria-label": inside.join(""),
      "aria-pressed": on,
      onClick: () => draft.set(toggled.sort().join(" ")),
    };
    if (tag === "region") {
      const press = (event: KeyboardEvent) => {
        if (event.key !== " " && event.key !== "Enter") return;
        event.preventDefault();
        shared.onClick();
      };
      return (
        // biome-ignore lint/a11y/useSemanticElements: a drawing cannot hold a button
        <path
          class={`region ${on ? "on" : ""}`}
          role="button"
          tabindex={0}
          onKeyDown={press}
          {...attributes}
          {...shared}
        />
      );
    }
    // One stop for the Tab key. The arrows do the rest.
    const tabIndex = first ? 0 : -1;
    first = false;
    return (
      <Button
        repeats
        class={`spot ${on ? "on" : ""}`}
        tabIndex={tabIndex}
        onKeyDown={(event: KeyboardEvent) => moveInGrid(event, place)}
        {...shared}
      >
        {attributes?.text || (on ? "✓" : "")}
      </Button>
    );
  };
}

export function gapFor(view: Asked, draft: Draft, check: () => void): Gap {
  if (view.form === "model")
    return ({ editor }) => editor && <ModelEditor editor={editor} draft={draft} />;
  return view.form === "blanks" ? blanksGap(view, draft, check) : cellsGap(draft);
}
