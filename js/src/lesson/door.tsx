// Asking who is there.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Link } from "../link";
import { Art, Button, focused } from "../parts";
import { ShortText } from "./inputs";
import type { LessonView } from "./types";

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
  send: (name: string) => void;
}) {
  const [name, setName] = useState(props.first ?? "");
  return (
    <div class="answer">
      <ShortText
        label={props.label ?? "Your name"}
        placeholder="First and last name"
        autocapitalize="words"
        maxLength={60}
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

export function Door({ link, view }: { link: Link; view: LessonView }) {
  const enter = (name: string) => link.ask({ action: "sign_in", name });
  const door = useRef<HTMLDivElement>(null);
  // A name typed before the box was clicked would be taken for the notebook's shortcuts.
  useEffect(() => {
    const busyElsewhere = document.activeElement?.closest(IN_USE) && !focused(door.current);
    if (!busyElsewhere) door.current?.querySelector("input")?.focus();
  }, []);
  return (
    <div ref={door} class="door">
      <Bunting />
      <h2>{view.title}</h2>
      <p>{view.goal}</p>
      <b>What is your name?</b>
      <NameBox button="Start" send={enter} />
      <small>Your name gives you your own questions. Use the same name to carry on later.</small>
      {view.returning.length > 0 && (
        <div class="row">
          {view.returning.map((name) => (
            <Button key={name} onClick={() => enter(name)}>
              Carry on as {name}
            </Button>
          ))}
        </div>
      )}
    </div>
  );
}
