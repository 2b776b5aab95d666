// All the puzzles, by game, with a tick on each that this player has solved.
import { Art, Button } from "../parts";
import type { GameChoice } from "../types";
import { tr } from "../words";
import { currentPlayer } from "./records";
import type { PuzzleChoice } from "./types";

export function PuzzleList(props: {
  games: GameChoice[];
  puzzles: PuzzleChoice[];
  open: (id: string) => void;
}) {
  const solved = currentPlayer().puzzles;
  return (
    <div class="table-for">
      {props.games.map(({ game, title }) => (
        <div key={game} class={`puzzles ${game}`}>
          <p class="heading">{title}</p>
          {props.puzzles.map(
            ({ id, title, game: its, stars }, place) =>
              its === game && (
                <Button
                  key={id}
                  class={solved.includes(id) ? "beaten" : ""}
                  onClick={() => props.open(id)}
                >
                  <b>
                    {place + 1}. {title}
                  </b>
                  <span role="img" aria-label={tr("Level {stars} of 3", { stars })}>
                    {Array.from({ length: stars }, (_, i) => (
                      <Art key={i} name="star" />
                    ))}
                  </span>
                  {solved.includes(id) && <Art name="tick" />}
                  {solved.includes(id) && <span class="spoken">{tr("Solved")}</span>}
                </Button>
              ),
          )}
        </div>
      ))}
    </div>
  );
}
