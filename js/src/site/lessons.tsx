// The list of a site's lessons, and opening work that was done somewhere else.
import { useRef, useState } from "preact/hooks";
import { asBase64 } from "../host";
import { LanguageSwitch } from "../language";
import { Art, Button, Problem } from "../parts";
import { tr } from "../words";
import type { Connection } from "./connection";

/** As MAX_FILE_BYTES in results/submissions.py. */
const MAX_BYTES = 2_000_000;
const PICTURES = ["orange", "green", "red", "yellow", "purple", "wild"];

export function OpenMyWork({ connection }: { connection: Connection }) {
  const chooser = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const open = async (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (!file) return;
    const data = file.size > MAX_BYTES ? null : await asBase64(file).catch(() => null);
    const notWork = tr("{file} is not work from a lesson. Choose the one that Download gave you.", {
      file: file.name,
    });
    setProblem(data === null ? notWork : "");
    input.value = "";
    if (data === null) return;
    const command = { action: "open_work", file: file.name, data } as const;
    connection.link.ask(command, () => connection.takePythonsLink());
  };
  return (
    <>
      <Button onClick={() => chooser.current?.click()}>{tr("Open my work")}</Button>
      <input ref={chooser} type="file" hidden onChange={(event) => open(event.currentTarget)} />
      <Problem text={problem} />
    </>
  );
}

export function BroughtFromElsewhere({ connection }: { connection: Connection }) {
  return (
    <div class="row brought">
      <span>{tr("Have you a file from class, or from another device?")}</span>
      <OpenMyWork connection={connection} />
    </div>
  );
}

export function Lessons({ connection }: { connection: Connection }) {
  return (
    <div class="screen title-screen">
      <div class="toolbar tools">
        <h1 class="title">{tr("Pick a lesson")}</h1>
        <LanguageSwitch link={connection.link} />
      </div>
      <BroughtFromElsewhere connection={connection} />
      <ul class="lesson-list">
        {connection.title.lessons.map(({ key, title, goal, ages, minutes }, place) => (
          <li key={key}>
            <a href={`#${new URLSearchParams({ lesson: key })}`}>
              <Art name={PICTURES[place % PICTURES.length] ?? ""} />
              <b>{title}</b>
              <span>{goal}</span>
              <small>
                {[
                  ages && tr("Ages {ages}", { ages }),
                  minutes && tr("{minutes} minutes", { minutes }),
                ]
                  .filter(Boolean)
                  .join(" · ")}
              </small>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
