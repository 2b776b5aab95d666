// Written by scripts/make_types.py from beanwidgets/room/views.py and beanwidgets/room/exams/views.py and beanwidgets/room/teacher_views.py and beanwidgets/room/teacher_commands.py.
import type { ClassList } from "../classroom/types";
import type { Node, Pooled } from "../lesson/types";
import type { Character, GameChoice, ReplayView, SetHelp } from "../types";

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
  tabs: ("lesson" | "practice" | "games" | "workshop" | "test")[];
  place: "lesson" | "practice" | "games" | "workshop" | "shelf" | "nowhere" | "outside" | "test";
  /** What to address commands to, for the lesson or the game that is on screen. */
  inner: string;
  /** Why the screen is covered, if it is. */
  paused: string;
  hand_up: boolean;
  /** What each unread comment from the teacher is about, and its words. */
  comments: [string, string][];
  table: TableView | null;
  /** The tables with a free chair, for a student who has none. */
  waiting: TableView[];
};

export type PreviewView = {
  kind: "preview";
  class_name: string;
  inner: string;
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

export type LeagueRow = {
  name: string;
  place: number;
  /** Its share of the wins, and the ends of the 95 % interval. */
  share: number;
  low: number;
  high: number;
  figures: string;
  /** How many places it has gone up since the round before. */
  climbed: number;
};

export type LeagueRound = {
  about: string;
  verdict: string;
  rows: LeagueRow[];
};

export type LeagueSlide = {
  round: LeagueRound | null;
  final: ReplayView | null;
  problem: string;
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
  league: LeagueSlide | null;
  /** A step that the teacher chose, and any written answers to it. */
  step: Node[];
  answers: string[];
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
  tab: "lesson" | "practice" | "games" | "workshop" | "test";
};

export type RaiseHand = {
  action: "hand";
  up: boolean;
};

export type ReadComments = {
  action: "read_comments";
  /** How many were on screen. Another may have come since. */
  count: number;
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

export type StudentCommand = GoToTab | RaiseHand | ReadComments | SetHelp | SetUpTable | AtTable | ReplaceWithBot;

export type ExamQuestion = {
  words: Node[];
  form: "number" | "choice" | "cells" | "blanks" | "model";
  figure: Node[];
  options: string[];
  draft: string;
  /** Why the answer so far cannot be read, if it cannot. */
  problem: string;
};

export type ExamView = {
  kind: "test";
  title: string;
  stage: "before" | "under way" | "handed in";
  instructions: string;
  /** None if there is no clock. */
  seconds_left: number | null;
  /** All of them, so that a page that has lost the network can still move among them. */
  questions: ExamQuestion[];
  /** The one that they were last at. Past the last is the page for handing in. */
  place: number;
};

export type MarkedQuestion = {
  name: string;
  words: Node[];
  mark: number;
  /** What the student gave, and what was wrong with it if that is known. */
  theirs: Node[];
  working: Node[];
  from_the_teacher: string;
};

export type ExamResultsView = {
  kind: "test results";
  name: string;
  /** The name and the title of each whose marks they may see. */
  tests: [string, string][];
  marks: number;
  from_the_teacher: string;
  questions: MarkedQuestion[];
};

export type ExamPress = {
  /** With "time", a page that has just been shown asks how long is left. */
  action: "start_test" | "hand_in_test" | "time";
};

export type SaveAnswer = {
  action: "draft";
  step: number;
  text: string;
};

export type ShowResults = {
  action: "show_test";
  name: string;
};

export type ExamCommand = ExamPress | ShowResults;

export type StudentRow = {
  id: number;
  name: string;
  here: boolean;
  where: string;
  /** What is left of their step. Empty once it is done, and None away from the lesson. */
  to_do: string | null;
  /** How many questions they have gone past without a try. */
  skipped: number;
  /** None until they have opened the lesson. */
  marks: number | null;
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
  /** What the student did there, in sentences and figures. */
  did: (Node | string)[];
  /** It is a tally with some rolls on it. */
  has_rolls: boolean;
  /** None until it is tried or marked. `out_of` is 0 for a step with no mark. */
  mark: number | null;
  out_of: number;
  /** The teacher has changed a question's mark. */
  changed: boolean;
  comment: string;
};

export type HandInRow = {
  id: number;
  file: string;
  /** The name in it, and its lesson and marks. */
  name: string;
  about: string;
  note: string;
  /** With "beside", the student has done that lesson before, with other numbers. */
  state: "waiting" | "joined" | "beside" | "refused";
  /** Whose it is. While it waits, whose it is likely to be. */
  student: number | null;
};

export type Attempt = {
  lesson: string;
  /** As text, since it may be too big for a browser's numbers. */
  seed: string;
  about: string;
  counts: boolean;
};

export type StudentDetails = {
  id: number;
  code: string;
  lesson: string;
  work: StepWork[];
  /** On the whole of that lesson. None if there is none to comment on. */
  comment: string | null;
  /** A line for each lesson that they have begun, and one for their games. */
  all_work: string[];
  attempts: Attempt[];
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
  students: number;
  tried: number;
  right: number;
  first_time: number;
  not_answered: string;
  mistakes: MistakeRow[];
};

export type WrittenAnswer = {
  student: number;
  name: string;
  text: string;
  mark: number | null;
  /** It has been changed since it was marked. */
  rewritten: boolean;
  comment: string;
};

export type WrittenAnswers = {
  step: number;
  name: string;
  asked: string;
  look_for: string[];
  answers: WrittenAnswer[];
};

export type GridColumn = {
  name: string;
  /** A question's number. */
  label: string;
};

export type GridRow = {
  id: number;
  name: string;
  /** None if they have not begun. */
  marks: number | null;
  states: ("first" | "later" | "wrong" | "done" | "begun" | "skipped" | "ahead")[];
  /** The steps whose marks the teacher has changed. */
  changed: number[];
};

export type StepGrid = {
  columns: GridColumn[];
  rows: GridRow[];
  out_of: number;
};

export type TermRow = {
  id: number;
  name: string;
  /** For each lesson: the marks, what they are out of, and each question's state between spaces. */
  cells: ([number, number, string] | null)[];
};

export type TermGrid = {
  /** Each one's name, and what to show for it. */
  lessons: [string, string][];
  rows: TermRow[];
};

export type PractisedSkill = {
  name: string;
  /** For each student who has tried it: their id, how well they know it, and that in words. */
  students: [number, number, string][];
  mastered: number;
  /** The names of those who last got it wrong, and have not put that right. */
  struggling: string;
};

export type SittingRow = {
  id: number;
  name: string;
  stage: "before" | "under way" | "handed in";
  let_in: boolean;
  answered: number;
  minutes_left: number | null;
  extra_minutes: number;
  marks: number | null;
};

export type SkillRow = {
  label: string;
  skill: string;
  missed: number;
  sat: number;
  /** The commonest. */
  mistake: string;
};

export type ExamReport = {
  name: string;
  about: string;
  state: "ready" | "open" | "ended" | "released";
  questions: number;
  has_a_clock: boolean;
  /** Nobody has begun it, so it can be deleted. */
  untouched: boolean;
  sittings: SittingRow[];
  skills: SkillRow[];
};

export type ClassRow = {
  name: string;
  folder: string;
  students: number;
  /** It can be brought back until the day is over. */
  deleted: boolean;
};

export type BotRow = {
  student: number;
  owner: string;
  name: string;
  /** The league that is running has this very bot. */
  playing: boolean;
};

export type BotsView = {
  /** Students have the workshop's tab. */
  open: boolean;
  rows: BotRow[];
  /** Of the league that is running, and the key of the one that is on the projector. */
  slides: Slide[];
  slide: string;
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
  tests: [string, string][];
  /** The name of the one that is on the class's screens. */
  running_test: string;
  steps: StepRow[];
  out_of: number;
  held_at: number | null;
  paused: boolean;
  /** The projector has a step or some answers on it, which the teacher chose here. */
  projecting: boolean;
  locked: boolean;
  games_open: boolean;
  practice_open: boolean;
  approving: boolean;
  /** The number and the name of each who is waiting to be let in. */
  awaiting: [number, string][];
  students: StudentRow[];
  /** The number and the name of each who was removed today, and can still be brought back. */
  removed: [number, string][];
  /** A device or a network has been refused any more new names. */
  names_refused: boolean;
  hand_ins: HandInRow[];
  /** How many times a student has more than one attempt at a lesson. */
  done_twice: number;
  /** The student whom the teacher has opened. */
  opened: StudentDetails | null;
  /** For each of those who are about to be removed or merged, all of their work. */
  chosen: [number, string[]][];
  /** Of the lists below, only this one is filled in. */
  tab: "students" | "grid" | "term" | "skills" | "questions" | "writing" | "tests" | "tables" | "bots";
  /** The lesson that they are of, which need not be the class's. */
  looking_at: string;
  grid: StepGrid | null;
  term: TermGrid | null;
  /** Those that most students need to work on come first. */
  skills: PractisedSkill[];
  questions: QuestionRow[];
  writing: WrittenAnswers[];
  test: ExamReport | null;
  /** How many marked questions each lesson has. */
  question_counts: Record<string, number>;
  tables: TableView[];
  bots: BotsView | null;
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

export type GatherAt = {
  action: "gather";
  step: number;
};

export type ShowStep = {
  lesson: string;
  step: number;
  action: "preview" | "project";
};

export type ProjectAnswers = {
  lesson: string;
  step: number;
  action: "project_answers";
  students: number[];
};

export type GiveMark = {
  lesson: string;
  step: number;
  action: "mark";
  student: number;
  /** None takes the teacher's mark away. */
  mark: number | null;
};

export type GiveComment = {
  action: "comment";
  student: number;
  lesson: string;
  /** None for the whole lesson. */
  step: number | null;
  text: string;
};

export type MakeExam = {
  /** A test that is set starts at once, unless the same one is running. */
  action: "make_test" | "set_test";
  lessons: string[];
  questions: number;
  minutes: number | null;
  /** Each student who has extra time, and how many minutes. */
  extra_time: [number, number][];
};

export type AboutExam = {
  action: "start_test" | "end_test" | "release_test" | "delete_test" | "test_papers" | "test_keys";
  test: string;
};

export type AddTime = {
  action: "add_time";
  test: string;
  students: number[];
  minutes: number;
};

export type LetIntoExam = {
  action: "let_in";
  test: string;
  student: number;
};

export type Flip = {
  action: "switch";
  switch: "paused" | "locked" | "games_open" | "practice_open" | "workshop_open" | "approving";
  on: boolean;
};

export type RenameStudent = {
  action: "rename";
  student: number;
  name: string;
};

export type AboutStudent = {
  action: "lower_hand" | "new_code" | "card" | "withdraw_bot";
  student: number;
};

export type AskForKey = {
  action: "key";
  student: number;
  /** If it is not the class's. */
  lesson?: string;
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
  tab: "students" | "grid" | "term" | "skills" | "questions" | "writing" | "tests" | "tables" | "bots";
  student: number | null;
  /** Those who are about to be removed or merged. */
  chosen?: number[];
  /** The lesson to look at, if it is not the class's; and the student's step to show first. */
  lesson?: string;
  step?: number | null;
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

export type UploadFile = {
  action: "enrol_file" | "hand_ins";
  /** Its name, and its bytes in base 64. */
  file: string;
  data: string;
};

export type EnrolList = {
  action: "enrol";
  class_list: ClassList;
};

export type MatchHandIns = {
  action: "match_hand_ins";
  /** Each row's id, with its student's. That is 0 for a new student. */
  matches: [number, number][];
};

export type AboutAttempt = {
  action: "count_attempt" | "delete_attempt";
  student: number;
  lesson: string;
  seed: string;
};

export type UndoHandIn = {
  action: "undo_hand_in";
  row: number;
};

export type AskForSite = {
  action: "site" | "scorm";
  /** Empty for all of ours. */
  lesson: string;
};

export type AskForFile = {
  action: "gradebook" | "marks" | "writing" | "guesses" | "rolls" | "codes" | "cards" | "notes";
};

export type TeacherPress = {
  action: "share" | "stop" | "look" | "attach" | "release" | "start_league" | "end_league" | "stop_projecting" | "delete_removed" | "allow_names" | "clear_hand_ins" | "count_best" | "latest_class" | "delete_class" | "restore_class" | "delete_class_now";
};

export type DashboardCommand = ChangeLesson | AddLesson | HoldAt | GatherAt | ShowStep | ProjectAnswers | GiveMark | GiveComment | MakeExam | AboutExam | AddTime | LetIntoExam | Flip | RenameStudent | AboutStudent | ClearRolls | AboutStudents | MergeStudents | SeatStudents | ReplaceWithBot | EndTable | ShowTab | AskForLink | SetAddress | SetLanguage | NameClass | OpenClass | EnrolText | UploadFile | MatchHandIns | AboutAttempt | UndoHandIn | AskForSite | EnrolList | AskForFile | AskForKey | ShowSlide | TeacherPress;
