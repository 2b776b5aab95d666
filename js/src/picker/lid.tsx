// A game's picture and name, to press.

import { gameNamed } from "../game";
import { Button } from "../parts";
import type { GameChoice } from "../types";
import { tr } from "../words";

export function Lid({ lid, pick }: { lid: GameChoice; pick: () => void }) {
  const cover = gameNamed(lid.game).cover?.();
  const { seats } = lid.setup;
  return (
    <Button class={`lid ${lid.game}`} onClick={pick}>
      <span class="cover" aria-hidden="true">
        {cover && <cover.Picture />}
      </span>
      <b>{lid.title}</b>
      <span>{cover?.words}</span>
      <small>
        {tr("{ages} · {value} to {value2} players", {
          ages: cover?.ages,
          value: seats[0],
          value2: seats.at(-1),
        })}
      </small>
    </Button>
  );
}
