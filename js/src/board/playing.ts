import type { BoardView } from "../types";

/** What a table needs in order to take clicks. A review's table has none. */
export interface Playing {
  /** What may be clicked now. */
  turn: BoardView["turn"] | null;
  /** The same, but kept while a click is on its way, so that nothing flickers. */
  choosing: BoardView["turn"] | null;
  moves: unknown[];
  play: (move: unknown) => void;
}
