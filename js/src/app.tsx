// Picks the screen for a view, and says so when Python or the drawing itself has failed.
import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { Board } from "./board/board";
import { CARRY_ON } from "./board/toolbar";
import { Exercise } from "./classroom/exercise";
import { HandIn } from "./classroom/hand-in";
import { Tally } from "./classroom/tally";
import { Explorer } from "./explorer/explorer";
import { Lesson } from "./lesson/lesson";
import type { Link, View } from "./link";
import { Button, useFocusKeeper } from "./parts";
import { GamePicker } from "./picker/picker";
import { onRemember } from "./remembered";
import { Review } from "./review/review";
import { useHiddenEdges } from "./sight";
import { wakeSound } from "./sound";

const NOTICE_HEIGHT = 160;

function wayBack(view: View): string {
  const rerun = "Run the cells again from the top";
  if (view.kind === "board" && view.autosave) {
    return `Your game is safe in “${view.autosave}”. ${rerun}. If a new game appears, press “${CARRY_ON}”.`;
  }
  if (view.kind === "dashboard") return "The room carries on. Run its cell again to see it.";
  if (view.kind === "shelf") return "Start it again, and reload this page.";
  if (view.kind === "tally" && view.autosave) return `Your counts are safe. ${rerun}.`;
  if (view.kind === "exercise" && view.saved) return `Your answers are safe. ${rerun}.`;
  if (view.kind === "lesson" && view.saved) {
    return "Your work is safe. Click the grey box above, and press Shift + Enter.";
  }
  return `${rerun}.`;
}

function trouble(link: Link): string {
  if (link.health === "gone")
    return `Python has stopped or restarted. ${wayBack(link.get("view"))}`;
  if (link.health === "offline") return "The connection to Python is lost. Trying again…";
  if (link.health === "slow") return link.whySlow;
  return "";
}

export interface ScreenProps {
  link: Link;
  live: boolean;
}

export function Screen({ link, live }: ScreenProps) {
  const view = link.get("view");
  if (!view.kind) return <p>Waiting for Python. If nothing comes, reload the page.</p>;
  switch (view.kind) {
    case "board":
      return <Board link={link} view={view} />;
    case "review":
      return <Review link={link} view={view} live={live} />;
    case "shelf":
      return <GamePicker link={link} view={view} />;
    case "explorer":
      return <Explorer link={link} view={view} />;
    case "exercise":
      return <Exercise link={link} view={view} />;
    case "tally":
      return <Tally link={link} view={view} />;
    case "hand_in":
      return <HandIn view={view} />;
    case "lesson":
      return <Lesson link={link} view={view} />;
    default:
      throw new Error("Python sent something that this page cannot draw");
  }
}

export function App({ link, live, Screen }: ScreenProps & { Screen: ComponentType<ScreenProps> }) {
  const [, redraw] = useReducer((n: number, _: undefined) => n + 1, 0);
  const [failure, retry] = useErrorBoundary();
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => link.subscribe(() => redraw(undefined)), [link]);
  useLayoutEffect(() => onRemember(() => redraw(undefined)), []);
  useFocusKeeper(frame);
  const message = link.progress || trouble(link) || link.error;
  useHiddenEdges(frame, NOTICE_HEIGHT, message !== "");

  if (failure) {
    return (
      <div class="crash" role="alert">
        <p>The board could not be drawn: {String(failure.message ?? failure)}.</p>
        <p>Your game is safe in Python. If trying again does not help, reload the page.</p>
        <Button onClick={retry}>Try again</Button>
      </div>
    );
  }
  return (
    <div
      ref={frame}
      class={`frame ${link.get("projector") ? "projector" : ""}`}
      onClickCapture={wakeSound}
    >
      <Screen link={link} live={live} />
      <div role="alert" class={message ? "notice" : ""}>
        {message && <span>{message}</span>}
        {message && message === link.error && <Button onClick={() => link.dismiss()}>OK</Button>}
      </div>
    </div>
  );
}
