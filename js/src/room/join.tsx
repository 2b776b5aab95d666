// Getting in: the code, if the link did not bring it, and then a name or a sign-in code.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { ShortText } from "../lesson/inputs";
import { Bunting } from "../lesson/sign-in";
import { Button, Problem } from "../parts";
import type { Reply } from "../types";
import { listing, tr } from "../words";
import type { Connection } from "./connection";
import type { JoinView } from "./types";

function Ask(props: {
  question: string;
  label: string;
  button: string;
  send: (text: string) => void;
  [attribute: string]: unknown;
}) {
  const { question, label, button, send, ...rest } = props;
  const [text, setText] = useState("");
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current?.querySelector("input")?.focus(), []);
  return (
    <>
      <b>{question}</b>
      <div ref={box} class="answer">
        <ShortText label={label} text={text} set={setText} enter={() => send(text)} {...rest} />
        <Button class="primary" onClick={() => send(text)}>
          {button}
        </Button>
      </div>
    </>
  );
}

function Way({ connection, view }: { connection: Connection; view: JoinView }) {
  const { link, identity } = connection;
  // A name that was typed is asked about until the child goes back from it.
  const [asking, ask] = useState<"name" | "whether" | "code">("name");
  // A code may turn out to be another class's.
  const follow = (reply: Reply) => reply.link && location.assign(reply.link);
  const join = (name: string) =>
    link.ask({ action: "join", name }, (reply) => (reply.link ? follow(reply) : ask("whether")));
  // A sign-in code works here too, and must not be left for the next child.
  const isTheRooms = (code: string) => view.needs === "token" || /^\D*$/.test(code);
  const tryCode = (code: string) =>
    link.ask({ action: "code", code }, (reply) =>
      reply.link ? follow(reply) : isTheRooms(code) && identity.keepCode(code),
    );
  if (view.needs === "link") {
    return (
      <p>
        {tr(
          "This page is for the teacher. Open it from the notebook, or run “beanwidgets class” again.",
        )}
      </p>
    );
  }
  if (view.needs === "token") {
    return (
      <Ask
        key="token"
        question={tr("Type the token.")}
        label={tr("Token")}
        button={tr("Go on")}
        send={tryCode}
      />
    );
  }
  if (view.needs === "code") {
    return (
      <Ask
        key="code"
        question={tr("Type the code on your teacher's screen.")}
        label={tr("Code")}
        button={tr("Go on")}
        autocapitalize="characters"
        send={tryCode}
      />
    );
  }
  const codeBox = (question: string) => (
    <Ask
      key="sign-in"
      question={question}
      label={tr("Your sign-in code")}
      button={tr("Sign in")}
      autocapitalize="characters"
      send={(code) => link.ask({ action: "sign_in", code }, follow)}
    />
  );
  const back = <Button onClick={() => ask("name")}>{tr("Back")}</Button>;
  const lost = <small>{tr("Lost it? Your teacher can look it up.")}</small>;
  if (view.needs === "card") {
    return (
      <>
        {codeBox(tr("Type the code on your card."))}
        {lost}
      </>
    );
  }
  if (asking === "code") {
    return (
      <>
        {codeBox(tr("Type your own sign-in code."))}
        {lost}
        {back}
      </>
    );
  }
  if (asking === "whether" && view.typed_name) {
    return (
      <>
        {codeBox(
          tr("Are you {value}? Then type your sign-in code.", {
            value: listing(view.alike, "disjunction"),
          }),
        )}
        {lost}
        <div class="row">
          <Button onClick={() => link.ask({ action: "join_afresh", name: view.typed_name })}>
            {tr("No, I am new here")}
          </Button>
          {back}
        </div>
      </>
    );
  }
  return (
    <>
      <Ask
        key="name"
        question={tr("What is your name?")}
        label={tr("Your name")}
        placeholder={tr("First and last name")}
        button={tr("Join")}
        autocapitalize="words"
        maxLength={40}
        send={join}
      />
      <Button onClick={() => ask("code")}>{tr("I have been here before")}</Button>
    </>
  );
}

export function JoinScreen({ connection, view }: { connection: Connection; view: JoinView }) {
  return (
    <div class="screen entrance">
      <div class="door">
        <Bunting />
        {view.class_name && view.title && <b class="class-name">{view.class_name}</b>}
        <h1>{view.title || view.class_name || "beanwidgets"}</h1>
        <Problem text={view.note} />
        <Way connection={connection} view={view} />
      </div>
    </div>
  );
}
