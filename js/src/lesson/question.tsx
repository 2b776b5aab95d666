// A marked question. Python holds its answer, and says only how each try went.

import type { ComponentChildren } from "preact";
import { Button } from "../parts";
import { tr } from "../words";
import { type Draft, useDraft } from "./draft";
import { Options, ShortText } from "./inputs";
import { type Gap, Prose } from "./prose";
import type { Node, QuestionView } from "./types";
import type { TaskProps } from "./unmarked";

function blanksIn(nodes: (Node | string)[]): number {
  const inOne = (node: Node | string) =>
    typeof node === "string" ? 0 : node.tag === "blank" ? 1 : blanksIn(node.inside);
  return nodes.reduce((sum: number, node) => sum + inOne(node), 0);
}

/** What the boxes need of a question. A test's has never been checked. */
type Asked = Pick<
  QuestionView,
  "form" | "figure" | "options" | "typed" | "wrong_blanks" | "answer"
>;

function treeGap(view: Asked, draft: Draft, check: () => void): Gap {
  const split = (text: string) => text.split(";").map((part) => part.replace(/^ /, ""));
  const [typed, checked] = [split(draft.text), split(view.typed)];
  const parts = Array.from({ length: blanksIn(view.figure) }, (_, i) => typed[i] ?? "");
  return (look, label) => {
    const at = Number(look);
    const wrong = view.wrong_blanks.includes(at) && parts[at]?.trim() === checked[at]?.trim();
    const set = (text: string) =>
      draft.set(parts.map((part, i) => (i === at ? text.replaceAll(";", "") : part)).join("; "));
    return (
      <ShortText
        label={label}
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
  return (place, label) => {
    const on = picked.includes(place);
    const toggled = on ? picked.filter((other) => other !== place) : [...picked, place];
    // One stop for the Tab key. The arrows do the rest.
    const tabIndex = first ? 0 : -1;
    first = false;
    return (
      <Button
        repeats
        class={`spot ${on ? "on" : ""}`}
        data-cell={place}
        tabIndex={tabIndex}
        aria-label={label}
        aria-pressed={on}
        onClick={() => draft.set(toggled.sort().join(" "))}
        onKeyDown={(event: KeyboardEvent) => moveInGrid(event, place)}
      >
        {on ? "✓" : ""}
      </Button>
    );
  };
}

function Reply({ view, changed }: { view: QuestionView; changed: boolean }) {
  const shown = view.answer !== "" && !view.right;
  const mood = view.right ? "right" : view.right === false && !shown ? "wrong" : "";
  const sign = { right: "✓ ", wrong: "✗ ", "": "" }[mood];
  const words = shown
    ? tr("{reply} The answer is {answer}", { reply: view.reply, answer: view.answer })
        .trim()
        .replace(/\.?$/, ".")
    : view.reply && sign + view.reply;
  return (
    <p class={words ? `verdict-line ${mood} ${changed ? "earlier" : ""}` : ""} role="status">
      {words}
    </p>
  );
}

/** Whatever the question's form is answered with. `children` go beside the box. */
export function AnswerInputs(props: {
  view: Asked;
  draft: Draft;
  enter: () => void;
  children?: ComponentChildren;
}) {
  const { view, draft, enter } = props;
  const closed = view.answer !== "";
  const gap = view.form === "tree" ? treeGap(view, draft, enter) : cellsGap(draft);
  return (
    <>
      {view.figure.length > 0 && <Prose nodes={view.figure} gap={gap} />}
      {view.form === "choice" && (
        <Options
          options={view.options}
          chosen={closed ? view.answer : draft.text}
          locked={closed}
          choose={draft.set}
        />
      )}
      <div class="answer">
        {view.form === "number" && (
          <ShortText
            label={tr("Your answer")}
            placeholder={tr("Type your answer")}
            readOnly={closed || draft.frozen}
            text={closed ? view.typed : draft.text}
            set={draft.set}
            enter={enter}
          />
        )}
        {props.children}
      </div>
    </>
  );
}

export function Question({ link, step, view }: TaskProps<QuestionView>) {
  const draft = useDraft(link, step, view.draft);
  const closed = view.answer !== "";
  const check = () => {
    if (closed || link.busy) return;
    draft.sent();
    link.ask({ action: "answer", step, text: draft.text });
  };
  return (
    <>
      <AnswerInputs view={view} draft={draft} enter={check}>
        {!closed && (
          <Button class="primary" onClick={check}>
            {tr("Check")}
          </Button>
        )}
        {view.may_see_solution && (
          <Button onClick={() => link.ask({ action: "solution", step })}>
            {tr("Show me how (no mark)")}
          </Button>
        )}
      </AnswerInputs>
      <Reply view={view} changed={!closed && draft.text.trim() !== view.typed} />
    </>
  );
}
