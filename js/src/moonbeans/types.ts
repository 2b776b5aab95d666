// Written by scripts/make_types.py from beanwidgets/moonbeans/presentation/views.py.
import type { ChanceRow } from "../types";

export type Card = {
  name: string;
  beans: string[];
  points: number;
};

export type DishCard = {
  name: string;
  beans: string[];
  points: number;
  limit: number;
};

export type MenuCard = {
  name: string;
  dishes: DishCard[];
};

export type MoonFixed = {
  menus: MenuCard[];
};

export type MoonTable = {
  /** "1" for each slot that holds a token. */
  slots: string;
  up: [number, string][];
  /** Each kind that is still in the pool, and how many there are of it. */
  left: [string, number][];
  result: string | null;
  recipes: Card[];
  deck: number;
  turn: number;
  seat: number | null;
  scores: number[];
  served: number[][];
  spare: [string, number][][];
  taken: number[];
  /** For each seat, each sort of pair that it holds, and how many. */
  pairs: [string, string, number][][];
  /** For each seat and dish, a "1" for each bean of the next serving that is to hand. */
  towards: string[][];
  /** The recipe that has just been won, after the place where it lay. */
  made: [number, Card] | null;
  /** None while the game goes on. */
  winners: number[] | null;
};

export type FinalScore = {
  /** A card's name, its beans, how it was served, and its points. */
  lines: [string, string[], string, number][];
  collected: [string, number][];
  /** What each chameleon stood for, in sentences. */
  stand_ins: string;
  leftovers: [string, number][];
  total: number;
};

export type Cost = {
  points: number;
  /** The dishes that would be served fewer times. */
  dishes: string[];
  /** Those that the remaining beans would make instead. */
  instead: string[];
};

export type MemoryAid = {
  /** Chances of a pair, for somebody who remembers everything. A label is a short percentage. */
  rows: ChanceRow[];
  /** By slot, the place of its row. */
  row_of: Record<string, number>;
  /** The chance for a token that has not been seen. Empty if there is no such token. */
  usual: string;
  /** The slots worth a label. The rest are unseen and usual, or seen and hopeless. */
  marked: number[];
  /** The slots that are sure to make a recipe. */
  recipes: number[];
};

export type MoonExtras = {
  /** By slot, the tokens that an aid shows faintly. */
  ghosts: Record<string, string>;
  aid: MemoryAid | null;
  /** What each pair that may be given back would cost. */
  costs: Cost[];
  recipes: ChanceRow[];
  scorecards: FinalScore[];
};
