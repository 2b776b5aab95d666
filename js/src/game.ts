// What a game's folder supplies. The shared screens know a game by this alone.
import type { ComponentChildren, ComponentType } from "preact";
import type { Link } from "./link";
import type { Cue } from "./sound";
import type { BoardCommand, BoardView, ChanceRow, Company, Seated } from "./types";

/** A command, less the revision, which the board adds. */
export type Unstamped<C> = C extends { rev: number } ? Omit<C, "rev"> : never;

/** The types that one game's Python sends and takes. */
export interface Parts {
  fixed: unknown;
  table: unknown;
  extras: unknown;
  command: unknown;
}

/** What a table needs in order to take clicks. A review's table has none. */
export interface Playing<P extends Parts> {
  /** What the viewer may do. It is null while events are still being shown. */
  turn: string | null;
  /** The choices that Python allows. Nothing here works them out again. */
  moves: unknown[];
  /** The choices of that turn which may be taken, even if that cuts the last events short. */
  allowed: (turn: string) => unknown[];
  play: (move: unknown) => void;
  send: (command: Unstamped<P["command"]>) => void;
  /** Null while events are still being shown. */
  extras: P["extras"] | null;
  /** Chances may be shown on the table. */
  revealed: boolean;
  /** The memory aid is on, with its chances. */
  aided: boolean;
  /** Where each person has a screen: the viewer's seat, and who has done their part of a turn. */
  company: Company | null;
  hints: Record<string, string>;
  explain: (chance: ChanceRow) => void;
  /** Go on from a frame that is being held. */
  dismiss?: () => void;
}

/** What is on the table just now. */
export interface Moment<P extends Parts> {
  players: Seated[];
  fixed: P["fixed"];
  table: P["table"];
  /** The sort of event that is being shown, if one is. */
  beat?: string;
}

export interface Tip {
  id: string;
  art: string;
  words: string;
  /** It says what to do now, so it comes before any tip on what has happened. */
  now?: boolean;
}

export interface SceneProps<P extends Parts> extends Moment<P> {
  playing?: Playing<P>;
  /** What a hint or a turning point is about, by the game's own numbers. */
  marked?: unknown[];
}

export interface DialogProps<P extends Parts> {
  view: Omit<BoardView, keyof Parts> & Omit<P, "command">;
  /** It opened by itself, as the game ended. */
  unasked: boolean;
  /** What to offer beside Play again. */
  onward?: ComponentChildren;
  speed: number;
  /** Send a command, and close the dialog if it works. */
  send: (command: Unstamped<P["command"] | BoardCommand>) => void;
}

interface Extra<P extends Parts> {
  button: string;
  title: string;
  Body: ComponentType<DialogProps<P>>;
}

/** The big button, in a game that has one thing to press again and again. */
export interface Main<P extends Parts> {
  label: string;
  art: string;
  turn: string;
  command: Unstamped<P["command"] | BoardCommand>;
  /** Another way to take that turn. */
  instead?: Extra<P>;
}

export interface Game<P extends Parts = Parts> {
  /** How long each sort of event stays on screen at normal speed, in milliseconds. */
  beats: Record<string, number>;
  /** The beats that show something which is then hidden again. No move cuts them short. */
  glimpses?: string[];
  /** An event's sounds, each with its delay at normal speed, in seconds. */
  sounds?: (moment: Moment<P>) => [Cue, number][];
  /** The tips that fit, most pressing first. `turn` is null while events are being shown. */
  tips?: (moment: Moment<P>, turn: string | null) => Tip[];
  /** Its picture and blurb, for the title screen. */
  cover?: () => { Picture: ComponentType; words: string; ages: string };
  /** The beat that waits for the player, when flips are held. */
  held?: string;
  /** The chance to win heads the panel, because the other chances may run long. */
  winFirst?: boolean;
  Scene: ComponentType<SceneProps<P>>;
  Rules: ComponentType<{ fixed: P["fixed"] }>;
  /** `locked`: the table has been set for the player, who may turn on no help. */
  Options?: ComponentType<{ link: Link; locked: boolean }>;
  main?: (fixed: P["fixed"]) => Main<P> | undefined;
  /** Opens by itself when the game ends. */
  ending?: () => Extra<P>;
}

const games = new Map<string, Game>();

/** A lesson's table has been set for the player, who cannot change its help. */
export const isSetForThem = (view: BoardView) => !view.setup && !view.company;

export function addGame<P extends Parts>(name: string, game: Game<P>): void {
  // Python pairs each name with that game's own types.
  games.set(name, game as unknown as Game);
}

export function gameNamed(name: string): Game {
  const game = games.get(name);
  if (!game) throw new Error("Python sent a game that this page cannot draw");
  return game;
}
