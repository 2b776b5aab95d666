// The dashboard's account of each question, and of what was written.
import { useState } from "preact/hooks";
import { Bar, Button, Switch } from "../../parts";
import { tr } from "../../words";
import type { QuestionRow, WrittenAnswers } from "../types";
import { Comment, MarkButtons } from "./marking";
import { type Props, toggled } from "./shared";

/** As WRITING_MARKS in students/progress.py. */
const WRITING_MARKS = 2;

export function Questions({ rows }: { rows: QuestionRow[] }) {
  if (!rows.some((row) => row.tried)) return <p>{tr("Nobody has answered a question yet.")}</p>;
  return (
    <>
      {rows.map((row) => (
        <section key={row.step} class="question-row">
          <div>
            <b>{tr("Question {label}: {step}", { label: row.label, step: row.step })}</b>
            <Bar value={row.right / row.students} />
            <small>
              {tr("{right} of {tried} right, {first_time} at the first try", {
                right: row.right,
                tried: row.students,
                first_time: row.first_time,
              })}
            </small>
          </div>
          <div>
            {row.mistakes.map(({ students, words, who }) => (
              <p key={words}>
                <b>{students} ×</b> {words} <small>{who}</small>
              </p>
            ))}
            {row.not_answered && (
              <p>
                <b>{row.students - row.tried} ×</b> {tr("No answer.")}{" "}
                {row.tried > 0 && <small>{row.not_answered}</small>}
              </p>
            )}
          </div>
        </section>
      ))}
      <small>
        {tr("Students have different numbers, so a mistake is known by the hint that it got.")}
      </small>
    </>
  );
}

function OneQuestion({ link, view, written }: Props & { written: WrittenAnswers }) {
  const [ticked, tick] = useState<number[]>([]);
  const { step, answers } = written;
  const lesson = view.looking_at;
  const marked = answers.filter(({ mark, rewritten }) => mark !== null && !rewritten).length;
  return (
    <section class="written">
      <div class="look-for">
        <p>
          <b>{written.name}.</b> {written.asked}
        </p>
        {written.look_for.map((words) => (
          <p key={words}>
            <b>{tr("Look for:")}</b> {words}
          </p>
        ))}
        <small>
          {tr("0 is not yet, 1 is partly, and 2 is well explained. Marked: {marked} of {count}.", {
            marked,
            count: answers.length,
          })}
        </small>
        <Button
          off={ticked.length === 0}
          onClick={() => link.ask({ action: "project_answers", lesson, step, students: ticked })}
        >
          {tr("Project those ticked, with no names")}
        </Button>
      </div>
      <ul>
        {answers.map(({ student, name, text, mark, rewritten, comment }) => (
          <li key={student}>
            <Switch
              label={name}
              on={ticked.includes(student)}
              set={(on) => tick(toggled(ticked, student, on))}
            />
            <div>
              <p class="wrote">{text}</p>
              {rewritten && <small class="paused">{tr("Changed since you marked it")}</small>}
            </div>
            <MarkButtons
              {...{ link, student, lesson, step, mark }}
              label={name}
              outOf={WRITING_MARKS}
              own={!rewritten}
            />
            <Comment {...{ link, student, lesson, step }} label={tr("Comment…")} saved={comment} />
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Writing({ link, view }: Props) {
  const steps = view.writing.filter(({ answers }) => answers.length > 0);
  if (steps.length === 0) return <p>{tr("Nobody has written anything yet.")}</p>;
  return (
    <>
      {steps.map((written) => (
        <OneQuestion key={`${view.looking_at} ${written.step}`} {...{ link, view, written }} />
      ))}
    </>
  );
}
