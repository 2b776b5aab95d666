// One player's place at the counter: their face, their die and their cards.

import { Face } from "../face";
import type { SceneProps } from "../game";
import { Art, Button, moveFocus } from "../parts";
import { pieceName, tr } from "../words";
import { Card } from "./card";
import { moodOf } from "./reactions";
import type { Jumble } from "./table";

type Props = SceneProps<Jumble> & { seat: number };

/** Each result in words, and as a sign for those who cannot read them. */
const results = (): Record<string, [string, string?]> => ({
  draw: [tr("New card!"), "tick"],
  finish: [tr("Last card!"), "star"],
  lost: [tr("Taken!"), "wild"],
  held: [tr("Has it"), "same"],
  wild: [tr("Wild Hand")],
  spinning: [tr("Rolling…")],
  cancel: [tr("Cancelled"), "cross"],
});
const FACES_FLASHED = 4;

function Die({ fixed, table, beat, playing, seat }: Props) {
  // A die that has been thrown spins until everybody's has.
  const spinning = !beat && playing?.company?.ready.includes(seat);
  const face = spinning ? undefined : table.faces?.[seat];
  const rolled = spinning ? "spinning" : (table.results?.[seat] ?? "");
  const result = rolled === "draw" && !table.hands[seat]?.includes(face ?? "") ? "lost" : rolled;
  const [words, sign] = results()[result] ?? [];
  const faces = [...fixed.colors, "wild"];
  const taken = beat === "grab" && table.taker === seat ? table.grabbed : null;
  return (
    <div
      key={table.round}
      data-result={result}
      class={`rolled ${beat === "roll" ? "tumbling" : ""}`}
    >
      <span class="cup">
        <span class="die">
          <Art name={face ?? "die"} label={!!face} />
          {beat === "roll" &&
            Array.from({ length: FACES_FLASHED }, (_, i) => (
              <span key={i} class="flash" style={{ "--nth": i }}>
                <Art name={faces[(table.round + seat + i * 5) % faces.length] ?? ""} />
              </span>
            ))}
        </span>
        {sign && (
          <span class="sign">
            <Art name={sign} />
          </span>
        )}
        {taken && (
          <span key={taken.join()} class="arm" aria-hidden="true">
            <span class="carried">
              <Card color={taken[1]} />
            </span>
            <Art name="wild" />
          </span>
        )}
      </span>
      <small>{words}</small>
    </div>
  );
}

function Place({ players, table, beat, playing, seat, color }: Props & { color: string }) {
  const key = `${seat} ${color}`;
  const name = players[seat]?.name;
  const allowed = playing?.allowed("grab").map((move) => (move as []).join(" ")) ?? [];
  const held = table.hands[seat]?.includes(color);
  const takeable = playing?.turn === "grab" && allowed.includes(key);
  const fresh = /draw|finish/.test(table.results?.[seat] ?? "") && table.faces?.[seat] === color;
  const drawn = beat === "roll" && fresh;
  const taken = beat === "grab" && table.grabbed?.join(" ") === key;
  const kept = beat === "grab" && table.keeper === seat && table.grabbed?.[1] === color;
  const hint = takeable ? playing.hints[key] : undefined;
  const motion = drawn ? "drawn" : taken ? "taken" : kept ? "kept" : "";
  const what = takeable
    ? tr("Take {color} from {name}", { color: pieceName(color), name })
    : held
      ? `${name}: ${pieceName(color)}`
      : tr("{name}: no {color}", { name, color: pieceName(color) });
  return (
    <Button
      class={`place ${motion} ${takeable ? "takeable" : ""}`}
      data-color={color}
      data-next={takeable && key === allowed[0] ? "" : undefined}
      data-urgent={takeable ? "" : undefined}
      tabIndex={takeable ? 0 : -1}
      aria-label={hint ? tr("{what}. Chance to win: {hint}", { what, hint }) : what}
      off={!allowed.includes(key)}
      onClick={() => playing?.play([seat, color])}
      onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".seats", ".takeable")}
    >
      <Art name={color} />
      {(held || taken) && <Card color={color} />}
      {hint && <span class="worth">{hint}</span>}
      {takeable && <Art name="wild" />}
      {takeable && <Art name="pointer" />}
    </Button>
  );
}

export function Seat(props: Props) {
  const { players, fixed, table, beat, playing, marked, seat } = props;
  const { name, character } = players[seat] ?? {};
  const won = table.winners?.includes(seat);
  const calls = table.caller === seat && table.winners == null;
  const level = character?.level;
  return (
    <div
      class={`seat seat-${seat} ${table.seat === seat ? "active" : ""} ${won ? "won" : ""} ${playing?.company?.seat === seat ? "own" : ""} ${marked?.includes(seat) ? "ringed" : ""}`}
    >
      <Face
        character={character}
        seat={seat}
        mood={moodOf(table, seat)}
        crowned={won}
        speaks={!!playing}
        late={beat === "roll"}
      />
      <div class="who">
        <b title={name}>{name}</b>
        <small class="label">{playing?.company?.seat === seat ? tr("You") : level}</small>
        <small class="role">{won ? tr("Winner!") : calls ? tr("Caller") : ""}</small>
      </div>
      <Die {...props} />
      <div class="hand">
        {fixed.colors.map((color) => (
          <Place key={color} {...props} color={color} />
        ))}
      </div>
      {playing?.allowed("shout").includes(seat) && (
        <Button
          class="primary pictured shout"
          data-next=""
          data-urgent=""
          aria-label={tr("Shout! {name}", { name })}
          onClick={() => playing.send({ action: "shout", seat })}
        >
          <Art name="shout" />
          {tr("Shout!")}
        </Button>
      )}
    </div>
  );
}
