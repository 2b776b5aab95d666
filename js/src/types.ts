// Written by scripts/make_types.py from beanwidgets/core/views.py and beanwidgets/boards/views.py.

export type Setting = boolean | number | string;

export type Reply = {
  error?: string;
  /** The command worked, and there is something to know. */
  notice?: string;
  /** The command is still under way. */
  progress?: string;
  /** Its text, or a zip in base 64. */
  file?: string;
  /** What to save it as, if the screen cannot tell. */
  file_name?: string;
  /** A page to open. */
  link?: string;
  /** Of the class that a dashboard is to show next. */
  folder?: string;
};

export type Words = {
  language: string;
  /** Each that it can be switched to, after its code. */
  languages: [string, string][];
  /** The front end's own messages in that language, as JSON. Empty for English. */
  catalogue: string;
};

export type Control = {
  kind: "switch" | "choice" | "slider";
  key: string;
  label: string;
  value: boolean | number | string;
  /** A choice's values, each with its words. */
  offered?: ([boolean | number | string, string])[];
  /** A slider's range. */
  low?: number;
  high?: number;
  /** Controls with one heading are folded away together. */
  heading?: string;
  /** It shows only while these controls, or "players", lie in these ranges. A switch is 0 or 1. */
  needs?: Record<string, [number, number]>;
  /** Until it is set itself, it has the value of the control with this key. */
  follows?: string;
};

export type Character = {
  name: string;
  /** A drawing in js/art/faces. */
  face: string;
  /** How hard it is to beat, from 1 to 6. With 0, that is not known. */
  stars: number;
  level: string;
  about: string;
  cheer: string;
  groan: string;
};

export type Hint = {
  /** The moves to point at. */
  moves: unknown[];
  words: string;
  detail: string;
};

export type ChanceRow = {
  label: string;
  fraction: string;
  percent: string;
  value: number;
  counted: string;
  question: string;
  working: [string, string][];
  note: string;
};

export type Seat = {
  name: string;
  bot: string | null;
};

export type Seated = {
  name: string;
  bot: string | null;
  character: Character | null;
};

export type Scene = {
  /** The part of the front end that draws this game. */
  game: string;
  title: string;
  players: Seated[];
  house_rules: string[];
  fixed: Record<string, unknown>;
};

export type Frame = {
  at: number;
  text: string;
  beat: string;
  /** Only what differs on the table from the frame before. */
  change: Record<string, unknown>;
};

export type Chances = {
  ask: string | null;
  guess: string | null;
  /** A player can be picked, and this is who has been. */
  by_player: boolean;
  seat: number | null;
  heading: string;
  rows: ChanceRow[];
  /** Empty, or for each row, its chance for somebody who remembers everything. */
  with_recall: ChanceRow[];
  /** What the game's length is counted in. */
  unit: string;
  /** There is something to look several rounds ahead for. */
  looks_ahead: boolean;
  /** Looking several rounds ahead: the labels of the rows that an AheadView will bring. */
  awaited: string[];
  expected: string;
  counts: [string, number, number][];
};

export type AheadView = {
  rev: number;
  within: number;
  seat: number | null;
  rows: ChanceRow[];
  /** Why some rows will not come. */
  note: string;
};

export type ForecastView = {
  rev: number;
  heading: string;
  /** By seat, its chance to win or its mean score, and the length of its bar. */
  win: string[];
  values: number[];
  method: string;
  /** The words on a button that would give a better forecast, if one would. */
  sharpen: string;
  hints: Record<string, string>;
  note: string;
};

export type Setup = {
  seats: number[];
  bots: string[];
  controls: Control[];
};

export type TableSetup = {
  seats: number[];
  bots: string[];
  controls: Control[];
  /** Who is playing now. A bot's seat has no name. */
  players: Seat[];
  /** Who each of the bots is. */
  cast: Record<string, Character>;
};

export type Earlier = {
  /** The games that this one replaced, latest first. */
  games: string[];
  /** The place of one that was replaced just now. */
  last: number | null;
  /** That one had not ended. */
  unfinished: boolean;
};

export type Company = {
  /** The viewer's. */
  seat: number;
  /** Nobody else at the table is a person. */
  alone: boolean;
  /** Where everybody acts at once, the seats that have. */
  ready: number[];
};

export type BoardView = {
  game: string;
  title: string;
  players: Seated[];
  house_rules: string[];
  fixed: Record<string, unknown>;
  kind: "board";
  rev: number;
  /** Changes when the log stops being an extension of what was shown. */
  epoch: number;
  table: Record<string, unknown>;
  frames: Frame[];
  status: string;
  last: string;
  /** What this viewer may do now: "step", "wait", "over", or a word of the game's own. */
  turn: string;
  moves: unknown[];
  undo: boolean;
  reviewable: boolean;
  branch: boolean;
  aided: boolean;
  memory_aid: boolean;
  /** This viewer may ask for a hint now, and the one that they have been given. */
  hintable: boolean;
  hint: Hint | null;
  autosave: string | null;
  earlier: Earlier;
  /** None at a table that has been set for the player. */
  setup: TableSetup | null;
  chances: Chances | null;
  /** Whether this game has any chance to guess. */
  guessable: boolean;
  extras: Record<string, unknown>;
  company: Company | null;
};

export type ReviewFrame = {
  at: number;
  text: string;
  beat: string;
  change: Record<string, unknown>;
  win: number[];
  error: number;
  note: string;
  /** What a turning point is about, by the game's own numbers. */
  marked: number[];
  /** The number of events after which "Play on from here" starts. */
  resume: number;
};

export type Remark = {
  frame: number;
  text: string;
};

export type Memory = {
  text: string;
  heads: string[];
  rows: [string, number, number][];
};

export type Guesses = {
  text: string;
  points: [number, number, number][];
};

export type WayOut = {
  action: "review_again" | "close_review" | "resume_branch";
  words: string;
};

export type ReviewView = {
  game: string;
  title: string;
  players: Seated[];
  house_rules: string[];
  fixed: Record<string, unknown>;
  kind: "review";
  frames: ReviewFrame[];
  /** The answer to the review's title. Empty until the figures are final. */
  answer: string;
  /** Where the review follows scores, and not chances: the lowest and the highest on its chart. */
  points: [number, number] | null;
  /** What a player's choices are compared with. */
  yardstick: string;
  method: string;
  /** What is still being worked out. Until it is, a frame's `win` and any list may be empty. */
  refining: string;
  ledger: number[][];
  noise: number[] | null;
  turning: Remark[];
  /** The sentence for when there are none. */
  no_turning: string;
  decisions: Remark[];
  summary: string[];
  memory: Memory[];
  guesses: Guesses | null;
  ways_out: WayOut[];
};

export type GameChoice = {
  game: string;
  title: string;
  setup: TableSetup;
  /** It has been started, and can be gone back to. */
  under_way: boolean;
};

export type ReplayView = {
  game: string;
  title: string;
  players: Seated[];
  house_rules: string[];
  fixed: Record<string, unknown>;
  frames: Frame[];
  /** For each frame, anything more to say of it. */
  notes: string[];
};

export type ReplaysView = {
  kind: "replays";
  games: ReplayView[];
};

export type ExplorerRow = {
  name: string;
  share: string;
  interval: string;
  exact: string;
};

export type ExplorerView = {
  kind: "explorer";
  game: string;
  title: string;
  seated: string[];
  setup: Setup;
  /** The character of each bot on offer. */
  names: Record<string, string>;
  n: number;
  target: number;
  rows: ExplorerRow[];
  stops: number[];
  shares: number[][];
  exact: number[] | null;
  summary: string;
  /** What stopped the games, which may be a traceback. */
  problem: string;
  notes: string[];
  /** Empty if no line can repeat the results. */
  code: string;
  /** Goes up with each change that was asked for, so that a refused one can be put back. */
  changes: number;
};

export type Play = {
  rev: number;
  action: "play";
  move: unknown;
};

export type Press = {
  rev: number;
  action: "step" | "undo" | "again" | "sharpen" | "review" | "hint";
};

export type NewGame = {
  rev: number;
  action: "new";
  players: Seat[];
  settings: Record<string, boolean | number | string>;
};

export type CarryOn = {
  rev: number;
  action: "carry_on";
  place: number;
};

export type MakeGuess = {
  rev: number;
  action: "guess";
  text: string;
};

export type ChangeScreen = {
  action: "review_again" | "close_review" | "resume_branch";
};

export type Branch = {
  action: "branch";
  at: number;
};

export type Export = {
  action: "export";
};

export type SetTable = {
  action: "set";
  bots?: string[];
  settings?: Record<string, boolean | number | string>;
};

export type SetSeat = {
  action: "seat";
  place: number;
  bot: string;
};

export type Resize = {
  action: "resize";
  more: boolean;
};

export type PlayMore = {
  action: "more";
  n: number;
};

export type Halt = {
  action: "stop" | "reset";
};

export type SetHelp = {
  action: "help";
  show_chances: boolean | "guess";
  memory_aid: boolean;
  within: number;
  chances_for: number | null;
};

export type Start = {
  action: "start";
  place: number;
  players: Seat[];
  settings: Record<string, boolean | number | string>;
};

export type BoardCommand = Play | Press | NewGame | CarryOn | MakeGuess;

export type ReviewCommand = Branch | Export;

export type ExplorerCommand = SetTable | SetSeat | Resize | PlayMore | Halt;
