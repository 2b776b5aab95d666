// Written by scripts/make_types.py from beanwidgets/room/views.py and beanwidgets/room/teacher_views.py and beanwidgets/room/teacher_commands.py.
import type { ClassList } from "../classroom/types";
import type { Pooled } from "../lesson/types";
import type { Character, GameChoice } from "../types";

export type Setting = boolean | number | string;

export type JoinView = {
  kind: "door";
  class_name: string;
  title: string;
  /** What must be typed before a name: the room's code, or the token of the page with no code. */
  needs: "code" | "token" | "link" | "name" | "card";
  note: string;
  /** A name that was typed, while the screen asks whether it is one of those that are `alike`. */
  typed_name: string;
  alike: string[];
};

export type ChairView = {
  /** Empty while the chair is free. */
  name: string;
  character: Character | null;
  mine: boolean;
  /** A bot is playing for this student. */
  stood_in: boolean;
  missed: "away" | "slow" | null;
};

export type TableView = {
  id: number;
  game: string;
  title: string;
  rules: string[];
  chairs: ChairView[];
  /** Those who have pressed "Play again", and are waiting for the rest. */
  rematch: string[];
  state: "waiting" | "playing" | "over";
};

export type StudentView = {
  kind: "desk";
  class_name: string;
  name: string;
  /** Their own sign-in code. */
  code: string;
  has_a_card: boolean;
  tabs: ("lesson" | "games")[];
  place: "lesson" | "games" | "shelf" | "nowhere" | "outside";
  /** What to address commands to, for the lesson or the game that is on screen. */
  inner: string;
  /** Why the screen is covered, if it is. */
  paused: string;
  hand_up: boolean;
  table: TableView | null;
  /** The tables with a free chair, for a student who has none. */
  waiting: TableView[];
};

export type Invitation = {
  url: string;
  /** What to type, in place of the link. */
  address: string;
  /** This computer's other addresses. */
  others: string[];
  code: string;
  /** There is a class list, so each student types their own code instead. */
  by_card: boolean;
  /** The rows of the link's QR code, with 1 for dark. */
  qr: string[];
  shared: boolean;
  /** Who can reach the room, and what they can see. */
  exposure: string;
};

export type Slide = {
  key: string;
  title: string;
};

export type ProjectorView = {
  kind: "projector";
  class_name: string;
  title: string;
  invitation: Invitation;
  here: number;
  slides: Slide[];
  /** The key of the one on show. Empty for the invitation. */
  slide: string;
  pooled: Pooled | null;
};

export type GiveCode = {
  action: "code" | "sign_in";
  code: string;
};

export type AskToJoin = {
  action: "join" | "join_afresh";
  name: string;
};

export type GoToTab = {
  action: "tab";
  tab: "lesson" | "games";
};

export type RaiseHand = {
  action: "hand";
  up: boolean;
};

export type SetHelp = {
  action: "help";
  show_chances: boolean | "guess";
  memory_aid: boolean;
  within: number;
  chances_for: number | null;
};

export type TableFor = {
  game: string;
  /** For each seat, a bot or None. */
  bots: (string | null)[];
  settings: Record<string, boolean | number | string>;
};

export type SetUpTable = {
  game: string;
  bots: (string | null)[];
  settings: Record<string, boolean | number | string>;
  action: "set_up";
};

export type AtTable = {
  action: "sit" | "begin" | "leave" | "take_back" | "rematch";
  table: number;
};

export type ReplaceWithBot = {
  action: "replace";
  table: number;
  seat: number;
};

export type ShowSlide = {
  action: "slide";
  key: string;
};

export type JoinCommand = GiveCode | AskToJoin;

export type StudentCommand = GoToTab | RaiseHand | SetHelp | SetUpTable | AtTable | ReplaceWithBot;

export type StudentRow = {
  id: number;
  name: string;
  here: boolean;
  where: string;
  /** What is left of their step. Empty once it is done, and None away from the lesson. */
  to_do: string | null;
  marks: number;
  /** Why they may need help. */
  stuck: string;
  /** Some of their work cannot be opened or drawn. */
  broken: boolean;
  hand_up: boolean;
};

export type StepWork = {
  step: number;
  title: string;
  asked: string;
  /** What the student did there, in sentences. */
  did: string[];
  /** It is a tally with some rolls on it. */
  has_rolls: boolean;
};

export type StudentDetails = {
  id: number;
  code: string;
  /** At the class's lesson, the latest first. */
  work: StepWork[];
  /** A line for each lesson that they have begun, and one for their games. */
  all_work: string[];
  /** Others whose names are like theirs. */
  alike: number[];
};

export type StepRow = {
  name: string;
  students: number;
  /** Of those, how many have done it. */
  done: number;
};

export type MistakeRow = {
  students: number;
  words: string;
  who: string;
};

export type QuestionRow = {
  label: string;
  step: string;
  tried: number;
  right: number;
  first_time: number;
  mistakes: MistakeRow[];
};

export type WrittenAnswers = {
  step: string;
  asked: string;
  /** Each student's name, and what they wrote. */
  answers: [string, string][];
};

export type ClassRow = {
  name: string;
  folder: string;
  students: number;
  /** It can be brought back until the day is over. */
  deleted: boolean;
};

export type DashboardView = {
  kind: "dashboard";
  class_name: string;
  classes: ClassRow[];
  invitation: Invitation;
  folder: string;
  trouble: string;
  notice: string;
  lesson: string;
  /** Each one's name, and its title. */
  lessons: [string, string][];
  steps: StepRow[];
  out_of: number;
  held_at: number | null;
  paused: boolean;
  locked: boolean;
  games_open: boolean;
  approving: boolean;
  /** The number and the name of each who is waiting to be let in. */
  awaiting: [number, string][];
  students: StudentRow[];
  /** The number and the name of each who was removed today, and can still be brought back. */
  removed: [number, string][];
  /** A device or a network has been refused any more new names. */
  names_refused: boolean;
  /** The student whom the teacher has opened. */
  opened: StudentDetails | null;
  /** For each of those who are about to be removed or merged, all of their work. */
  chosen: [number, string[]][];
  /** Of the lists below, only this one is filled in. */
  tab: "students" | "questions" | "writing" | "tables";
  questions: QuestionRow[];
  writing: WrittenAnswers[];
  tables: TableView[];
  games: GameChoice[];
};

export type Closed = {
  kind: "closed";
  words: string;
};

export type ChangeLesson = {
  /** A lesson that is given moves the class only if it is not the one that was given last time. */
  action: "lesson" | "give_lesson";
  /** Empty for none. */
  name: string;
};

export type AddLesson = {
  action: "add_lesson";
  name: string;
  file: string;
  source: string;
};

export type HoldAt = {
  action: "hold";
  step: number | null;
};

export type Flip = {
  action: "switch";
  switch: "paused" | "locked" | "games_open" | "approving";
  on: boolean;
};

export type RenameStudent = {
  action: "rename";
  student: number;
  name: string;
};

export type AboutStudent = {
  action: "lower_hand" | "new_code" | "key" | "card";
  student: number;
};

export type ClearRolls = {
  action: "clear_rolls";
  student: number;
  step: number;
};

export type AboutStudents = {
  action: "remove" | "restore" | "approve" | "turn_away";
  students: number[];
};

export type MergeStudents = {
  action: "merge";
  keep: number;
  other: number;
};

export type SeatStudents = {
  game: string;
  bots: (string | null)[];
  settings: Record<string, boolean | number | string>;
  action: "seat";
  students: number[];
};

export type EndTable = {
  action: "end";
  table: number;
};

export type ShowTab = {
  action: "show";
  tab: "students" | "questions" | "writing" | "tables";
  student: number | null;
  /** Those who are about to be removed or merged. */
  chosen?: number[];
};

export type AskForLink = {
  action: "link";
  screen: "teacher" | "projector";
};

export type SetAddress = {
  /** Its address at a proxy; or which of this computer's to put in the QR code. */
  action: "address" | "network";
  address: string;
};

export type SetLanguage = {
  action: "language";
  /** Empty to let each browser choose. */
  language: string;
};

export type NameClass = {
  action: "new_class" | "rename_class" | "give_class";
  name: string;
};

export type OpenClass = {
  action: "open_class";
  folder: string;
};

export type EnrolText = {
  action: "enrol_text";
  text: string;
};

export type EnrolFile = {
  action: "enrol_file";
  /** Its name, and its bytes in base 64. */
  file: string;
  data: string;
};

export type EnrolList = {
  action: "enrol";
  class_list: ClassList;
};

export type AskForFile = {
  action: "gradebook" | "marks" | "writing" | "guesses" | "rolls" | "codes" | "cards" | "notes";
};

export type TeacherPress = {
  action: "share" | "stop" | "look" | "attach" | "delete_removed" | "allow_names" | "latest_class" | "delete_class" | "restore_class" | "delete_class_now";
};

export type DashboardCommand = ChangeLesson | AddLesson | HoldAt | Flip | RenameStudent | AboutStudent | ClearRolls | AboutStudents | MergeStudents | SeatStudents | ReplaceWithBot | EndTable | ShowTab | AskForLink | SetAddress | SetLanguage | NameClass | OpenClass | EnrolText | EnrolFile | EnrolList | AskForFile | TeacherPress;
