// The dashboard's account of each question, and of what was written.

import { Bar } from "../../parts";
import { tr } from "../../words";
import type { QuestionRow, WrittenAnswers } from "../types";

export function Questions({ rows }: { rows: QuestionRow[] }) {
  const tried = rows.filter((row) => row.tried > 0);
  if (tried.length === 0) return <p>{tr("Nobody has answered a question yet.")}</p>;
  return (
    <>
      {tried.map((row) => (
        <section key={row.step} class="question-row">
          <div>
            <b>{tr("Question {label}: {step}", { label: row.label, step: row.step })}</b>
            <Bar value={row.right / row.tried} />
            <small>
              {tr("{right} of {tried} right, {first_time} at the first try", {
                right: row.right,
                tried: row.tried,
                first_time: row.first_time,
              })}
            </small>
          </div>
          <div>
            {row.mistakes.length === 0 && <small>{tr("No mistakes.")}</small>}
            {row.mistakes.map(({ students, words, who }) => (
              <p key={words}>
                <b>{students} ×</b> {words} <small>{who}</small>
              </p>
            ))}
          </div>
        </section>
      ))}
      <small>
        {tr("Students have different numbers, so a mistake is known by the hint that it got.")}
      </small>
    </>
  );
}

export function Writing({ steps }: { steps: WrittenAnswers[] }) {
  if (steps.length === 0) return <p>{tr("Nobody has written anything yet.")}</p>;
  return (
    <>
      {steps.map(({ step, asked, answers }) => (
        <section key={step} class="written">
          <p>
            <b>{step}.</b> {asked}
          </p>
          <dl>
            {answers.map(([name, wrote], i) => (
              <div key={i}>
                <dt>{name}</dt>
                <dd>{wrote}</dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </>
  );
}
