// Typing in what real dice showed.
import { useState } from "preact/hooks";
import { Button, Choice } from "../parts";
import type { BoardView } from "../types";
import { COLORS } from "./table";

const FACES = [...COLORS, "wild"].map((face, i): [string, string] => [face, `${i + 1}: ${face}`]);

export function RealDice({ view, roll }: { view: BoardView; roll: (faces: string[]) => void }) {
  const [faces, setFaces] = useState(view.players.map(() => ""));
  return (
    <div class="form">
      <p>Roll ordinary dice, and say what each one showed.</p>
      {view.players.map(({ name }, seat) => (
        <Choice
          key={name}
          label={name}
          value={faces[seat] ?? ""}
          options={[["", "Choose…"], ...FACES]}
          set={(face) => setFaces(faces.with(seat, face))}
        />
      ))}
      <Button class="primary" off={faces.includes("")} onClick={() => roll(faces)}>
        Play this roll
      </Button>
    </div>
  );
}
