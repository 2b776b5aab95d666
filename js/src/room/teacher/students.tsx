// The dashboard's list of students, and what the teacher can do about one.

import { Prose } from "../../lesson/prose";
import { NameBox } from "../../lesson/sign-in";
import type { Link } from "../../link";
import { Button, Choice, Scroller } from "../../parts";
import { listing, tr } from "../../words";
import type { DashboardView, StepWork, StudentRow } from "../types";
import { Attempts } from "./homework";
import { Comment, MarkButtons } from "./marking";
import { CarefulButton, FileButton, type Go, type Props, titleOf } from "./shared";
import { AllWork, Removed } from "./tidying";

function need({ here, hand_up, stuck, broken }: StudentRow): string {
  if (broken) return tr("Damaged work");
  if (hand_up) return tr("Asked for help");
  return here ? stuck : "";
}

function standing({ to_do, skipped }: StudentRow): string | null {
  if (skipped) return tr.plural("{n} question skipped", "{n} questions skipped", skipped);
  return to_do === "" ? `✓ ${tr("Done")}` : to_do;
}

export function Students({ link, view, go }: Props & { go: Go }) {
  const everybody = view.students.map(({ id }) => id);
  return (
    <>
      <Removed link={link} view={view} />
      <Everybody view={view} open={(id) => go({ what: "student", students: [id] })} />
      <div class="row">
        <Button class={everybody.length ? "" : "primary"} onClick={() => go({ what: "enrol" })}>
          {tr("Add a class list…")}
        </Button>
        {everybody.length > 0 && (
          <>
            <FileButton link={link} command={{ action: "cards" }}>
              {tr("Sign-in cards to print")}
            </FileButton>
            <Button onClick={() => go({ what: "choose", students: everybody })}>
              {tr("Remove several…")}
            </Button>
          </>
        )}
      </div>
    </>
  );
}

function Everybody(props: { view: DashboardView; open: (id: number) => void }) {
  const { view, open } = props;
  const needy = view.students.filter((student) => need(student));
  if (view.students.length === 0)
    return <p>{tr("Nobody has joined yet. Names appear here as they do.")}</p>;
  return (
    <>
      <p role="status">
        {needy.length ? (
          <b>{tr("May need you: {value}", { value: listing(needy.map(({ name }) => name)) })}</b>
        ) : (
          tr("Nobody seems stuck.")
        )}
      </p>
      <div class="class-list">
        {view.students.map((student) => (
          <Button
            key={student.id}
            class={`${student.here ? "" : "absent"} ${need(student) ? "needy" : ""}`}
            onClick={() => open(student.id)}
          >
            <b>{student.name}</b>
            <span>
              {view.out_of > 0 && student.marks !== null && `${student.marks}/${view.out_of}`}
            </span>
            <small>
              {student.here ? student.where : tr("Away · {where}", { where: student.where })}
            </small>
            {need(student) ? (
              <small class="need">{need(student)}</small>
            ) : (
              <small>{standing(student)}</small>
            )}
          </Button>
        ))}
      </div>
    </>
  );
}

function Work(props: Props & { student: number; lesson: string; work: StepWork }) {
  const { link, student, lesson, work } = props;
  const about = { link, student, lesson, step: work.step };
  return (
    <section class="lesson">
      <b>{work.title}</b>
      <small>{work.asked}</small>
      {work.out_of > 0 && (
        <div class="row">
          <span>{work.changed ? tr("Mark, changed by you:") : tr("Mark:")}</span>
          <MarkButtons
            {...about}
            label={work.title}
            mark={work.mark}
            outOf={work.out_of}
            own={work.changed || work.out_of > 1}
          />
          <Comment {...about} label={tr("Comment…")} saved={work.comment} />
        </div>
      )}
      {work.did.map((part, i) =>
        typeof part === "string" ? <p key={i}>{part}</p> : <Prose key={i} nodes={[part]} />,
      )}
      {work.has_rolls && lesson === props.view.lesson && (
        <CarefulButton
          first={tr("Have them roll again…")}
          second={tr("Yes, delete these rolls")}
          act={() => link.ask({ action: "clear_rolls", student, step: work.step })}
        />
      )}
    </section>
  );
}

function SignInCode({ link, id, code }: { link: Link; id: number; code: string }) {
  return (
    <div class="row">
      <span>
        {tr("Sign-in code:")} <b class="code">{code}</b>
      </span>
      <CarefulButton
        first={tr("New code…")}
        second={tr("Yes, and sign out their devices")}
        act={() => link.ask({ action: "new_code", student: id })}
      />
    </div>
  );
}

export function AboutStudent(props: Props & { student: StudentRow; close: () => void; go: Go }) {
  const { link, view, close, go } = props;
  const { id: student, name, hand_up } = props.student;
  const details = view.opened?.id === student ? view.opened : null;
  const alike = view.students.filter(({ id }) => details?.alike.includes(id));
  const rest = view.students.filter((other) => other.id !== student && !alike.includes(other));
  return (
    <div class="form">
      {hand_up && (
        <Button class="primary" onClick={() => link.ask({ action: "lower_hand", student }, close)}>
          {tr("I have helped")}
        </Button>
      )}
      {details && <Attempts link={link} student={student} attempts={details.attempts} />}
      {details?.lesson && <b>{titleOf(view, details.lesson)}</b>}
      {details && details.work.length > 0 && (
        <Scroller label={tr("The work of {name}", { name })} class="work">
          {details.work.map((work) => (
            <Work key={work.step} {...{ link, view, student, work }} lesson={details.lesson} />
          ))}
        </Scroller>
      )}
      {details && details.comment !== null && (
        <Comment
          {...{ link, student }}
          lesson={details.lesson}
          step={null}
          label={tr("Send {name} a comment…", { name })}
          saved={details.comment}
        />
      )}
      {details && <AllWork lines={details.all_work} />}
      {details && <SignInCode link={link} id={student} code={details.code} />}
      <b>{tr("Change the name. The work and the questions stay the same.")}</b>
      <NameBox
        label={tr("New name")}
        button={tr("Rename")}
        first={name}
        send={(typed) => link.ask({ action: "rename", student, name: typed }, close)}
      />
      {view.students.length > 1 && (
        <Choice
          label={tr("Merge with")}
          value=""
          options={[
            ["", tr("The same child, under another name…")],
            ...[...alike, ...rest].map(({ id, name }): [string, string] => [`${id}`, name]),
          ]}
          set={(other) => go({ what: "merge", students: [student, Number(other)] })}
        />
      )}
      <div class="row">
        {details?.lesson && (
          <FileButton link={link} command={{ action: "key", student, lesson: details.lesson }}>
            {tr("Answer key")}
          </FileButton>
        )}
        <FileButton link={link} command={{ action: "card", student }}>
          {tr("Sign-in card to print")}
        </FileButton>
        <Button onClick={() => go({ what: "remove", students: [student] })}>
          {tr("Remove from the room…")}
        </Button>
      </div>
    </div>
  );
}
