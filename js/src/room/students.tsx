// The dashboard's list of students, and what the teacher can do about one.
import { useState } from "preact/hooks";
import { NameBox } from "../lesson/door";
import type { Link } from "../link";
import { Button, Scroller } from "../parts";
import type { Props } from "./dashboard";
import type { DashboardView, StepWork, StudentRow } from "./types";

const need = ({ hand_up, stuck }: StudentRow) => (hand_up ? "Asked for help" : stuck);

export function Students({ view, open }: { view: DashboardView; open: (id: number) => void }) {
  const needy = view.students.filter((student) => student.here && need(student));
  if (view.students.length === 0)
    return <p>Nobody has joined yet. Names appear here as they do.</p>;
  return (
    <>
      <p role="status">
        {needy.length ? (
          <b>May need you: {needy.map(({ name }) => name).join(", ")}</b>
        ) : (
          "Nobody seems stuck."
        )}
      </p>
      <div class="class-list">
        {view.students.map((student) => (
          <Button
            key={student.id}
            class={`${student.here ? "" : "absent"} ${student.here && need(student) ? "needy" : ""}`}
            onClick={() => open(student.id)}
          >
            <b class="label">{student.name}</b>
            <span>{view.out_of > 0 && `${student.marks}/${view.out_of}`}</span>
            <small class="label">{student.here ? student.where : `Away · ${student.where}`}</small>
            {student.here && need(student) ? (
              <small class="need">{need(student)}</small>
            ) : (
              <small class="label">{student.to_do === "" ? "✓ Done" : student.to_do}</small>
            )}
          </Button>
        ))}
      </div>
    </>
  );
}

function Work({ work, clear }: { work: StepWork; clear: () => void }) {
  const [sure, setSure] = useState(false);
  return (
    <section>
      <b>{work.title}</b>
      <small>{work.asked}</small>
      {work.did.map((words, i) => (
        <p key={i}>{words}</p>
      ))}
      {work.has_rolls && (
        <Button onClick={() => (sure ? clear() : setSure(true))}>
          {sure ? "Yes, delete these rolls" : "Have them roll again…"}
        </Button>
      )}
    </section>
  );
}

export function AboutStudent(props: {
  link: Link;
  student: StudentRow;
  work: StepWork[];
  close: () => void;
}) {
  const { link, close } = props;
  const { id: student, name, hand_up } = props.student;
  const [sure, setSure] = useState(false);
  return (
    <div class="form">
      {hand_up && (
        <Button class="primary" onClick={() => link.ask({ action: "lower_hand", student }, close)}>
          I have helped
        </Button>
      )}
      {props.work.length > 0 && (
        <Scroller label={`The work of ${name}`} class="work">
          {props.work.map((work) => (
            <Work
              key={work.step}
              work={work}
              clear={() => link.ask({ action: "clear_rolls", student, step: work.step })}
            />
          ))}
        </Scroller>
      )}
      <b>Change the name. The work and the questions stay the same.</b>
      <NameBox
        label="New name"
        button="Rename"
        first={name}
        send={(typed) => link.ask({ action: "rename", student, name: typed }, close)}
      />
      <b>On another device?</b>
      <p>
        {name} joins there with this name, and presses “That is me”. You are then asked to let them
        in.
      </p>
      {!sure && <Button onClick={() => setSure(true)}>Remove from the room…</Button>}
      {sure && (
        <div class="problem">
          <p>This deletes all of their work, for good. Lock the room to stop them joining again.</p>
          <Button onClick={() => link.ask({ action: "remove", student }, close)}>
            Remove {name}
          </Button>
        </div>
      )}
    </div>
  );
}

export function Knocks({ link, view }: Props) {
  const answer = (action: "let_in" | "turn_away", numbers: string[]) =>
    link.ask({ action, numbers });
  const unopposed = view.knocks.filter(({ here }) => !here).map(({ number }) => number);
  return (
    <div class="absences" role="status">
      {view.knocks.map(({ number, name, here }) => (
        <p key={number}>
          <span>
            A device showing <b>{number}</b> asks to carry on as <b>{name}</b>
            {here ? ", who is connected on another one now." : "."}
          </span>
          <Button class={here ? "" : "primary"} onClick={() => answer("let_in", [number])}>
            Let in
          </Button>
          <Button onClick={() => answer("turn_away", [number])}>Refuse</Button>
        </p>
      ))}
      {unopposed.length > 1 && (
        <Button onClick={() => answer("let_in", unopposed)}>Let in all {unopposed.length}</Button>
      )}
    </div>
  );
}
