// A table: who sits at it, the wait for the last of them, and anybody who has gone.

import type { ComponentChildren } from "preact";
import { Face } from "../face";
import type { Link } from "../link";
import { Art, Button } from "../parts";
import { listing, tr } from "../words";
import type { ChairView, TableView } from "./types";

function words({ name, stood_in, missed }: ChairView): string {
  if (stood_in) return `${name} (bot)`;
  return missed ? `${name} (${missed})` : name || tr("Free");
}

export function TableCard(props: { table: TableView; children?: ComponentChildren }) {
  const { table } = props;
  return (
    <section class="table-card" aria-label={tr("Table {id}", { id: table.id })}>
      <b>{tr("Table {id}: {title}", { id: table.id, title: table.title })}</b>
      {table.rules.length > 0 && <small>{table.rules.join(". ")}.</small>}
      <div class="sitters">
        {table.chairs.map((chair, seat) => (
          <span key={seat} class={chair.name ? "" : "free-chair"}>
            {chair.name ? <Face character={chair.character} seat={seat} /> : <Art name="new" />}
            <span class="label">{words(chair)}</span>
          </span>
        ))}
      </div>
      <div class="row">{props.children}</div>
    </section>
  );
}

export function Waiting({ link, table }: { link: Link; table: TableView }) {
  const free = table.chairs.filter(({ name }) => !name).length;
  return (
    <div class="screen lobby">
      <h1 class="title">
        {tr.plural("Waiting for one more player", "Waiting for {n} more players", free)}
      </h1>
      <p>
        {tr("Friends will find table {id} under Games, once they have left their own.", {
          id: table.id,
        })}
      </p>
      <TableCard table={table}>
        <Button class="primary" onClick={() => link.ask({ action: "begin", table: table.id })}>
          {tr("Start now, with bots")}
        </Button>
        <Button onClick={() => link.ask({ action: "leave", table: table.id })}>
          {tr("Leave")}
        </Button>
      </TableCard>
    </div>
  );
}

export function AtTheTable({ link, table }: { link: Link; table: TableView }) {
  const replaced = table.chairs.some(({ mine, stood_in }) => mine && stood_in);
  const missed = (chair: ChairView) => chair.missed && !chair.stood_in && !chair.mine && !replaced;
  if (table.state === "over") {
    return (
      <div class="absences" role="status">
        {table.rematch.length > 0 && (
          <p>
            <span>
              {tr("Waiting for you at a new table: {value}.", { value: listing(table.rematch) })}
            </span>
            <Button
              class="primary"
              onClick={() => link.ask({ action: "rematch", table: table.id })}
            >
              {tr("Join them")}
            </Button>
          </p>
        )}
      </div>
    );
  }
  return (
    <div class="absences" role="status">
      {replaced && (
        <p>
          <span>{tr("A bot is playing for you.")}</span>
          <Button
            class="primary"
            onClick={() => link.ask({ action: "take_back", table: table.id })}
          >
            {tr("Take my seat back")}
          </Button>
        </p>
      )}
      {table.chairs.map(
        (chair, seat) =>
          missed(chair) && (
            <p key={seat}>
              <span>
                {chair.missed === "away"
                  ? tr("{name} is away.", { name: chair.name })
                  : tr("Still waiting for {name}.", { name: chair.name })}
              </span>
              <Button onClick={() => link.ask({ action: "replace", table: table.id, seat })}>
                {tr("Let a bot play for {name}", { name: chair.name })}
              </Button>
            </p>
          ),
      )}
    </div>
  );
}
