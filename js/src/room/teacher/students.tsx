// The dashboard's list of students, and what the teacher can do about one.

import { NameBox } from "../../lesson/sign-in";
import type { Link } from "../../link";
import { Button, Choice, Scroller } from "../../parts";
import { listing, tr } from "../../words";
import type { DashboardView, StepWork, StudentRow } from "../types";
import { CarefulButton, FileButton, type Opened, type Props } from "./shared";
import { AllWork } from "./tidying";

function need({ here, hand_up, stuck, broken }: StudentRow): string {
  if (broken) return tr("Damaged work");
  if (!here) return "";
  return hand_up ? tr("Asked for help") : stuck;
}

export function Students(props: { view: DashboardView; open: (id: number) => void }) {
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
            <span>{view.out_of > 0 && `${student.marks}/${view.out_of}`}</span>
            <small>
              {student.here ? student.where : tr("Away · {where}", { where: student.where })}
            </small>
            {need(student) ? (
              <small class="need">{need(student)}</small>
            ) : (
              <small>{student.to_do === "" ? `✓ ${tr("Done")}` : student.to_do}</small>
            )}
          </Button>
        ))}
      </div>
    </>
  );
}

function Work({ work, clear }: { work: StepWork; clear: () => void }) {
  return (
    <section>
      <b>{work.title}</b>
      <small>{work.asked}</small>
      {work.did.map((words, i) => (
        <p key={i}>{words}</p>
      ))}
      {work.has_rolls && (
        <CarefulButton
          first={tr("Have them roll again…")}
          second={tr("Yes, delete these rolls")}
          act={clear}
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

export function AboutStudent(
  props: Props & { student: StudentRow; close: () => void; go: (to: Opened) => void },
) {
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
      {details && <SignInCode link={link} id={student} code={details.code} />}
      {details && details.work.length > 0 && (
        <Scroller label={tr("The work of {name}", { name })} class="work">
          {details.work.map((work) => (
            <Work
              key={work.step}
              work={work}
              clear={() => link.ask({ action: "clear_rolls", student, step: work.step })}
            />
          ))}
        </Scroller>
      )}
      {details && <AllWork lines={details.all_work} />}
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
        {view.lesson && (
          <FileButton link={link} command={{ action: "key", student }}>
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
