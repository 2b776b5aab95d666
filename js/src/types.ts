// What Python sends. beanwidgets/widgets/ builds each of these from an allow-list.

export interface Seat {
  name: string;
  bot: string | null;
}

export interface JumbleTable {
  hands: string[][];
  faces: string[] | null;
  results: string[] | null;
  round: number;
  caller: number;
  seat: number | null;
  grabbed: [number, string] | null;
  winner: number | null;
}

export interface Card {
  name: string;
  beans: string[];
  points: number;
}

export interface Menu {
  name: string;
  dishes: (Card & { limit: number })[];
}

export interface MoonTable {
  /** "1" for each slot that holds a token. */
  slots: string;
  up: [number, string][];
  result: string | null;
  recipes: Card[];
  deck: number;
  turn: number;
  seat: number | null;
  scores: number[];
  served: number[][];
  spare: [string, number][][];
  taken: number[];
}

export type Table = JumbleTable | MoonTable;

/** `change` holds only what differs from the frame before. */
export interface Frame {
  at: number;
  text: string;
  beat: string;
  change: Partial<Table>;
}

export interface Chance {
  label: string;
  fraction: string;
  percent: string;
  value: number;
  counted: string;
  question: string;
  working: [string, string][];
  recall?: string;
}

export interface Chances {
  ask: string | null;
  guess: string | null;
  heading: string;
  rows: Chance[];
  recipes: Chance[];
  slots: Record<string, string>;
  expected: string;
  counts: [string, number, number][];
}

export interface Forecast {
  rev: number;
  win: string[];
  values: number[];
  method: string;
  sampled: boolean;
  grabs: Record<string, string>;
  note: string;
}

export interface Scorecard {
  lines: [string, string[], string, number][];
  leftovers: [string, number][];
  total: number;
}

export interface Setup {
  most: number;
  bots: string[];
  switches: [string, string, boolean][];
  pools: [string, string][];
  pool: string;
}

export interface Scene {
  game: "jumble" | "moonbeans";
  title: string;
  players: Seat[];
  menus: Menu[];
}

export interface BoardView extends Scene {
  kind: "board";
  rev: number;
  /** Changes when the log stops being an extension of what was shown. */
  epoch: number;
  table: Table;
  frames: Frame[];
  status: string;
  last: string;
  /** What the people at the screen may do now. */
  turn: "roll" | "grab" | "shout" | "flip" | "give_back" | "step" | "over";
  moves: unknown[];
  undo: boolean;
  branch: boolean;
  aided: boolean;
  autosave: string | null;
  /** The games that this one replaced, latest first. `last` is the place of one just replaced. */
  earlier: { games: string[]; last: number | null };
  setup: Setup;
  chances: Chances | null;
  ghosts: Record<string, string>;
  scorecards: Scorecard[];
}

export interface Remark {
  frame: number;
  text: string;
}

export interface ReviewView extends Scene {
  kind: "review";
  frames: (Frame & { win: number[]; error: number; note: string })[];
  method: string;
  ledger: number[][];
  noise: number[] | null;
  turning: Remark[];
  decisions: Remark[];
  summary: string[];
  memory: { text: string; rows: [string, number, number][] }[];
  guesses: { text: string; points: [number, number, number][] } | null;
  back: boolean;
  autosave?: null;
}

export interface ExplorerSettings {
  bots: string[];
  switches: Record<string, boolean>;
  sliders: Record<string, number>;
}

export interface ExplorerView {
  kind: "explorer";
  game: "jumble" | "moonbeans";
  title: string;
  settings: ExplorerSettings;
  most: number;
  bots: string[];
  switches: [string, string][];
  sliders: [string, string, number, number][];
  n: number;
  target: number;
  rows: { name: string; share: string; interval: string; exact: string }[];
  stops: number[];
  shares: number[][];
  exact: number[] | null;
  length: string;
  code: string;
  problem: string;
}

export interface ExerciseView {
  kind: "exercise";
  question: string;
  picture: string | null;
  described: string;
  answer: string;
  right: boolean | null;
  reply: string;
  /** Some attempt was right, even if the last was not. */
  earned: boolean;
  saved: boolean;
  problem: string;
}

export interface HandInView {
  kind: "hand_in";
  marks: string;
  /** Each file's name, and its contents as a data address. */
  files: [string, string][];
  problem: string;
}

export interface TallyView {
  kind: "tally";
  counts: [string, number][];
  sentence: string;
  csv: string;
  undo: boolean;
  autosave: string | null;
  problem: string;
}

export type View = BoardView | ReviewView | ExplorerView | ExerciseView | TallyView | HandInView;

export interface Traits {
  view: View;
  working: boolean;
  forecast: Forecast | null;
  speed: number;
  show_chances: boolean | "guess";
  memory_aid: boolean;
  hold_flips: boolean;
  projector: boolean;
}
