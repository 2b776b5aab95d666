// The front end for notebooks, apart from lessons.
import type { ScreenProps } from "./app";
import { Board } from "./board/board";
import { Exercise } from "./classroom/exercise";
import { HandIn } from "./classroom/hand-in";
import { Tally } from "./classroom/tally";
import { Explorer } from "./explorer/explorer";
import { addGame } from "./game";
import { Link, type Model, type View } from "./link";
import { plain } from "./plain";
import { Puzzle } from "./puzzle/puzzle";
import { Replays } from "./replay/replays";
import { Review } from "./review/review";
import "./shipped";
import type { Words } from "./types";
import { draw, widgetOf } from "./widget";
import { tr } from "./words";
import { Workshop } from "./workshop/workshop";

addGame("plain", plain);

function Screen({ link, live }: ScreenProps) {
  const view = link.get("view");
  if (!view.kind) return <p>{tr("Waiting for Python. If nothing comes, reload the page.")}</p>;
  switch (view.kind) {
    case "board":
      return <Board link={link} view={view} />;
    case "review":
      return <Review link={link} view={view} live={live} />;
    case "puzzle":
      return <Puzzle link={link} view={view} />;
    case "explorer":
      return <Explorer link={link} view={view} />;
    case "workshop":
      return <Workshop link={link} view={view} />;
    case "replays":
      return <Replays view={view} />;
    case "exercise":
      return <Exercise link={link} view={view} />;
    case "tally":
      return <Tally link={link} view={view} />;
    case "hand_in":
      return <HandIn view={view} />;
    default:
      throw new Error("Python sent something that this page cannot draw");
  }
}

/** Show a view with no Python behind it, as an exported review does. */
export function show(el: HTMLElement, view: View, words: Words): void {
  const nothing = () => {};
  const get = ((key: string) =>
    ({ view, words, language_is_set: true })[key] ?? null) as Model["get"];
  const model = { get, set: nothing, save_changes: nothing, send: nothing, on: nothing };
  draw(el, new Link({ ...model, off: nothing }), false, Screen);
}

export default widgetOf(Screen);
