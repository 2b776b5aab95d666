// Written by scripts/make_types.py from beanwidgets/jumble/presentation/views.py.

export type JumbleFixed = {
  colors: string[];
  /** How many colours win, in words. */
  full_set: string;
  keep: boolean;
};

export type JumbleTable = {
  hands: string[][];
  /** The cards left in the centre, by colour. */
  piles: number[];
  faces: string[] | null;
  results: string[] | null;
  round: number;
  caller: number;
  seat: number | null;
  grabbed: [number, string] | null;
  /** The seat whose Wild Hand took that card. */
  taker: number | null;
  /** The seat that kept the card. */
  keeper: number | null;
  /** None while the game goes on. */
  winners: number[] | null;
};

export type RollDice = {
  action: "roll";
  rev: number;
  /** What real dice showed. */
  faces?: string[];
};

export type ShoutFirst = {
  action: "shout";
  rev: number;
  seat: number;
};

export type JumbleCommand = RollDice | ShoutFirst;
