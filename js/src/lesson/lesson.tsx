// A lesson: where the student is, the step on screen, and the way on.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../board/board";
import type { Link } from "../link";
import { Button, moveFocus } from "../parts";
import { Review } from "../review/review";
import { Sampler } from "../sampler/sampler";
import { tr } from "../words";
import { ClassResult } from "./among";
import { Experiment } from "./experiment";
import { Finish } from "./finish";
import { Prose } from "./prose";
import { Question } from "./question";
import { Rolls } from "./rolls";
import type { LessonView, StepView } from "./types";
import { Prediction, Writing } from "./unmarked";
import { useShowingWhatFollows, Working } from "./working";

const stateNames = () => ({
  ahead: "",
  open: tr("not done"),
  done: tr("done"),
  right: tr.as("an answer", "right"),
  shown: tr("solution seen"),
});

function Task({ link, step }: { link: Link; step: StepView }) {
  const { task, index } = step;
  switch (task?.kind) {
    case "prediction":
      return <Prediction link={link} step={index} view={task} />;
    case "writing":
      return <Writing link={link} step={index} view={task} />;
    case "question":
      return <Question link={link} step={index} view={task} />;
    case "rolls":
      return <Rolls link={link} step={index} view={task} />;
    case "experiment":
      if (task.sampler)
        return <Sampler link={link} step={index} view={task} panel={task.sampler} />;
      return <Experiment link={link} step={index} view={task} />;
    case "play":
      return (
        <div class="table-top">
          {task.board.kind === "board" ? (
            <Board link={link} view={task.board} />
          ) : (
            <Review link={link} view={task.board} live />
          )}
        </div>
      );
    default:
      return null;
  }
}

function Trail({ view, go }: { view: LessonView; go: (step: number) => void }) {
  return (
    <nav class="trail" aria-label={tr("Steps of {title}", { title: view.title })}>
      {view.steps.map(({ name, state }, index) => {
        const here = index === view.step?.index;
        const words = tr("Step {index}: {name}, {value}", {
          index: index + 1,
          name,
          value: stateNames()[state],
        });
        if (state === "ahead") return <span key={index} />;
        return (
          <Button
            key={index}
            class={state}
            title={words}
            aria-label={words}
            aria-current={here ? "step" : undefined}
            tabIndex={here ? 0 : -1}
            onClick={() => go(index)}
            onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".trail", "button")}
          >
            {state === "right" ? "✓" : index + 1}
          </Button>
        );
      })}
    </nav>
  );
}

function Onward({
  view,
  step,
  go,
}: {
  view: LessonView;
  step: StepView;
  go: (to: number) => void;
}) {
  const waiting = step.to_do !== "";
  const last = step.index === view.steps.length - 1;
  const held = step.index === view.held_at && !last;
  return (
    <div class="onward">
      {step.index > 0 && <Button onClick={() => go(step.index - 1)}>{tr("Back")}</Button>}
      <small>
        {step.to_do || (held ? tr("Wait here until your teacher moves the class on.") : "")}
      </small>
      {!last && (
        <Button
          key="next"
          class={waiting || held ? "" : "primary"}
          data-next=""
          off={held || (waiting && !step.may_skip)}
          onClick={() => go(step.index + 1)}
        >
          {waiting && step.may_skip ? tr("Skip for now") : tr("Next")}
        </Button>
      )}
    </div>
  );
}

/** A board hides what lies below it, so the way on is pointed out from above. */
function AboveTheBoard({ toDo, lead }: { toDo: string; lead: () => void }) {
  if (toDo) return <small>{toDo}</small>;
  return (
    <Button class="primary" onClick={lead}>
      {tr("Done! Go on ↓")}
    </Button>
  );
}

export function Lesson({ link, view }: { link: Link; view: LessonView }) {
  const { step } = view;
  const among = link.get("among");
  const element = useRef<HTMLDivElement>(null);
  const moved = useRef(false);
  const go = (to: number) => {
    moved.current = true;
    link.ask({ action: "go", step: to });
  };
  const lead = () => element.current?.querySelector<HTMLElement>(".onward [data-next]")?.focus();
  // A new step is read from its top. Only the view that was being used may move the page.
  useLayoutEffect(() => {
    const screen = element.current;
    if (!moved.current && !screen?.dataset.used) return;
    moved.current = false;
    screen?.querySelector<HTMLElement>("h3")?.focus({ preventScroll: true });
    // Where they do not all fit, the step comes before the title and the trail.
    for (const part of [".lesson-top", ".onward", "h3"]) {
      screen?.querySelector(part)?.scrollIntoView({ block: "nearest" });
    }
  }, [step?.index, view.student]);
  const task = step?.task;
  const question = task?.kind === "question" ? task : null;
  const reading = task?.kind === "experiment" ? task.reading : null;
  const said = task?.kind === "prediction" ? task.made : question?.reply;
  // A board has its own button to lead on, and writing is done while it is still being typed.
  const isConcluded = step?.to_do === "" && task?.kind !== "play" && task?.kind !== "writing";
  useShowingWhatFollows(element, step?.index, !!said || !!reading || isConcluded, [
    said,
    question?.tries,
    reading?.reply,
    isConcluded,
  ]);

  if (!step) return <Working link={link} view={view} element={element} />;
  const marks = view.out_of > 0 && (
    <b class="marks">
      {tr("Marks: {marks} of {out_of}", { marks: view.marks, out_of: view.out_of })}
    </b>
  );
  return (
    <Working
      {...{ link, view, element }}
      step={step.index}
      beside={marks}
      under={<Trail view={view} go={go} />}
    >
      <div class="step-top">
        <h3 tabIndex={-1}>
          {question?.label && (
            <span class="badge">{tr("Question {label}", { label: question.label })}</span>
          )}
          {view.live && task?.kind === "finish" ? tr("Finish") : step.name}
        </h3>
        {task?.kind === "play" && <AboveTheBoard toDo={step.to_do} lead={lead} />}
      </div>
      <Prose nodes={step.words} />
      <div class="task">
        <Task link={link} step={step} />
        {task?.kind === "finish" && <Finish link={link} view={view} go={go} />}
      </div>
      {step.from_the_teacher && <p class="from-the-teacher">{step.from_the_teacher}</p>}
      <div class="after" aria-live="polite">
        {step.after.length > 0 && <Prose nodes={step.after} />}
      </div>
      {among && (
        <section class="among">
          <h4>{tr("You and the class")}</h4>
          <ClassResult view={among} />
        </section>
      )}
      <Onward view={view} step={step} go={go} />
    </Working>
  );
}
