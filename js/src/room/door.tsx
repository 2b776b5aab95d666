// Getting in: the code, if the link did not bring it, and then a name.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Bunting } from "../lesson/door";
import { ShortText } from "../lesson/inputs";
import { Button, Problem } from "../parts";
import type { DoorView } from "./types";
import type { Visit } from "./visit";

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

function Way({ visit, view }: { visit: Visit; view: DoorView }) {
  const { link, identity } = visit;
  const tryCode = (code: string) =>
    link.ask({ action: "code", code }, () => identity.keepCode(code));
  if (view.needs === "link") {
    return <p>This page is for the teacher. Open it from the notebook, or from the dashboard.</p>;
  }
  if (view.needs === "token") {
    return (
      <Ask key="token" question="Type the token." label="Token" button="Go on" send={tryCode} />
    );
  }
  if (view.needs === "code") {
    return (
      <Ask
        key="code"
        question="Type the code on your teacher's screen."
        label="Code"
        button="Go on"
        autocapitalize="characters"
        send={tryCode}
      />
    );
  }
  if (view.knock) {
    return (
      <>
        <b>Ask your teacher to let you back in. Your number is:</b>
        <b class="code">{view.knock}</b>
        <Button onClick={() => link.ask({ action: "stop_knocking" })}>Cancel</Button>
      </>
    );
  }
  return (
    <>
      <Ask
        key="name"
        question="What is your name?"
        label="Your name"
        button="Join"
        autocapitalize="words"
        maxLength={40}
        send={(name) => link.ask({ action: "join", name })}
      />
      <div role="alert" class="taken-name">
        {view.taken && (
          <>
            <p>
              Somebody here is already called <b>{view.taken}</b>. Add the initial of your last
              name, and try again.
            </p>
            <Button onClick={() => link.ask({ action: "knock", name: view.taken })}>
              That is me: let me back in
            </Button>
          </>
        )}
      </div>
    </>
  );
}

export function Door({ visit, view }: { visit: Visit; view: DoorView }) {
  return (
    <div class="screen entrance">
      <div class="door">
        <Bunting />
        <h1>{view.title || "beanwidgets"}</h1>
        <Problem text={view.note} />
        <Way visit={visit} view={view} />
      </div>
    </div>
  );
}
