// Asking who is there.

import { useEffect, useRef, useState } from "preact/hooks";
import type { Link } from "../link";
import { Art, Button, focused } from "../parts";
import { tr } from "../words";
import { ShortText } from "./inputs";
import type { WhoView } from "./types";

interface LessonProps {
  link: Link;
  view: WhoView;
}

const BUNTING = ["orange", "green", "red", "yellow", "purple", "wild"];
/** Somebody whose focus is in one of these is busy there, and must not be pulled away. */
const IN_USE = "input, textarea, [contenteditable=true], .beanwidgets, .jupyter-widgets";

export function Bunting() {
  return (
    <div class="bunting">
      {BUNTING.map((name) => (
        <Art key={name} name={name} />
      ))}
    </div>
  );
}

export function NameBox(props: {
  label?: string;
  button: string;
  first?: string;
  /** The box's limit and hints, if the name is not a person's. */
  box?: { maxLength: number };
  send: (name: string) => void;
}) {
  const [name, setName] = useState(props.first ?? "");
  const forAPerson = {
    placeholder: tr("First and last name"),
    autocapitalize: "words",
    maxLength: 60,
  } as const;
  return (
    <div class="answer">
      <ShortText
        label={props.label ?? tr("Your name")}
        {...(props.box ?? forAPerson)}
        text={name}
        set={setName}
        enter={() => props.send(name)}
      />
      <Button class="primary" onClick={() => props.send(name)}>
        {props.button}
      </Button>
    </div>
  );
}

function Returning({ link, view, words }: LessonProps & { words: string }) {
  const isShared = (name: string) =>
    view.returning.filter((each) => each.name.toLowerCase() === name.toLowerCase()).length > 1;
  return (
    <div class="row returning">
      {view.returning.map(({ id, name, about }) => (
        <Button key={id} onClick={() => link.ask({ action: "resume", student: id })}>
          {words} {name}
          {(view.typed_name || isShared(name)) && <small>{about}</small>}
        </Button>
      ))}
    </div>
  );
}

function IsThisYou({ link, view }: LessonProps) {
  return (
    <>
      <b tabIndex={-1}>{tr("Have you worked here before?")}</b>
      <Returning link={link} view={view} words={tr("Yes, I am")} />
      <div class="row">
        <Button onClick={() => link.ask({ action: "start_afresh", name: view.typed_name })}>
          {tr("No, start afresh as {typed_name}", { typed_name: view.typed_name })}
        </Button>
        <Button onClick={() => link.ask({ action: "sign_out" })}>{tr("Type my name again")}</Button>
      </div>
      <small>
        {tr("If you share a name, type yours again with your last name. It is easier to find.")}
      </small>
    </>
  );
}

export function SignIn({ link, view }: LessonProps) {
  const door = useRef<HTMLDivElement>(null);
  // A name typed before the box was clicked would be taken for the notebook's shortcuts.
  useEffect(() => {
    const busyElsewhere = document.activeElement?.closest(IN_USE) && !focused(door.current);
    // Never a button: Enter, pressed twice, must not answer that this is somebody else.
    if (!busyElsewhere) door.current?.querySelector<HTMLElement>("input, b[tabindex]")?.focus();
  }, [view.typed_name]);
  return (
    <div ref={door} class="door">
      <Bunting />
      <h2>{view.title}</h2>
      {view.typed_name ? (
        <IsThisYou link={link} view={view} />
      ) : (
        <>
          <p>{view.goal}</p>
          <b>{tr("What is your name?")}</b>
          <NameBox button={tr("Start")} send={(name) => link.ask({ action: "sign_in", name })} />
          <small>{tr("Your name gives you your own questions.")}</small>
          <Returning link={link} view={view} words={tr("Carry on as")} />
        </>
      )}
    </div>
  );
}

/** The box that is in plain sight is the next student's. Mending a name takes another press. */
export function WhoIsHere({ link, view, close }: LessonProps & { close: () => void }) {
  const [mending, setMending] = useState(false);
  if (mending) {
    return (
      <div class="form">
        <b>{tr("Mend the spelling. This work stays yours, with the same questions.")}</b>
        <NameBox
          key="mend"
          button={tr("Change my name")}
          first={view.student ?? ""}
          send={(name) => link.ask({ action: "rename", name }, close)}
        />
      </div>
    );
  }
  return (
    <div class="form">
      <b>{tr("Not {student}? Type your own name.", { student: view.student })}</b>
      <NameBox
        button={tr("Next student")}
        send={(name) => link.ask({ action: "sign_in", name }, close)}
      />
      <small>{tr("The work of {student} is kept for them.", { student: view.student })}</small>
      <Button onClick={() => setMending(true)}>
        {tr("I am {student}, but it is spelt wrong", { student: view.student })}
      </Button>
    </div>
  );
}
