// A test: one question at a time with a clock, and afterwards the marks and the working.
import { useLayoutEffect, useMemo, useReducer, useRef, useState } from "preact/hooks";
import { useDraft } from "../lesson/draft";
import { Prose } from "../lesson/prose";
import { AnswerInputs } from "../lesson/question";
import type { Link } from "../link";
import { Button, Choice, moveFocus } from "../parts";
import { tr } from "../words";
import type { ExamQuestion, ExamResultsView, ExamView } from "./types";

const LAST_MINUTE = 60;
const NEVER_CHECKED = { typed: "", wrong_blanks: [], answer: "" };

const stateNames = () => ({
  blank: tr("no answer yet"),
  unreadable: tr("needs another look"),
  answered: tr("answered"),
});

function asMinutes(seconds: number): string {
  const whole = Math.max(0, Math.ceil(seconds));
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}

/** It only shows the time. The room keeps it, whatever this device's clock says. */
function Clock({ link, seconds }: { link: Link; seconds: number }) {
  const ends = useMemo(() => Date.now() + 1000 * seconds, [seconds]);
  const [, redraw] = useReducer((n: number, _: undefined) => n + 1, 0);
  useLayoutEffect(() => {
    link.post({ action: "time" }); // The screen may have waited for "Are you…?" to be answered.
    const timer = window.setInterval(() => redraw(undefined), 250);
    return () => window.clearInterval(timer);
  }, []);
  const left = (ends - Date.now()) / 1000;
  return (
    <>
      <b class={`marks clock ${left <= LAST_MINUTE ? "short" : ""}`} role="timer">
        {tr("Time left: {time}", { time: asMinutes(left) })}
      </b>
      <span class="spoken" role="alert">
        {left <= LAST_MINUTE && tr("This is the last minute.")}
      </span>
    </>
  );
}

function stateOf({ draft, problem }: ExamQuestion): "blank" | "unreadable" | "answered" {
  return /^[; ]*$/.test(draft) ? "blank" : problem ? "unreadable" : "answered";
}

/** It keeps what was typed while another question is on screen, as the room may not have it yet. */
function Asking(props: {
  link: Link;
  question: ExamQuestion;
  index: number;
  shown: boolean;
  go: (step: number) => void;
}) {
  const { link, question, index, shown, go } = props;
  const draft = useDraft(link, index, question.draft);
  useLayoutEffect(draft.flush, [shown]);
  if (!shown) return null;
  return (
    <>
      <h3 tabIndex={-1}>{tr("Question {label}", { label: index + 1 })}</h3>
      <Prose nodes={question.words} />
      <div class="task">
        <AnswerInputs view={{ ...question, ...NEVER_CHECKED }} draft={draft} enter={draft.flush} />
        <small role="status">
          {draft.text === question.draft && draft.text && (question.problem || tr("Saved."))}
        </small>
      </div>
      <div class="onward">
        {index > 0 && <Button onClick={() => go(index - 1)}>{tr("Back")}</Button>}
        <small />
        <Button class="primary" data-next="" onClick={() => go(index + 1)}>
          {tr("Next")}
        </Button>
      </div>
    </>
  );
}

function HandingIn(props: { link: Link; view: ExamView; go: (step: number) => void }) {
  const { link, view, go } = props;
  const left = [...view.questions.map(stateOf).entries()].filter(
    ([, state]) => state !== "answered",
  );
  return (
    <>
      <h3 tabIndex={-1}>{tr("Ready to hand in?")}</h3>
      <p>{tr("After you hand in, you cannot change your answers.")}</p>
      <div class="row">
        {left.map(([index, state]) => (
          <Button key={index} onClick={() => go(index)}>
            {tr("Question {label}: {step}", { label: index + 1, step: stateNames()[state] })}
          </Button>
        ))}
      </div>
      <div class="onward">
        <Button data-next="" onClick={() => go(view.questions.length - 1)}>
          {tr("Back")}
        </Button>
        <Button
          class={left.length ? "" : "primary"}
          onClick={() => link.ask({ action: "hand_in_test" })}
        >
          {tr("Hand in")}
        </Button>
      </div>
    </>
  );
}

function UnderWay({ link, view }: { link: Link; view: ExamView }) {
  const [at, setAt] = useState(view.place);
  const go = (step: number) => {
    setAt(step);
    link.post({ action: "go", step });
  };
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    element.current?.querySelector("h3")?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [at]);
  return (
    <div ref={element} class="screen lesson exam" data-step={at} data-busy={link.busy}>
      <div class="lesson-top">
        <div class="row">
          <h2>{view.title}</h2>
          {view.seconds_left !== null && <Clock link={link} seconds={view.seconds_left} />}
        </div>
        <nav class="trail" aria-label={tr("Questions")}>
          {view.questions.map(stateOf).map((state, index) => (
            <Button
              key={index}
              class={state === "answered" ? "done" : "open"}
              aria-label={tr("Question {label}: {step}", {
                label: index + 1,
                step: stateNames()[state],
              })}
              aria-current={index === at ? "step" : undefined}
              onClick={() => go(index)}
              onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".trail", "button")}
            >
              {index + 1}
            </Button>
          ))}
        </nav>
      </div>
      <div class="step">
        {view.questions.map((question, index) => (
          <Asking key={index} {...{ link, question, index, go }} shown={index === at} />
        ))}
        {at === view.questions.length && <HandingIn link={link} view={view} go={go} />}
      </div>
    </div>
  );
}

export function Exam({ link, view }: { link: Link; view: ExamView }) {
  if (view.stage === "under way") return <UnderWay link={link} view={view} />;
  return (
    <div class="screen entrance">
      <div class="door">
        <h1>{view.title}</h1>
        {view.stage === "handed in" ? (
          <p role="status">{tr("Your test is handed in. Wait for your teacher.")}</p>
        ) : (
          <>
            <p>{view.instructions}</p>
            {view.seconds_left !== null && (
              <b>
                {tr("You have {time} minutes, from when you press Start.", {
                  time: asMinutes(view.seconds_left).replace(":00", ""),
                })}
              </b>
            )}
            <Button class="primary" onClick={() => link.ask({ action: "start_test" })}>
              {tr("Start")}
            </Button>
          </>
        )}
      </div>
    </div>
  );
}

export function ExamResults({ link, view }: { link: Link; view: ExamResultsView }) {
  const { marks, questions, tests } = view;
  return (
    <div class="screen lesson exam">
      <div class="lesson-top">
        <div class="row">
          <h2>{tests.find(([name]) => name === view.name)?.[1]}</h2>
          {tests.length > 1 && (
            <Choice
              label={tr("Look at")}
              value={view.name}
              options={tests}
              set={(name) => link.ask({ action: "show_test", name })}
            />
          )}
          <b class="marks">
            {tr("Marks: {marks} of {out_of}", { marks, out_of: questions.length })}
          </b>
        </div>
      </div>
      {view.from_the_teacher && <p class="from-the-teacher">{view.from_the_teacher}</p>}
      {questions.map((question, index) => (
        <section key={question.name} class="step">
          <h3>
            <span class="badge">{tr("Question {label}", { label: index + 1 })}</span>
            {question.name}
          </h3>
          <Prose nodes={question.words} />
          <div class={`verdict-line ${question.mark ? "right" : "wrong"}`}>
            <b>{question.mark ? `✓ ${tr("1 mark")}` : `✗ ${tr("No mark")}`}</b>
            <Prose nodes={question.theirs} />
          </div>
          {question.from_the_teacher && <p class="from-the-teacher">{question.from_the_teacher}</p>}
          <Prose nodes={question.working} />
        </section>
      ))}
    </div>
  );
}
