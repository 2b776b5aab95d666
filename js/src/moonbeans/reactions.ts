// How the wood answers what happens: faces, sounds and tips.
import type { Mood } from "../face";
import type { Moment, Tip } from "../game";
import type { Cue } from "../sound";
import { tr } from "../words";
import type { Moon } from "./table";

const MOODS: Record<string, Mood> = {
  first: "sly",
  pair: "happy",
  recipe: "happy",
  give_back: "sad",
};
const CUES: Record<string, Cue> = {
  start: "rattle",
  first: "flip",
  second: "flip",
  card: "flip",
  miss: "miss",
  pair: "gain",
  recipe: "magic",
  monster: "roar",
  give_back: "snatch",
  shuffle: "scatter",
};
const FEW_TOKENS = 8;

export function moodOf({ table, beat }: Moment<Moon>, seat: number): Mood {
  if (table.winners && !beat) return table.winners.includes(seat) ? "happy" : "sad";
  if (beat === "monster" || beat === "shuffle") return "shocked";
  return (table.seat === seat && MOODS[beat ?? ""]) || "calm";
}

export function sounds({ beat }: Moment<Moon>): [Cue, number][] {
  const cue = CUES[beat ?? ""];
  return cue ? [[cue, 0]] : [];
}

const tipsForNow = (): Record<string, string> => ({
  "give back": tr("The monster wants a pair. Each one shows what you would lose."),
  flip: tr("Help me find my beans! Tap two tokens. Two alike are a pair."),
  glowing: tr("A card is glowing. Flip its other bean to win its points."),
});
const tipsAfterwards = (): Record<string, string> => ({
  chameleon: tr("A chameleon pairs with any bean, and stands for any bean in a dish."),
  monster: tr("A monster takes a pair and mixes every token. Forget what you saw!"),
  pair: tr("Beans score only in a dish. Your menu shows what each dish needs."),
  recipe: tr("Those two beans made a recipe. The card scores, and the beans stay."),
  miss: tr("No match. They turn back over, so remember where they lie."),
  ending: tr("When no pair is left, I serve your dishes. Most points wins!"),
});

export function tips({ players, table, beat }: Moment<Moon>, turn: string | null): Tip[] {
  const up = table.up.map(([, kind]) => kind);
  const mine = !players[table.seat ?? -1]?.bot;
  const lit = table.recipes.some(({ beans }) => beans.includes(up[0] ?? ""));
  const left = [...table.slots].filter((filled) => filled === "1").length;
  const fits: Record<string, boolean> = {
    "give back": turn === "give_back",
    flip: turn === "flip" && up.length === 0 && table.turn < players.length,
    glowing: turn === "flip" && lit,
    chameleon: beat === "pair" && up.includes("chameleon"),
    monster: beat === "monster",
    pair: beat === "pair" && mine,
    recipe: beat === "recipe",
    miss: beat === "miss" && mine,
    ending: turn === "flip" && left <= FEW_TOKENS && table.turn > 0,
  };
  return Object.entries({ ...tipsForNow(), ...tipsAfterwards() })
    .filter(([id]) => fits[id])
    .map(([id, words]) => ({ id, words, art: "wizard", now: id in tipsForNow() }));
}
