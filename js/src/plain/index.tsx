// The board of a game that a user has written: their own picture of it, and a button for each move.

import { Confetti } from "../board/confetti";
import { Face } from "../face";
import type { Game, SceneProps } from "../game";
import { Button, Grid, moveFocus, Problem, Scroller } from "../parts";
import { tr } from "../words";
import type { DrawnPiece, PlainFixed, PlainMove, PlainTable } from "./types";

interface Plain {
  fixed: PlainFixed;
  table: PlainTable;
  extras: object;
  command: never;
}

function Piece({ piece, falling }: { piece: DrawnPiece; falling: boolean }) {
  if (piece.kind === "text") return <pre>{piece.text}</pre>;
  return (
    <figure class={`${piece.kind === "drawing" ? "drawing" : "piece"} ${falling ? "falling" : ""}`}>
      <img src={piece.picture} alt={piece.text} />
      {piece.label && <figcaption>{piece.label}</figcaption>}
    </figure>
  );
}

function Position({ table, beat }: { table: PlainTable; beat?: string }) {
  const hasPieces = table.pieces.some(({ kind }) => kind === "piece" || kind === "dice");
  return (
    <Scroller label={tr("The position")} class={`position ${hasPieces ? "baize" : ""}`}>
      <Problem text={table.problem} />
      {table.fields.length > 0 && (
        <Grid heads={[tr("Position"), tr("Value")]} rows={table.fields} />
      )}
      {table.pieces.map((piece, place) => (
        <Piece
          key={`${place} ${piece.kind === "dice" && table.round}`}
          piece={piece}
          falling={piece.kind === "dice" && beat === "chance"}
        />
      ))}
    </Scroller>
  );
}

function PlainScene({ players, fixed, table, beat, playing }: SceneProps<Plain>) {
  const moves = (playing?.turn === "move" ? playing.moves : []) as PlainMove[];
  return (
    <div class="scene felt">
      <div class="players">
        {players.map(({ name, bot, character }, seat) => {
          const won = table.winners.includes(seat);
          const role = won ? tr("Winner!") : table.seat === seat ? tr("To move") : "";
          return (
            <div key={name} class={`player seat-${seat} ${role ? "up" : ""}`}>
              <Face character={character} seat={seat} mood={won ? "happy" : "calm"} crowned={won} />
              <b class="label" title={name}>
                {name}
              </b>
              <b class="score">{table.scores[seat]}</b>
              <small>{[bot && tr("Bot"), role].filter(Boolean).join(" · ")}</small>
            </div>
          );
        })}
      </div>
      <Position table={table} beat={beat} />
      <small>{fixed.counter && `${fixed.counter}: ${table.round}`}</small>
      {playing && !fixed.all_chance && (
        <div class="moves">
          {moves.map(({ place, label }) => (
            <Button
              key={`${place} ${label}`}
              class="primary"
              data-next={place === 0 ? "" : undefined}
              onClick={() => playing.play(place)}
              onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".moves", "button")}
            >
              {label}
            </Button>
          ))}
        </div>
      )}
      {playing && table.winners.length > 0 && <Confetti kinds={["red", "yellow", "green"]} />}
    </div>
  );
}

function Rules({ fixed }: { fixed: PlainFixed }) {
  const about =
    fixed.about ||
    tr("To explain your game here, start its class with some text in triple quotes.");
  return (
    <>
      {about.split(/\n\s*\n/).map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <small>
        {tr("Keys: Tab moves about, the arrows move among the moves, and Enter or Space chooses.")}
      </small>
    </>
  );
}

export const plain: Game<Plain> = {
  beats: { chance: 700, move: 550 },
  sounds: ({ beat, table }) => [
    [table.winners.length ? "win" : beat === "chance" ? "rattle" : "flip", 0],
  ],
  winFirst: true,
  Scene: PlainScene,
  Rules,
  main: (fixed) =>
    fixed.all_chance
      ? { label: tr("Next"), art: "play", turn: "chance", command: { action: "step" } }
      : undefined,
};
