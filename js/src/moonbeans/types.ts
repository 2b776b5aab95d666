// Written by scripts/make_types.py from beanwidgets/moonbeans/views.py.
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
  result: string | null;
  recipes: Card[];
  deck: number;
  turn: number;
  seat: number | null;
  scores: number[];
  served: number[][];
  spare: [string, number][][];
  taken: number[];
};

export type FinalScore = {
  /** A card's name, its beans, how it was served, and its points. */
  lines: [string, string[], string, number][];
  leftovers: [string, number][];
  total: number;
};

export type MoonExtras = {
  /** By slot, the tokens that an aid shows faintly. */
  ghosts: Record<string, string>;
  /** By slot, the chance of a pair for somebody who remembers everything. */
  pairs: Record<string, string>;
  recipes: ChanceRow[];
  scorecards: FinalScore[];
};
