// The dashboard's tests: setting one, watching it, and what the class missed.
import { useState } from "preact/hooks";
import { Bar, Button, Choice, Scroller, Switch } from "../../parts";
import { tr } from "../../words";
import type { DashboardView, ExamReport, SittingRow } from "../types";
import { CarefulButton, FileButton, type Go, type Props, StudentTicks, toggled } from "./shared";

const MORE_MINUTES = 5;

function NumberBox(props: { label: string; text: string; set: (text: string) => void }) {
  return (
    <label class="choice">
      <span>{props.label}</span>
      <input
        type="number"
        min={1}
        value={props.text}
        onInput={(e) => props.set(e.currentTarget.value)}
      />
    </label>
  );
}

export function NewExam({ link, view, done }: Props & { done: (test: string) => void }) {
  const [lessons, setLessons] = useState(view.lesson ? [view.lesson] : []);
  const [length, setLength] = useState<string | null>(null);
  const [minutes, setMinutes] = useState("");
  // Those who had extra time in the test on show most likely have it again.
  const before = view.test?.sittings ?? [];
  const usual = Math.min(...before.map((row) => row.extra_minutes));
  const hadMore = before.filter((row) => row.extra_minutes > usual);
  const [extra, setExtra] = useState(`${hadMore[0] ? hadMore[0].extra_minutes - usual : 10}`);
  const [slower, setSlower] = useState(hadMore.map(({ id }) => id));
  const most = lessons.reduce((sum, name) => sum + (view.question_counts[name] ?? 0), 0);
  const questions = length ?? `${Math.min(10, most)}`;
  const make = () =>
    link.ask(
      {
        action: "make_test",
        lessons,
        questions: Math.round(Number(questions)),
        minutes: minutes ? Number(minutes) : null,
        extra_time: minutes ? slower.map((id) => [id, Number(extra)]) : [],
      },
      () => done((link.get("view") as DashboardView).tests.at(-1)?.[0] ?? ""),
    );
  return (
    <div class="form new-test">
      <b>{tr("Lessons to test")}</b>
      <Scroller label={tr("Lessons to test")}>
        {view.lessons.map(([name, title]) => (
          <Switch
            key={name}
            label={title}
            on={lessons.includes(name)}
            set={(on) => setLessons(toggled(lessons, name, on))}
          />
        ))}
      </Scroller>
      <NumberBox label={tr("Questions, up to {most}", { most })} text={questions} set={setLength} />
      <NumberBox label={tr("Minutes, or blank for no clock")} text={minutes} set={setMinutes} />
      {minutes && (
        <details>
          <summary>{tr("Extra time: {count} ticked", { count: slower.length })}</summary>
          <NumberBox label={tr("Extra minutes")} text={extra} set={setExtra} />
          <StudentTicks view={view} ticked={slower} set={setSlower} />
        </details>
      )}
      <small>{tr("The class sees nothing until you start it.")}</small>
      <Button class="primary start" onClick={make}>
        {tr("Make the test")}
      </Button>
    </div>
  );
}

function Controls({ link, report }: Props & { report: ExamReport }) {
  const { name: test, state, sittings } = report;
  const press = (action: "start_test" | "end_test" | "release_test" | "delete_test") => () =>
    link.ask({ action, test });
  const count = sittings.filter(({ stage }) => stage === "under way").length;
  const absent = sittings.filter(({ marks }) => marks === null).length;
  const isAnybodyIn = sittings.some(({ let_in, stage }) => let_in && stage !== "handed in");
  const everybody = sittings.map(({ id }) => id);
  return (
    <div class="row">
      {(state === "ready" || state === "ended") && (
        <Button class={state === "ready" ? "primary" : ""} onClick={press("start_test")}>
          {state === "ready" ? tr("Start the test") : tr("Open it again")}
        </Button>
      )}
      {(state === "open" || isAnybodyIn) && (
        <CarefulButton
          first={tr("End the test…")}
          second={tr("Yes, collect it. Still working: {count}", { count })}
          act={press("end_test")}
        />
      )}
      {state === "ended" && !report.untouched && (
        <CarefulButton
          first={tr("Release the marks…")}
          second={
            absent
              ? tr("Yes, show the answers. Yet to sit it: {count}", { count: absent })
              : tr("Yes, show everybody their answers")
          }
          act={press("release_test")}
        />
      )}
      {state === "open" && report.has_a_clock && (
        <Button
          onClick={() =>
            link.ask({ action: "add_time", test, students: everybody, minutes: MORE_MINUTES })
          }
        >
          {tr("{minutes} more minutes for all", { minutes: MORE_MINUTES })}
        </Button>
      )}
      <FileButton link={link} command={{ action: "test_papers", test }}>
        {tr("Papers to print")}
      </FileButton>
      <FileButton link={link} command={{ action: "test_keys", test }}>
        {tr("Keys to print")}
      </FileButton>
      {report.untouched && <Button onClick={press("delete_test")}>{tr("Delete the test")}</Button>}
    </div>
  );
}

function standing(row: SittingRow, questions: number): string {
  if (row.marks !== null && row.stage !== "under way") return `${row.marks}/${questions}`;
  if (row.stage === "before") return row.let_in ? tr("Let in, not started") : tr("Not started");
  const answered = tr("{answered} of {questions} answered", { answered: row.answered, questions });
  if (row.minutes_left === null) return answered;
  return `${answered} · ${tr("{minutes} min left", { minutes: row.minutes_left })}`;
}

function Sitting({
  link,
  report,
  row,
  go,
}: Props & { report: ExamReport; row: SittingRow; go: Go }) {
  const { name: test, state } = report;
  const { id: student, name, stage } = row;
  const addTime = (minutes: number) =>
    link.tell({ action: "add_time", test, students: [student], minutes });
  const letIn = () => link.ask({ action: "let_in", test, student });
  const hasMissedIt =
    stage === "before" && !row.let_in && (state === "ended" || state === "released");
  return (
    <tr>
      <th scope="row">
        <Button onClick={() => go({ what: "student", students: [student], lesson: test })}>
          {name}
        </Button>
      </th>
      <td>{standing(row, report.questions)}</td>
      <td>
        <div class="row">
          {hasMissedIt && <Button onClick={letIn}>{tr("Let them sit it now")}</Button>}
          {stage === "handed in" && state !== "released" && (
            <Button onClick={letIn}>{tr("Let them back in")}</Button>
          )}
          {report.has_a_clock && stage !== "handed in" && (
            <Button onClick={() => addTime(MORE_MINUTES)}>
              {tr("+{minutes} min", { minutes: MORE_MINUTES })}
            </Button>
          )}
          {row.extra_minutes > 0 && (
            <small>{tr("Extra minutes: {minutes}", { minutes: row.extra_minutes })}</small>
          )}
          {row.extra_minutes > 0 && stage === "before" && (
            <Button onClick={() => addTime(-row.extra_minutes)}>{tr("No extra time")}</Button>
          )}
        </div>
      </td>
    </tr>
  );
}

function Skills({ report }: { report: ExamReport }) {
  return (
    <section class="skills">
      <b>{tr("What the class missed, worst first")}</b>
      {report.skills.map(({ label, skill, missed, sat, mistake }) => (
        <div key={label}>
          <span>{tr("Question {label}: {step}", { label, step: skill })}</span>
          <Bar value={missed / sat} />
          <small>
            {tr("Missed by {missed} of {sat}.", { missed, sat })} {missed > 0 && mistake}
          </small>
        </div>
      ))}
    </section>
  );
}

export function Exams(props: Props & { go: Go; lookAt: (test: string) => void }) {
  const { link, view, go } = props;
  const report = view.test;
  const states = {
    ready: tr("It has not been started."),
    open: tr("It is on every student's screen."),
    ended: tr("It has ended. Students cannot see their marks yet."),
    released: tr("Students can see their marks and the working."),
  };
  return (
    <>
      <div class="pacing">
        <Button class={report ? "" : "primary"} onClick={() => go({ what: "test" })}>
          {tr("Set a test…")}
        </Button>
        {report ? (
          <Choice
            label={tr("Look at")}
            value={report.name}
            options={view.tests}
            set={props.lookAt}
          />
        ) : (
          <small>{tr("Each student gets their own numbers, with no hints.")}</small>
        )}
      </div>
      {report && (
        <>
          <p role="status">
            {report.about} <b>{states[report.state]}</b>
          </p>
          <Controls key={report.name} link={link} view={view} report={report} />
          <div class="test-report">
            <Scroller label={tr("Who has sat the test")}>
              <table>
                <tbody>
                  {report.sittings.map((row) => (
                    <Sitting key={row.id} {...{ link, view, report, row, go }} />
                  ))}
                </tbody>
              </table>
            </Scroller>
            {report.skills.length > 0 && <Skills report={report} />}
          </div>
        </>
      )}
    </>
  );
}
