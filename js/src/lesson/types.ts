// Written by scripts/make_types.py from beanwidgets/classroom/lessons/views.py.
import type { BoardView, ReviewView } from "../types";

export type ModelData = {
  device: "spinner" | "bag" | "die" | "coin";
  /** Each kind's label and weight. */
  parts: [string, number][];
  draws: number;
  replace: boolean;
  measure: "result" | "count" | "total" | "mean" | "wait" | "same";
  /** The place of the kind that is counted, or waited for. */
  target: number;
};

export type ModelEditor = {
  /** What is shown until the student changes something. */
  start: ModelData;
  /** What to call each label. */
  names: Record<string, string>;
  may_change: ("device" | "kinds" | "weights" | "draws" | "measure")[];
  /** Its weights are a secret, so those in `start` mean nothing. */
  hidden: boolean;
};

export type Curve = {
  /** Each place where an edge can lie: its value, and the area to the left of it. */
  stops: [number, number][];
  /** The places of the two edges, until they are moved. */
  edges: [number, number];
  /** The edges are an answer. Otherwise they are moved just to see the area. */
  is_asked: boolean;
};

export type Node = {
  tag: string;
  look: string;
  inside: (Node | string)[];
  attributes?: Record<string, string | number>;
  editor?: ModelEditor;
  curve?: Curve;
};

export type Tick = {
  at: number;
  label: string;
};

export type Trace = {
  name: string;
  points: [number, number][];
  /** The outline of its margin of error. */
  band: [number, number][];
  exact: number | null;
};

export type Column = {
  left: number;
  width: number;
  seen: number;
  outline: number;
  /** What it counts, if that may be a colour. */
  kind: string;
};

export type Span = {
  number: number;
  at: number;
  low: number;
  high: number;
  missed: boolean;
};

export type Chart = {
  across: string;
  up: string;
  x_ticks: Tick[];
  y_ticks: Tick[];
  traces: Trace[];
  columns: Column[];
  /** The height of one result, if the columns are drawn as piles of dots. Otherwise 0. */
  dot: number;
  spans: Span[];
  /** Lines right across the chart, and right up it. */
  levels: number[];
  marks: number[];
  /** Each sort of mark, with its meaning. */
  legend: [string, string][];
  /** The same facts as a table. `stops` says where each row lies across the chart. */
  heads: string[];
  rows: string[][];
  stops: number[];
};

export type Pooled = {
  findings: string[];
  /** Each guess, how many made it, and whether the viewer did. */
  bars: [string, number, boolean][];
  charts: Chart[];
};

export type Suspect = {
  name: string;
  belief: number;
  percent: string;
  record: string;
};

export type Reading = {
  asked: string;
  options: string[];
  chosen: string;
  right: boolean;
  reply: string;
};

export type SamplerPanel = {
  editor: ModelEditor;
  /** The model as it was last sent, in JSON. Empty while it is the editor's start. */
  draft: string;
  /** Why the model cannot be run, if it cannot. */
  problem: string;
  /** How the exact chances are found, and the Python for them. Empty while they are kept back. */
  working: string;
  code: string;
};

export type ExperimentView = {
  kind: "experiment";
  trials: number;
  full: boolean;
  /** How many trials each button makes, with its words. */
  buttons: [number, string][];
  /** The dice to choose among, if there is a choice. */
  suspects: Suspect[];
  /** The latest trial, as drawings and in words. */
  last: string[];
  last_words: string;
  chart: Chart;
  findings: string[];
  reading: Reading | null;
  sampler: SamplerPanel | null;
};

export type SamplerView = {
  kind: "sampler";
  experiment: ExperimentView;
};

export type PredictionView = {
  kind: "prediction";
  options: string[];
  /** Empty until it is locked. */
  made: string;
};

export type WritingView = {
  kind: "writing";
  text: string;
  most: number;
};

export type RollsView = {
  kind: "rolls";
  counts: [string, number][];
  /** What each of those faces is called. */
  names: string[];
  wanted: number;
  undo: boolean;
  /** The last roll, if it was made on screen. */
  thrown: string | null;
  sentence: string;
};

export type QuestionView = {
  kind: "question";
  form: "number" | "choice" | "cells" | "blanks" | "model";
  /** Its number. Empty for one that earns no mark. */
  label: string;
  figure: Node[];
  options: string[];
  draft: string;
  /** The last answer that was checked, and what became of it. */
  typed: string;
  right: boolean | null;
  reply: string;
  wrong_blanks: number[];
  tries: number;
  may_see_solution: boolean;
  /** Empty until the question is closed. */
  answer: string;
};

export type PlayView = {
  kind: "play";
  board: BoardView | ReviewView;
};

export type HandInStep = {
  kind: "finish";
};

export type TaskView = ExperimentView | PredictionView | WritingView | RollsView | QuestionView | PlayView | HandInStep;

export type StepView = {
  index: number;
  name: string;
  words: Node[];
  task: ExperimentView | PredictionView | WritingView | RollsView | QuestionView | PlayView | HandInStep | null;
  /** What is still to do here. Empty once the step is done. */
  to_do: string;
  may_skip: boolean;
  /** Their own mark for it, and their comment. */
  from_the_teacher: string;
  /** Empty until the step is done. */
  after: Node[];
};

export type StepMark = {
  /** Empty for a step that lies ahead, since its name may give something away. */
  name: string;
  state: "ahead" | "open" | "done" | "right" | "shown";
  /** A question's number. */
  label: string;
};

export type Returning = {
  id: string;
  name: string;
  /** Where they got to, and when, which tells two of one name apart. */
  about: string;
};

export type WhoView = {
  title: string;
  goal: string;
  /** None until a name is given. */
  student: string | null;
  may_change_student: boolean;
  /** Stands for this student's work at this lesson. */
  owner: string;
  /** A name that was typed, while the screen asks whether it is one of `returning`. */
  typed_name: string;
  /** Those who have work here to carry on with. */
  returning: Returning[];
  notice: string;
  problem: string;
  file: string;
  saved: boolean;
  /** The teacher sees the work as it is done, so there is nothing to hand in. */
  live: boolean;
};

export type LessonView = {
  title: string;
  goal: string;
  student: string | null;
  may_change_student: boolean;
  owner: string;
  typed_name: string;
  returning: Returning[];
  notice: string;
  problem: string;
  file: string;
  saved: boolean;
  live: boolean;
  kind: "lesson";
  minutes: number;
  offers_practice: boolean;
  /** The last step that the teacher allows for now. */
  held_at: number | null;
  marks: number;
  out_of: number;
  steps: StepMark[];
  step: StepView | null;
};

export type SkillView = {
  name: string;
  /** How well it is known, from 0 to 1. */
  known: number;
  /** That in a word or two. */
  state: string;
};

export type PracticeView = {
  title: string;
  goal: string;
  student: string | null;
  may_change_student: boolean;
  owner: string;
  typed_name: string;
  returning: Returning[];
  notice: string;
  problem: string;
  file: string;
  saved: boolean;
  live: boolean;
  kind: "practice";
  /** The question's number, which commands give as their `step`. */
  number: number;
  skill: string;
  /** Why this question has come up, if there is something to say. */
  why: string;
  words: Node[];
  question: QuestionView | null;
  after: Node[];
  skills: SkillView[];
  /** Each lesson that can be practised by itself, with its title. */
  topics: [string, string][];
  topic: string;
  has_a_way_back: boolean;
};

export type GiveName = {
  action: "sign_in" | "start_afresh" | "rename";
  name: string;
};

export type Resume = {
  action: "resume";
  student: string;
};

export type SignOut = {
  action: "sign_out";
};

export type Download = {
  action: "download";
};

export type GoTo = {
  step: number;
  action: "go";
};

export type AnotherLikeThis = {
  step: number;
  action: "another";
};

export type BackToLesson = {
  action: "back";
};

export type NextQuestion = {
  step: number;
  action: "next";
};

export type ChooseTopic = {
  action: "topic";
  /** Empty for the usual mixture. */
  lesson: string;
};

export type StepPress = {
  step: number;
  action: "solution" | "uncount" | "throw";
};

export type SendText = {
  step: number;
  action: "draft" | "answer" | "predict" | "count" | "read";
  text: string;
  /** Of a draft: whose it is, and the checksum of the text that it was edited from. */
  owner?: string;
  after?: number;
};

export type RunTrials = {
  step: number;
  action: "run";
  /** How many trials there were. A stale command is dropped. */
  rev: number;
  many: number;
  /** Which of the suspects to roll. */
  which: number;
};

export type TaskCommand = StepPress | SendText | RunTrials;

export type WhoCommand = GiveName | Resume | SignOut;

export type LessonCommand = GiveName | Resume | SignOut | Download | GoTo | StepPress | SendText | RunTrials | AnotherLikeThis | BackToLesson;

export type PracticeCommand = GiveName | Resume | SignOut | Download | StepPress | SendText | RunTrials | NextQuestion | ChooseTopic;
