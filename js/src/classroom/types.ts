// Written by scripts/make_types.py from beanwidgets/classroom/views.py and beanwidgets/classroom/gradebook/class_list.py.

export type ExerciseView = {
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
};

export type HandInView = {
  kind: "hand_in";
  marks: string;
  /** Each file's name, and its contents as a data address. */
  files: [string, string][];
  problem: string;
};

export type TallyView = {
  kind: "tally";
  counts: [string, number][];
  /** What each of those faces is called. */
  names: string[];
  sentence: string;
  csv: string;
  undo: boolean;
  autosave: string | null;
  problem: string;
};

export type Check = {
  action: "check";
  text: string;
};

export type AddRoll = {
  action: "add";
  face: string;
};

export type GoBack = {
  action: "undo" | "start_again";
};

export type TallyCommand = AddRoll | GoBack;

export type Listed = {
  /** With the first name first. */
  name: string;
  /** What the export's identifying columns hold, by heading. */
  cells: Record<string, string>;
};

export type ClassList = {
  platform: "canvas" | "moodle" | "classroom" | "plain";
  /** Of the identifying columns. Empty for names alone. */
  headings: string[];
  students: Listed[];
};
