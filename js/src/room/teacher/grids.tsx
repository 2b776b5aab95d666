// The class as a grid: by the steps of one lesson, and by the lessons of the term.
import { Button, moveFocus, Scroller } from "../../parts";
import { tr } from "../../words";
import type { GridRow, StepGrid, TermGrid } from "../types";
import type { Go } from "./shared";

type State = GridRow["states"][number];

const SIGNS: Record<State, string> = {
  first: "●",
  later: "◐",
  wrong: "✗",
  done: "✓",
  begun: "…",
  skipped: "–",
  ahead: "·",
};

const meanings = (): Record<State, string> => ({
  first: tr("right first time"),
  later: tr("right later"),
  wrong: tr("tried, with no mark"),
  done: tr("done"),
  begun: tr("begun"),
  skipped: tr("skipped"),
  ahead: tr("not reached"),
});

function Legend({ coloured, more }: { coloured?: boolean; more: string }) {
  return (
    <p class="signs">
      {(Object.keys(SIGNS) as State[]).map((state) => (
        <span key={state}>
          <b class={coloured ? `step-sign ${state}` : ""}>{SIGNS[state]}</b> {meanings()[state]}
        </span>
      ))}
      <span>{more}</span>
    </p>
  );
}

/** Each row is one stop for the Tab key, and the arrows go along it. */
const alongTheRow = (event: KeyboardEvent) => moveFocus(event, "tr", "button");

function Name({ name, open }: { name: string; open: () => void }) {
  return (
    <th scope="row">
      <Button onClick={open} onKeyDown={alongTheRow}>
        {name}
      </Button>
    </th>
  );
}

export function LessonGrid({ grid, go }: { grid: StepGrid; go: Go }) {
  const words = meanings();
  return (
    <>
      <Legend coloured more={tr("* you changed the mark")} />
      <Scroller label={tr("Students by steps")} class="class-grid">
        <table>
          <thead>
            <tr>
              <th scope="col">{tr("Student")}</th>
              <th scope="col">{tr("Marks")}</th>
              {grid.columns.map(({ name, label }, step) => (
                <th key={step} scope="col">
                  <Button
                    title={name}
                    tabIndex={step ? -1 : 0}
                    onClick={() => go({ what: "step", step })}
                    onKeyDown={alongTheRow}
                  >
                    {step + 1}
                    <small>{label ? tr("Q{label}", { label }) : "\u00a0"}</small>
                  </Button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {grid.rows.map(({ id, name, marks, states, changed }) => (
              <tr key={id}>
                <Name name={name} open={() => go({ what: "student", students: [id] })} />
                <td>{marks === null ? "" : `${marks}/${grid.out_of}`}</td>
                {states.map((state, step) => {
                  const said = `${name}, ${grid.columns[step]?.name}: ${words[state]}`;
                  return (
                    <td key={step}>
                      <Button
                        class={`step-sign ${state}`}
                        title={said}
                        aria-label={said}
                        tabIndex={-1}
                        onClick={() => go({ what: "student", students: [id], step })}
                        onKeyDown={alongTheRow}
                      >
                        {SIGNS[state] + (changed.includes(step) ? "*" : "")}
                      </Button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <small>
        {tr("Press a square to see the work and change its mark, or a step to show it.")}
      </small>
    </>
  );
}

export function Term(props: { term: TermGrid; go: Go; lookAt: (lesson: string) => void }) {
  const { term, go } = props;
  if (term.lessons.length === 0) return <p>{tr("Nobody has begun a lesson yet.")}</p>;
  return (
    <>
      <Legend more={tr("A blank is work not begun.")} />
      <Scroller label={tr("Students by lessons")} class="class-grid term">
        <table>
          <thead>
            <tr>
              <th scope="col">{tr("Student")}</th>
              {term.lessons.map(([lesson, shown]) => (
                <th key={lesson} scope="col">
                  <Button onClick={() => props.lookAt(lesson)}>{shown}</Button>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {term.rows.map(({ id, name, cells }) => (
              <tr key={id}>
                <Name name={name} open={() => go({ what: "student", students: [id] })} />
                {cells.map((cell, at) => (
                  <td key={at}>
                    {cell && (
                      <Button
                        tabIndex={-1}
                        onClick={() =>
                          go({ what: "student", students: [id], lesson: term.lessons[at]?.[0] })
                        }
                        onKeyDown={alongTheRow}
                      >
                        <b>{`${cell[0]}/${cell[1]}`}</b>
                        <small aria-hidden="true">
                          {cell[2].replace(/(\w+) ?/g, (_, state: State) => SIGNS[state])}
                        </small>
                      </Button>
                    )}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
