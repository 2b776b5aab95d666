// Homework: a site or a SCORM zip to set it with, and the files that come back.
import { useState } from "preact/hooks";
import { asBase64 } from "../../host";
import type { Link } from "../../link";
import { Button, Choice, Folded, Problem } from "../../parts";
import { tr } from "../../words";
import type { Attempt, HandInRow } from "../types";
import { CarefulButton, FileButton, type Go, type Props } from "./shared";

/** With more, a command would be too long for the room. */
const MAX_BYTES = 1_000_000;
/** As NEWCOMER in room/hand_ins.py. */
const NEWCOMER = "0";

export interface Uploads {
  add(files: File[]): Promise<void>;
  /** Of the files that did not reach the room. */
  problem: string;
}

const isALesson = (file: File) => Number(/\.md$/i.test(file.name));

/** Resolves once no command is awaiting its answer. */
function whenFree(link: Link): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      if (link.busy && link.health !== "gone") return;
      stop();
      resolve();
    };
    const stop = link.subscribe(check);
    check();
  });
}

export function useUploads(link: Link): Uploads {
  const [missed, setMissed] = useState<string[]>([]);
  const add = async (files: File[]) => {
    setMissed([]);
    // A teacher's own lesson goes first, since its homework cannot be marked without it.
    for (const file of [...files].sort((a, b) => isALesson(b) - isALesson(a))) {
      const data = file.size > MAX_BYTES ? null : await asBase64(file).catch(() => null);
      let arrived = false;
      while (link.busy && link.health !== "gone") await whenFree(link);
      if (data !== null)
        link.ask({ action: "hand_ins", file: file.name, data }, () => (arrived = true));
      await whenFree(link);
      if (!arrived) setMissed((names) => [...names, file.name]);
    }
  };
  const words = tr(
    "These were not taken: {files}. Each must be a file of under 1 MB, so open a folder or a big zip, and add what is in it.",
    { files: missed.join(", ") },
  );
  return { add, problem: missed.length ? words : "" };
}

function Setting({ link, view }: Props) {
  const [lesson, setLesson] = useState(view.lesson);
  return (
    <>
      <b>{tr("Set homework that needs no room")}</b>
      <Choice
        label={tr("Lesson")}
        value={lesson}
        options={[["", tr("All of our lessons")], ...view.lessons]}
        set={setLesson}
      />
      <div class="row">
        <FileButton link={link} command={{ action: "site", lesson }}>
          {tr("Download a web site")}
        </FileButton>
        <small>{tr("Unzip it, and put the folder on any web host.")}</small>
      </div>
      <div class="row">
        <FileButton link={link} command={{ action: "scorm", lesson }}>
          {tr("Download a SCORM zip")}
        </FileButton>
        <small>{tr("For Moodle or Canvas. Do not unzip it.")}</small>
      </div>
      <small>
        {tr(
          "It holds its own answers, so it is for homework and practice. Tests belong in a room.",
        )}
      </small>
    </>
  );
}

function Outcome({ link, view, row, go }: Props & { row: HandInRow; go: Go }) {
  const student = view.students.find(({ id }) => id === row.student);
  if (!student) return null;
  const { id, name } = student;
  return (
    <>
      {row.state === "joined" ? (
        <span>✓ {tr("Added to the work of {name}.", { name })}</span>
      ) : (
        <>
          <span>
            {tr("Kept beside an earlier attempt by {name}, which still counts.", { name })}
          </span>
          <Button onClick={() => go({ what: "student", students: [id] })}>
            {tr("Choose which counts…")}
          </Button>
        </>
      )}
      <Button onClick={() => link.ask({ action: "undo_hand_in", row: row.id })}>
        {tr("Undo")}
      </Button>
    </>
  );
}

function HandIns({ link, view, go }: Props & { go: Go }) {
  const [picked, pick] = useState<Record<number, string>>({});
  const whose = ({ id, student }: HandInRow) => picked[id] ?? `${student ?? ""}`;
  const waiting = view.hand_ins.filter(({ state }) => state === "waiting");
  const matches = waiting
    .filter(whose)
    .map((row): [number, number] => [row.id, Number(whose(row))]);
  const students = view.students.map(({ id, name }): [string, string] => [`${id}`, name]);
  const unknown = waiting.filter((row) => !whose(row));
  const asNewcomers = () =>
    pick({ ...picked, ...Object.fromEntries(unknown.map(({ id }) => [id, NEWCOMER])) });
  return (
    <>
      {waiting.length > 0 && (
        <small>
          {tr("A name alone proves nothing, so check each one. Their next files need no checking.")}
        </small>
      )}
      <div class="row">
        {waiting.length > 0 && (
          <Button
            class="primary"
            off={matches.length === 0}
            onClick={() => link.ask({ action: "match_hand_ins", matches })}
          >
            {tr("Add to their work: {count}", { count: matches.length })}
          </Button>
        )}
        {unknown.length > 1 && (
          <Button onClick={asNewcomers}>{tr("The rest are new students")}</Button>
        )}
        <Button onClick={() => link.ask({ action: "clear_hand_ins" })}>
          {tr("Clear this list")}
        </Button>
      </div>
      <ul class="hand-ins">
        {view.hand_ins.map((row) => (
          <li key={row.id}>
            <b>{row.name || row.file}</b>
            <small>{row.about}</small>
            {row.note && <Folded text={row.note} />}
            {row.state === "waiting" && (
              <Choice
                label={tr("Whose is “{file}”?", { file: row.file })}
                value={whose(row)}
                options={[["", tr("Choose…")], ...students, [NEWCOMER, tr("A new student")]]}
                set={(student) => pick({ ...picked, [row.id]: student })}
              />
            )}
            {["joined", "beside"].includes(row.state) && <Outcome {...{ link, view, row, go }} />}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Homework({ link, view, go, uploads }: Props & { go: Go; uploads: Uploads }) {
  const choose = (input: HTMLInputElement) => {
    void uploads.add([...(input.files ?? [])]);
    input.value = "";
  };
  return (
    <div class="form files">
      <label class="upload">
        <b>{tr("Take in homework")}</b>
        <input type="file" multiple onChange={(event) => choose(event.currentTarget)} />
      </label>
      <small>
        {tr("Choose the students' files, or a platform's zip of them, or drop them on this page.")}
      </small>
      <Problem text={uploads.problem} />
      {view.hand_ins.length > 0 && <HandIns link={link} view={view} go={go} />}
      {view.done_twice > 0 && (
        <div class="row">
          <span>
            {tr("Lessons that somebody has done twice: {count}", { count: view.done_twice })}
          </span>
          <Button onClick={() => link.ask({ action: "count_best" })}>
            {tr("Count everybody's best")}
          </Button>
        </div>
      )}
      <Setting link={link} view={view} />
    </div>
  );
}

export function Attempts(props: { link: Link; student: number; attempts: Attempt[] }) {
  const { link, student, attempts } = props;
  if (attempts.length === 0) return null;
  return (
    <>
      <b>{tr("Done more than once, with different numbers")}</b>
      <ul class="hand-ins">
        {attempts.map(({ lesson, seed, about, counts }) => (
          <li key={`${lesson} ${seed}`}>
            <span>{about}</span>
            {counts ? (
              <b>✓ {tr("This one counts")}</b>
            ) : (
              <>
                <Button
                  onClick={() => link.ask({ action: "count_attempt", student, lesson, seed })}
                >
                  {tr("Count this one")}
                </Button>
                <CarefulButton
                  first={tr("Delete it…")}
                  second={tr("Yes, delete this attempt")}
                  act={() => link.ask({ action: "delete_attempt", student, lesson, seed })}
                />
              </>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
