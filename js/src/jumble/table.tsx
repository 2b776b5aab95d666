// The sweet shop: a pile for each colour, and each player's die and cards.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Confetti } from "../board/confetti";
import { Face } from "../face";
import type { SceneProps } from "../game";
import { Art } from "../parts";
import { pieceName, tr } from "../words";
import { aim } from "./aim";
import { Card } from "./card";
import { Seat } from "./seat";
import type { JumbleCommand, JumbleFixed, JumbleTable } from "./types";

export interface Jumble {
  fixed: JumbleFixed;
  table: JumbleTable;
  extras: object;
  command: JumbleCommand;
}

function Piles({ fixed, table }: SceneProps<Jumble>) {
  return (
    <div class="shelf">
      {fixed.colors.map((color, i) => {
        const left = table.piles[i] ?? 0;
        return (
          <div
            key={color}
            class={`pile ${color}`}
            data-left={left}
            role="img"
            aria-label={tr("{left} {color} cards in the centre", { left, color: pieceName(color) })}
          >
            {left > 0 && <Card color={color} />}
            <span class="left">{left}</span>
          </div>
        );
      })}
      <b class="round">{table.round > 0 && tr("Round {round}", { round: table.round })}</b>
    </div>
  );
}

/** It fills the shop for a few seconds, and takes no clicks. The crown stays afterwards. */
function Cheer({ players, table, seat }: SceneProps<Jumble> & { seat: number }) {
  return (
    <div class="cheer" aria-hidden="true">
      <Face character={players[seat]?.character} seat={seat} mood="happy" crowned />
      <b>{tr("{name} won!", { name: players[seat]?.name })}</b>
      <div>
        {table.hands[seat]?.map((color, i) => (
          <span key={color} style={{ "--nth": i }}>
            <Art name={color} />
          </span>
        ))}
      </div>
    </div>
  );
}

export function JumbleScene(scene: SceneProps<Jumble>) {
  const { players, fixed, table, beat, playing } = scene;
  const shop = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => aim(beat ? shop.current : null), [table, beat]);
  const winner = playing ? table.winners?.[0] : undefined;
  return (
    <div
      ref={shop}
      class={`scene shop for-${players.length}`}
      style={{ "--colors": fixed.colors.length }}
    >
      <Piles {...scene} />
      <div class="seats">
        {players.map(({ name }, seat) => (
          <Seat key={name} {...scene} seat={seat} />
        ))}
      </div>
      {winner !== undefined && <Cheer {...scene} seat={winner} />}
      {winner !== undefined && <Confetti kinds={fixed.colors} />}
    </div>
  );
}
