// Written by scripts/make_types.py from beanwidgets/web/views.py.
import type { GamePickerView } from "../picker/types";
import type { SetHelp, Words } from "../types";

export type LessonChoice = {
  /** What a link calls it. */
  key: string;
  title: string;
  goal: string;
  ages: string;
  minutes: number;
};

export type TitleScreen = {
  words: Words;
  view: GamePickerView;
  lessons: LessonChoice[];
};

export type SiteFile = {
  /** From the site's folder. It holds a hash of the contents, so editions never share a name. */
  path: string;
  size: number;
};

export type Edition = {
  id: string;
  /** By their jobs. Python starts from these. */
  files: Record<string, SiteFile>;
  /** The zip of each library that is fetched only when it is imported, by its modules' names. */
  libraries: Record<string, SiteFile>;
  /** By language. */
  titles: Record<string, TitleScreen>;
  /** The one that it starts in. Empty to let each browser choose. */
  language: string;
  /** The link that the site opens with, if its address has none. */
  home: string;
  has_practice: boolean;
  is_scorm: boolean;
};

export type Bookmark = {
  link: string;
  student: string;
  game: string;
  puzzle: string;
};

export type Learner = {
  id: string;
  name: string;
  suspend_data: string;
};

export type PlatformReport = {
  /** Out of 100. None until it is begun, and for a lesson with no marks. */
  score: number | null;
  completed: boolean;
  suspend_data: string;
  /** Some of their writing did not fit into that. */
  writing_left_out: boolean;
};

export type SiteView = {
  place: "games" | "lessons" | "lesson" | "practice" | "sampler";
  /** Commands for the activity on screen give this as their `to`. */
  address: string;
  /** The link that was last followed, and what was wrong with it, if anything. */
  link: string;
  bad_link: string;
  bookmark: Bookmark;
  report: PlatformReport | null;
};

export type FollowLink = {
  action: "follow";
  link: string;
  /** Whose ladder is on show. They take the first person's seat in a game. */
  player: string;
  bookmark: Bookmark | null;
  learner: Learner | null;
};

export type OpenWork = {
  action: "open_work";
  /** Its name, and its bytes in base 64. */
  file: string;
  data: string;
};

export type SitePress = {
  action: "link" | "look";
};

export type SiteCommand = FollowLink | OpenWork | SitePress | SetHelp;
