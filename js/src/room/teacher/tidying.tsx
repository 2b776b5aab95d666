// Putting the class list right: merging two students, removing some, and undoing that.

import { useState } from "preact/hooks";
import { Button } from "../../parts";
import { tr } from "../../words";
import type { DashboardView } from "../types";
import { CarefulButton, type Props, StudentTicks } from "./shared";

export function AllWork({ lines }: { lines: string[] | undefined }) {
  if (!lines) return <small>{tr("Looking for their work…")}</small>;
  return <small>{lines.length ? lines.join(" ") : tr("No work in any lesson.")}</small>;
}

const workOf = (view: DashboardView, id: number) => view.chosen.find(([own]) => own === id)?.[1];
const rowsOf = (view: DashboardView, ids: number[]) =>
  view.students.filter(({ id }) => ids.includes(id));

export function Merging(props: Props & { students: number[]; close: () => void }) {
  const { link, view, students, close } = props;
  const both = rowsOf(view, students);
  const merge = (keep: number) =>
    link.ask({ action: "merge", keep, other: students.find((id) => id !== keep) ?? keep }, close);
  return (
    <div class="form">
      {both.map(({ id, name }) => (
        <p key={id}>
          <b>{name}.</b> <AllWork lines={workOf(view, id)} />
        </p>
      ))}
      <p>
        {tr(
          "They become one student, with the work of both, and either sign-in code. This cannot be undone, so be sure that they are one child.",
        )}
      </p>
      <div class="row">
        {both.map(({ id, name }) => (
          <Button key={id} class="primary" onClick={() => merge(id)}>
            {tr("Merge as {name}", { name })}
          </Button>
        ))}
      </div>
    </div>
  );
}

export function Removing(props: Props & { students: number[]; close: () => void }) {
  const { link, view, close } = props;
  const rows = rowsOf(view, props.students);
  const seen = rows.every(({ id }) => workOf(view, id));
  const students = rows.map(({ id }) => id);
  return (
    <div class="form">
      {rows.map(({ id, name }) => (
        <p key={id}>
          <b>{name}.</b> <AllWork lines={workOf(view, id)} />
        </p>
      ))}
      <div class="problem">
        <p>
          {tr(
            "You can undo this until the end of today. Then all of this work is deleted. If a child has joined twice, merge the two instead.",
          )}
        </p>
        <Button off={!seen} onClick={() => link.ask({ action: "remove", students }, close)}>
          {rows.length === 1
            ? tr("Remove {name}", { name: rows[0]?.name })
            : tr.plural("Remove {n} student", "Remove {n} students", rows.length)}
        </Button>
      </div>
    </div>
  );
}

export function Choosing({ view, go }: { view: DashboardView; go: (students: number[]) => void }) {
  const [chosen, choose] = useState<number[]>([]);
  const idle = view.students.filter(({ id, here }) => !here && workOf(view, id)?.length === 0);
  return (
    <div class="form">
      <div class="row">
        <Button onClick={() => choose(idle.map(({ id }) => id))}>
          {tr("Tick those who are away and have no work")}
        </Button>
        <Button class="primary" off={chosen.length === 0} onClick={() => go(chosen)}>
          {tr("Go on with {count} ticked…", { count: chosen.length })}
        </Button>
      </div>
      <StudentTicks view={view} ticked={chosen} set={choose} />
    </div>
  );
}

const MOST_NAMED = 4;

export function Removed({ link, view }: Props) {
  if (view.removed.length === 0) return null;
  const restore = (students: number[]) => link.ask({ action: "restore", students });
  return (
    <details class="removed" open={view.removed.length <= MOST_NAMED}>
      <summary>{tr("Removed today: {count}", { count: view.removed.length })}</summary>
      <div class="row">
        {view.removed.map(([id, name]) => (
          <Button key={id} onClick={() => restore([id])}>
            {tr("Undo: bring back {name}", { name })}
          </Button>
        ))}
        {view.removed.length > 1 && (
          <Button onClick={() => restore(view.removed.map(([id]) => id))}>
            {tr("Bring back all")}
          </Button>
        )}
        <CarefulButton
          first={tr("Delete now…")}
          second={tr("Yes, delete their work for good")}
          act={() => link.ask({ action: "delete_removed" })}
        />
      </div>
    </details>
  );
}
