// The dashboard's tables, and seating students at new ones.

import { useState } from "preact/hooks";
import { Button, Choice } from "../../parts";
import { tr } from "../../words";
import { TableForm } from "../lobby";
import { TableCard } from "../table";
import { type Props, StudentTicks } from "./shared";

const stateNames = () => ({
  waiting: tr("Waiting for players"),
  playing: tr("Playing"),
  over: tr("Finished"),
});

export function Tables({ link, view, seat }: Props & { seat: () => void }) {
  const [ending, askToEnd] = useState<number | null>(null);
  return (
    <>
      <div class="row">
        <Button class="primary" onClick={seat}>
          {tr("Seat students…")}
        </Button>
        <small>{tr("Students can also set up their own tables, under Games.")}</small>
      </div>
      <div class="table-cards">
        {view.tables.map((table) => (
          <TableCard key={table.id} table={table}>
            <small>{stateNames()[table.state]}</small>
            {table.state === "playing" && ending !== table.id ? (
              <Button onClick={() => askToEnd(table.id)}>{tr("Clear…")}</Button>
            ) : (
              <Button onClick={() => link.ask({ action: "end", table: table.id })}>
                {table.state === "playing" ? tr("Yes, end this game") : tr("Clear")}
              </Button>
            )}
            {table.state === "playing" && (
              <Choice
                label={tr("Bot for")}
                value=""
                options={[
                  ["", tr("Choose…")],
                  ...table.chairs.flatMap(({ name, character }, place): [string, string][] =>
                    character ? [] : [[`${place}`, name]],
                  ),
                ]}
                set={(place) =>
                  link.ask({ action: "replace", table: table.id, seat: Number(place) })
                }
              />
            )}
          </TableCard>
        ))}
      </div>
    </>
  );
}

function seatThem(students: number, chairs: number): string {
  const tables = chairs ? Math.ceil(students / chairs) : 0;
  const spare = tables * chairs - students;
  const where = tr.plural("Seat them at one table", "Seat them at {n} tables", tables);
  return spare > 0 ? tr("{where}. Spare seats for bots: {spare}", { where, spare }) : where;
}

export function Seating({ link, view, close }: Props & { close: () => void }) {
  const [look, setLook] = useState(view.games[0]?.game ?? "");
  const present = view.students.filter(({ here }) => here).map(({ id }) => id);
  const [chosen, choose] = useState(present);
  const game = view.games.find((each) => each.game === look);
  if (!game) return null;
  const students = chosen.filter((id) => view.students.some((student) => student.id === id));
  return (
    <div class="form">
      <Choice
        label={tr("Game")}
        value={look}
        options={view.games.map(({ game, title }): [string, string] => [game, title])}
        set={setLook}
      />
      <details>
        <summary>{tr("Who: {count} ticked", { count: students.length })}</summary>
        <div class="row">
          <Button onClick={() => choose(present)}>{tr("Everybody here")}</Button>
          <Button onClick={() => choose([])}>{tr("Nobody")}</Button>
        </div>
        <StudentTicks view={view} ticked={chosen} set={choose} />
      </details>
      <small>
        {tr(
          "They are shuffled among tables like this one, and leave any game that they are in. This allows games, if they were closed.",
        )}
      </small>
      <TableForm
        game={game}
        people={present.length % 3 && present.length % 2 === 0 ? 2 : 3}
        first={tr("A student")}
        others={tr("A student")}
        button={(people) => seatThem(students.length, people)}
        send={(table) => link.ask({ action: "seat", students, ...table }, close)}
      />
    </div>
  );
}
