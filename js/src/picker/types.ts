// Written by scripts/make_types.py from beanwidgets/play/views.py.
import type { BoardView, ChanceRow, GameChoice, ReviewView, Seated, Start } from "../types";

export type Explanation = {
  idea: string;
  /** The best moves, to mark on the table. */
  moves: unknown[];
  /** Each different choice, what it gives, and whether it is a best one. */
  choices: [string, string, boolean][];
  working: ChanceRow | null;
};

export type PuzzleView = {
  game: string;
  title: string;
  players: Seated[];
  house_rules: string[];
  fixed: Record<string, unknown>;
  kind: "puzzle";
  id: string;
  /** The id of the puzzle after it, if there is one. */
  next: string;
  heading: string;
  question: string;
  /** How to read the table, where that needs saying. */
  key: string;
  /** The question is about winning, so the players' scores and cards matter. */
  to_win: boolean;
  table: Record<string, unknown>;
  extras: Record<string, unknown>;
  /** The game's word for a move that answers it. Empty if the answer is typed. */
  turn: string;
  moves: unknown[];
  reply: string;
  /** Of the last answer. None if there has been none that could be judged. */
  right: boolean | null;
  /** It was answered rightly, before the answer was shown. */
  solved: boolean;
  /** None until it is solved, or the answer is asked for. */
  explanation: Explanation | null;
};

export type PuzzleChoice = {
  /** It never changes, since browsers remember what has been solved by it. */
  id: string;
  title: string;
  game: string;
  stars: number;
};

export type Result = {
  /** The same for every ending of one deal, so that it is counted once. */
  id: string;
  winners: number[];
};

export type GamePickerView = {
  kind: "shelf";
  /** Both are empty while a game or a puzzle is open. */
  games: GameChoice[];
  puzzles: PuzzleChoice[];
  board: BoardView | ReviewView | PuzzleView | null;
  /** For the ladder. None while the game goes on, and for a replay. */
  result: Result | null;
};

export type AnswerPuzzle = {
  action: "answer";
  /** Typed text, or a move. */
  answer: unknown;
};

export type ShowAnswer = {
  action: "show_answer";
};

export type GoBack = {
  action: "go_back";
  place: number;
};

export type OpenPuzzle = {
  action: "open_puzzle";
  puzzle: string;
};

export type PutAway = {
  action: "put_away";
};

export type PuzzleCommand = AnswerPuzzle | ShowAnswer;

export type GamePickerCommand = Start | GoBack | OpenPuzzle | PutAway;
