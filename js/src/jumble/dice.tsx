// Saying what real dice showed.

import { useState } from "preact/hooks";
import { Face } from "../face";
import type { DialogProps } from "../game";
import { Art, Button, moveFocus } from "../parts";
import { pieceName, tr } from "../words";
import type { Jumble } from "./table";

export function RealDice({ view, send }: DialogProps<Jumble>) {
  const faces = [...view.fixed.colors, "wild"];
  const [shown, setShown] = useState(view.players.map(() => ""));
  const missing = view.players.find((_, seat) => !shown[seat]);
  return (
    <div class="form real-dice">
      <p>
        {faces.length === 6
          ? tr("Roll ordinary dice, and tap what each one shows.")
          : tr("Roll dice with {count} faces, and tap what each one shows.", {
              count: faces.length,
            })}
      </p>
      {view.players.map(({ name, character }, seat) => (
        <fieldset key={name} aria-label={name}>
          <b>
            <Face character={character} seat={seat} />
            <span class="label">{name}</span>
          </b>
          <div>
            {faces.map((face, i) => (
              <Button
                key={face}
                aria-label={`${i + 1}: ${pieceName(face)}`}
                aria-pressed={shown[seat] === face}
                tabIndex={face === (shown[seat] || faces[0]) ? 0 : -1}
                onClick={() => setShown(shown.with(seat, face))}
                onKeyDown={(event: KeyboardEvent) => moveFocus(event, "fieldset", "button")}
              >
                <Art name={face} />
                {i + 1}
              </Button>
            ))}
          </div>
        </fieldset>
      ))}
      <Button
        class="primary start"
        off={!!missing}
        onClick={() => send({ action: "roll", faces: shown })}
      >
        {tr("Play this roll")}
      </Button>
    </div>
  );
}
