// A marked question. Python holds its answer, and says only how each try went.

import type { ComponentChildren } from "preact";
import { Button } from "../parts";
import { tr } from "../words";
import { type Draft, useDraft } from "./draft";
import { type Asked, gapFor } from "./gaps";
import { Options, ShortText } from "./inputs";
import { Prose } from "./prose";
import type { QuestionView } from "./types";
import type { TaskProps } from "./unmarked";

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
  const gap = gapFor(view, draft, enter);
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
            {view.label ? tr("Show me how (no mark)") : tr("Show me how")}
          </Button>
        )}
      </AnswerInputs>
      <Reply view={view} changed={!closed && draft.text.trim() !== view.typed} />
    </>
  );
}
