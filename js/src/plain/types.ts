// Written by scripts/make_types.py from beanwidgets/boards/user_games/views.py.

export type PlainFixed = {
  /** The docstring of the rules. */
  about: string;
  all_chance: boolean;
  /** What the count of rounds is called. Empty in a game that has nothing to count. */
  counter: string;
};

export type DrawnPiece = {
  /** A "drawing" is a user's own SVG. "dice" tumble when chance acts. */
  kind: "text" | "drawing" | "piece" | "dice";
  /** A data address, or nothing. */
  picture: string;
  /** With a picture, it is the picture's description. */
  text: string;
  label: string;
};

export type PlainTable = {
  pieces: DrawnPiece[];
  fields: [string, string][];
  problem: string;
  scores: string[];
  round: number;
  seat: number | null;
  winners: number[];
};

export type PlainMove = {
  /** Its place among the legal moves, which is what a click sends back. */
  place: number;
  label: string;
};
