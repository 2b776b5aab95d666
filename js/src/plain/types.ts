// Written by scripts/make_types.py from beanwidgets/boards/user_games/views.py.

export type PlainFixed = {
  /** The docstring of the rules. */
  about: string;
  all_chance: boolean;
  /** What the count of rounds is called. Empty in a game that has nothing to count. */
  counter: string;
};

export type PlainTable = {
  text: string;
  /** A data address, or nothing. */
  picture: string;
  problem: string;
  scores: string[];
  round: number;
  seat: number | null;
  winners: number[];
  /** What chance last gave, if that was the last event. */
  outcome: string | null;
};

export type PlainMove = {
  /** Its place among the legal moves, which is what a click sends back. */
  place: number;
  label: string;
};
