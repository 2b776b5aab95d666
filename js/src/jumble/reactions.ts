// How the table answers what happens: faces, sounds and tips.

import type { Mood } from "../face";
import type { Moment, Tip } from "../game";
import type { Cue } from "../sound";
import { tr } from "../words";
import type { Jumble } from "./table";
import type { JumbleTable } from "./types";

const MOODS: Record<string, Mood> = {
  draw: "happy",
  finish: "happy",
  wild: "sly",
  cancel: "shocked",
};

export function moodOf(table: JumbleTable, seat: number): Mood {
  if (table.winners) return table.winners.includes(seat) ? "happy" : "sad";
  if (table.taker === seat || table.seat === seat) return "sly";
  if (table.grabbed) return table.grabbed[0] === seat ? "sad" : "calm";
  if (table.seat != null && table.hands[seat]?.length) return "shocked";
  return MOODS[table.results?.[seat] ?? ""] ?? "calm";
}

/** What the dice did for the people at the table. */
const peoples = ({ players, table }: Moment<Jumble>) =>
  table.results?.filter((_, seat) => !players[seat]?.bot) ?? [];

export function sounds(moment: Moment<Jumble>): [Cue, number][] {
  const { players, table, beat } = moment;
  if (table.winners) {
    const lost = players.some(({ bot }) => !bot) && table.winners.every((s) => players[s]?.bot);
    return [[lost ? "lose" : "win", 0]];
  }
  if (beat === "grab") return [["snatch", 0]];
  const cues: [Cue, number][] = [["rattle", 0]];
  if (peoples(moment).some((result) => MOODS[result] === "happy")) cues.push(["gain", 0.6]);
  return cues;
}

export function tips(moment: Moment<Jumble>, turn: string | null): Tip[] {
  const { fixed, table, players, beat } = moment;
  const rolled = (result: string) => beat === "roll" && peoples(moment).includes(result);
  const drawer = players.findIndex(({ bot }, seat) => !bot && table.results?.[seat] === "draw");
  const drawn = table.faces?.[drawer] ?? "";
  const robbed = beat === "grab" && !!players[table.taker ?? -1]?.bot;
  const fitting: [boolean, Tip][] = [
    [
      turn === "grab",
      { id: "grab", art: "wild", now: true, words: tr("A Wild Hand! Tap a card to take it away.") },
    ],
    [
      turn === "shout",
      { id: "shout", art: "shout", now: true, words: tr("A dead heat! Be quick: tap your Shout.") },
    ],
    [
      turn === "roll" && table.round === 0,
      {
        id: "roll",
        art: "red",
        now: true,
        words: tr("Tap Roll. The first to get all {full_set} colours wins.", {
          full_set: fixed.full_set,
        }),
      },
    ],
    [robbed, { id: "robbed", art: "wild", words: tr("A Wild Hand takes somebody's card away.") }],
    [
      rolled("cancel"),
      { id: "cancel", art: "cross", words: tr("Dice that match cancel out, and do nothing.") },
    ],
    [rolled("draw"), { id: "draw", art: drawn, words: tr("A new colour gets you its card!") }],
    [
      rolled("held"),
      { id: "held", art: "same", words: tr("Roll a colour that you hold, and nothing happens.") },
    ],
  ];
  return fitting.filter(([fits]) => fits).map(([, tip]) => tip);
}
