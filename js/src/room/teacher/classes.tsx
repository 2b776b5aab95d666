// The teacher's classes: which one is open, and making, renaming and deleting them.
import { NameBox } from "../../lesson/sign-in";
import type { Command, Link } from "../../link";
import { Button, Choice } from "../../parts";
import { tr } from "../../words";
import type { ClassRow } from "../types";
import { CarefulButton, type Go, type Props } from "./shared";

/** On a page, the reply leads to the other class's. In a notebook, the view has changed already. */
function goToClass(link: Link, command: Command): void {
  link.ask(command, (reply) => reply.link && location.assign(reply.link));
}

function nameOf({ name, deleted }: ClassRow): string {
  const shown = name || tr("Class with no name");
  return deleted ? tr("{name} (deleted)", { name: shown }) : shown;
}

export function ClassBar({ link, view, go }: Props & { go: Go }) {
  return (
    <div class="class-bar">
      <h1>{view.class_name || tr("The teacher's dashboard")}</h1>
      {view.classes.length > 1 && (
        <Choice
          label={tr("Class")}
          value={view.folder}
          options={view.classes.map((row): [string, string] => [row.folder, nameOf(row)])}
          set={(folder) => goToClass(link, { action: "open_class", folder })}
        />
      )}
      <Button onClick={() => go({ what: "classes" })}>
        {view.class_name ? tr("Classes…") : tr("Name this class, or add another…")}
      </Button>
    </div>
  );
}

function ClassName(props: {
  label: string;
  button: string;
  first: string;
  send: (name: string) => void;
}) {
  return (
    <>
      <b>{props.label}</b>
      <NameBox {...props} box={{ maxLength: 40 }} />
    </>
  );
}

export function Classes({ link, view, close }: Props & { close: () => void }) {
  const students = view.students.length;
  return (
    <div class="form">
      <ClassName
        label={tr("This class's name")}
        button={tr("Save the name")}
        first={view.class_name}
        send={(name) => link.ask({ action: "rename_class", name }, close)}
      />
      <ClassName
        label={tr("Another class's name")}
        button={tr("Make the class")}
        first=""
        send={(name) => goToClass(link, { action: "new_class", name })}
      />
      <small>{tr("Each class has its own address, students, lesson and marks.")}</small>
      <CarefulButton
        first={tr("Delete this class…")}
        second={tr.plural(
          "Yes, delete it, with the work of {n} student",
          "Yes, delete it, with the work of {n} students",
          students,
        )}
        act={() => link.ask({ action: "delete_class" }, close)}
      />
    </div>
  );
}

export function Deleted({ link }: { link: Link }) {
  return (
    <div class="sheet">
      <p>{tr("This class has been deleted. You can undo that until the end of today.")}</p>
      <div class="row">
        <Button class="primary" onClick={() => link.ask({ action: "restore_class" })}>
          {tr("Undo: bring back the class")}
        </Button>
        <CarefulButton
          first={tr("Delete now…")}
          second={tr("Yes, delete their work for good")}
          act={() => goToClass(link, { action: "delete_class_now" })}
        />
      </div>
    </div>
  );
}
