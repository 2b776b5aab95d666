// Written by scripts/make_types.py from beanwidgets/boards/workshop/views.py.
import type { Character, ReplayView } from "../types";

export type Build = {
  name: string;
  values: Record<string, number>;
};

export type SliderView = {
  key: string;
  label: string;
  about: string;
  most: number;
  at_the_top: string;
};

export type Trial = {
  /** The bot's share of the wins, and the ends of its 95 % interval. */
  share: number;
  low: number;
  high: number;
  figures: string;
  verdict: string;
  games: string;
};

export type Rival = {
  character: Character;
  trial: Trial | null;
};

export type WorkshopView = {
  kind: "workshop";
  game: string;
  build: Build;
  sliders: SliderView[];
  rivals: Rival[];
  /** The sliders have moved since the trials. */
  outdated: boolean;
  watching: ReplayView | null;
  code: string;
  /** Where there is a league: whether this very bot is in it, an earlier one, or none. */
  entered: "this" | "earlier" | "none" | "withdrawn" | null;
};

export type SetSlider = {
  action: "slide_to";
  key: string;
  value: number;
};

export type NameBot = {
  action: "name_bot";
  name: string;
};

export type WatchBot = {
  action: "watch_bot";
  rival: number;
};

export type WorkshopPress = {
  action: "try_bot" | "stop_watching" | "enter_bot";
};

export type WorkshopCommand = SetSlider | NameBot | WatchBot | WorkshopPress;
