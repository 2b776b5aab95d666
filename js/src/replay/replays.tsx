// A league's page offers several games.

import { useState } from "preact/hooks";
import { Choice } from "../parts";
import type { ReplaysView } from "../types";
import { tr } from "../words";
import { Replay } from "./replay";

export function Replays({ view: { games } }: { view: ReplaysView }) {
  const [chosen, choose] = useState("0");
  const game = games[Number(chosen)];
  if (!game) return null;
  const titles = games.map(({ players }, i): [string, string] => [
    String(i),
    players.map(({ name }) => name).join(" – "),
  ]);
  return (
    <>
      <Choice label={tr("Game")} value={chosen} options={titles} set={choose} />
      <Replay key={chosen} view={game} paused />
    </>
  );
}
