// A player's face, and how hard a bot is.
import { Art } from "./parts";
import type { Character } from "./types";

export type Mood = "calm" | "happy" | "sad" | "shocked" | "sly";

interface Props {
  character?: Character | null;
  /** People are told apart by their seats' hats. */
  seat: number;
  mood?: Mood;
  crowned?: boolean;
  /** A bot says how it feels. */
  speaks?: boolean;
  /** The mood waits until a die has landed. */
  late?: boolean;
}

const HATS = 6;

export function Face({ character, seat, mood = "calm", crowned, speaks, late }: Props) {
  const words = mood === "happy" ? character?.cheer : mood === "sad" ? character?.groan : "";
  return (
    <span class={`face ${mood} ${late ? "late" : ""}`} aria-hidden="true">
      <span key={mood} class="head">
        <Art name={character?.face ?? `person-${seat % HATS}`} />
        <Art name={mood} />
        {late && <Art name="calm" />}
        {crowned && <Art name="crown" />}
      </span>
      {speaks && words && <span class="says">{words}</span>}
    </span>
  );
}

/** For a picture in which nobody is playing. */
export function Head({ face, mood }: { face: string; mood: Mood }) {
  return (
    <span class="face">
      <span class="head">
        <Art name={face} />
        <Art name={mood} />
      </span>
    </span>
  );
}

export function Level({ character: { stars, level } }: { character: Character }) {
  return (
    <small class="difficulty">
      <span>
        {Array.from({ length: stars }, (_, i) => (
          <Art key={i} name="star" />
        ))}
      </span>
      {level}
    </small>
  );
}
