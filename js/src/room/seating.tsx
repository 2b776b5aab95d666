// The dashboard's tables, and seating students at new ones.
import { useState } from "preact/hooks";
import { Button, Choice, Switch } from "../parts";
import type { Props } from "./dashboard";
import { TableForm } from "./lobby";
import { TableCard } from "./table";

const STATES = { waiting: "Waiting for players", playing: "Playing", over: "Finished" };

export function Tables({ link, view, seat }: Props & { seat: () => void }) {
  const [ending, askToEnd] = useState<number | null>(null);
  return (
    <>
      <div class="row">
        <Button class="primary" onClick={seat}>
          Seat students…
        </Button>
        <small>Students can also set up their own tables, under Games.</small>
      </div>
      <div class="table-cards">
        {view.tables.map((table) => (
          <TableCard key={table.id} table={table}>
            <small>{STATES[table.state]}</small>
            {table.state === "playing" && ending !== table.id ? (
              <Button onClick={() => askToEnd(table.id)}>Clear…</Button>
            ) : (
              <Button onClick={() => link.ask({ action: "end", table: table.id })}>
                {table.state === "playing" ? "Yes, end this game" : "Clear"}
              </Button>
            )}
            {table.state === "playing" && (
              <Choice
                label="Bot for"
                value=""
                options={[
                  ["", "Choose…"],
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
        label="Game"
        value={look}
        options={view.games.map(({ game, title }): [string, string] => [game, title])}
        set={setLook}
      />
      <details>
        <summary>Who: {students.length} ticked</summary>
        <div class="row">
          <Button onClick={() => choose(present)}>Everybody here</Button>
          <Button onClick={() => choose([])}>Nobody</Button>
        </div>
        <div class="ticks">
          {view.students.map(({ id, name }) => (
            <Switch
              key={id}
              label={name}
              on={chosen.includes(id)}
              set={(on) => choose(on ? [...chosen, id] : chosen.filter((other) => other !== id))}
            />
          ))}
        </div>
      </details>
      <small>
        They are shuffled among tables like this one, and leave any game that they are in. Bots take
        the spare seats.
      </small>
      <TableForm
        game={game}
        people={3}
        first="A student"
        others="A student"
        button="Seat them"
        send={(table) => link.ask({ action: "seat", students, ...table }, close)}
      />
    </div>
  );
}
