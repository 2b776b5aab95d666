// Choosing a table to join, or setting one up.

import { useState } from "preact/hooks";
import { NewGame } from "../board/new-game";
import { Tool } from "../board/toolbar";
import type { Settings } from "../controls";
import type { Link } from "../link";
import { Button } from "../parts";
import { Lid } from "../picker/lid";
import type { GameChoice } from "../types";
import { tr } from "../words";
import { TableCard } from "./table";
import type { TableView } from "./types";

export interface Asked {
  game: string;
  bots: (string | null)[];
  settings: Settings;
}

/** The usual form, with chairs for people whom it cannot name. */
export function TableForm(props: {
  game: GameChoice;
  people: number;
  first: string;
  others: string;
  button: (people: number) => string;
  send: (table: Asked) => void;
}) {
  const { game, first, others, button } = props;
  return (
    <NewGame
      key={game.game}
      setup={game.setup}
      players={Array.from({ length: props.people }, () => ({ name: "", bot: null }))}
      apart={{ first, others, button }}
      start={(players, settings) =>
        props.send({ game: game.game, bots: players.map(({ bot }) => bot), settings })
      }
    />
  );
}

export function Lobby({ link, waiting }: { link: Link; waiting: TableView[] }) {
  const [game, pick] = useState<GameChoice | null>(null);
  if (game) {
    return (
      <div class={`screen title-screen ${game.game}`}>
        <div class="toolbar tools">
          <Tool art="home" onClick={() => pick(null)}>
            {tr("All games")}
          </Tool>
          <h1 class="title">{tr("{title}: who plays?", { title: game.title })}</h1>
        </div>
        <div class="table-for">
          <TableForm
            game={game}
            people={2}
            first={tr("You")}
            others={tr("A friend")}
            button={() => tr("Set up the table")}
            send={(table) => link.ask({ action: "set_up", ...table })}
          />
        </div>
      </div>
    );
  }
  return (
    <div class="screen lobby">
      {waiting.length > 0 && <h1 class="title">{tr("Join a table")}</h1>}
      <div class="table-cards">
        {waiting.map((table) => (
          <TableCard key={table.id} table={table}>
            <Button class="primary" onClick={() => link.ask({ action: "sit", table: table.id })}>
              {tr("Join table {id}", { id: table.id })}
            </Button>
          </TableCard>
        ))}
      </div>
      <h1 class="title">{waiting.length ? tr("Or set up your own") : tr("Pick a game")}</h1>
      <div class="lids">
        {link.get("games").map((lid) => (
          <Lid key={lid.game} lid={lid} pick={() => pick(lid)} />
        ))}
      </div>
    </div>
  );
}
