// Typing in what real dice showed.
import { useState } from "preact/hooks";
import type { DialogProps } from "../game";
import { Button, Choice } from "../parts";
import type { Jumble } from "./table";

export function RealDice({ view, send }: DialogProps<Jumble>) {
  const numbered = [...view.fixed.colors, "wild"].map((face, i): [string, string] => [
    face,
    `${i + 1}: ${face}`,
  ]);
  const [faces, setFaces] = useState(view.players.map(() => ""));
  return (
    <div class="form">
      <p>
        {numbered.length === 6
          ? "Roll ordinary dice, and say what each one showed."
          : `Roll dice with ${numbered.length} faces, and say what each one showed.`}
      </p>
      {view.players.map(({ name }, seat) => (
        <Choice
          key={name}
          label={name}
          value={faces[seat] ?? ""}
          options={[["", "Choose…"], ...numbered]}
          set={(face) => setFaces(faces.with(seat, face))}
        />
      ))}
      <Button
        class="primary"
        off={faces.includes("")}
        onClick={() => send({ action: "roll", faces })}
      >
        Play this roll
      </Button>
    </div>
  );
}
