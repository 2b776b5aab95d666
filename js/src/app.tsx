// Picks the screen for a view, and says so when Python or the drawing itself has failed.

import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { Board } from "./board/board";
import { Exercise } from "./classroom/exercise";
import { HandIn } from "./classroom/hand-in";
import { Tally } from "./classroom/tally";
import { Explorer } from "./explorer/explorer";
import { followTheBrowser, LanguageSwitch } from "./language";
import { Lesson } from "./lesson/lesson";
import type { Link, View } from "./link";
import { Button, useFocusKeeper } from "./parts";
import { GamePicker } from "./picker/picker";
import { onRemember } from "./remembered";
import { Review } from "./review/review";
import { useHiddenEdges } from "./sight";
import { wakeSound } from "./sound";
import { speak, tr } from "./words";

const NOTICE_HEIGHT = 160;

function wayBack(view: View): string {
  if (view.kind === "board" && view.autosave) {
    return tr(
      "Your game is safe in “{file}”. Run the cells again from the top. If a new game appears, press “Carry on with the last game”.",
      { file: view.autosave },
    );
  }
  if (view.kind === "dashboard") return tr("The room carries on. Run its cell again to see it.");
  if (view.kind === "tally" && view.autosave)
    return tr("Your counts are safe. Run the cells again from the top.");
  if (view.kind === "exercise" && view.saved)
    return tr("Your answers are safe. Run the cells again from the top.");
  if (view.kind === "lesson" && view.saved) {
    return tr("Your work is safe. Click the grey box above, and press Shift + Enter.");
  }
  return tr("Run the cells again from the top.");
}

function trouble(link: Link): string {
  if (link.health === "gone")
    return tr("Python has stopped or restarted. {value}", { value: wayBack(link.get("view")) });
  if (link.health === "offline") return tr("The connection to Python is lost. Trying again…");
  if (link.health === "slow") return link.whySlow;
  return "";
}

/** A board has no room to spare, so its language is among its options. */
function hasItsOwnSwitch(link: Link): boolean {
  const view = link.get("view");
  if (view.kind === "lesson") return view.student !== null;
  if (view.kind === "shelf") return view.board !== null;
  if (view.kind === "desk") return view.place !== "shelf" || link.get("inner")?.board !== null;
  return view.kind === "board" || view.kind === "review";
}

export interface ScreenProps {
  link: Link;
  live: boolean;
}

export function Screen({ link, live }: ScreenProps) {
  const view = link.get("view");
  if (!view.kind) return <p>{tr("Waiting for Python. If nothing comes, reload the page.")}</p>;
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
  const words = link.get("words");
  speak(words);
  useLayoutEffect(() => followTheBrowser(link), [link, words?.language]);
  const message = link.progress || trouble(link) || link.error;
  useHiddenEdges(frame, NOTICE_HEIGHT, message !== "");

  if (failure) {
    return (
      <div class="crash" role="alert">
        <p>
          {tr("The board could not be drawn: {message}.", {
            message: String(failure.message ?? failure),
          })}
        </p>
        <p>{tr("Your game is safe in Python. If trying again does not help, reload the page.")}</p>
        <Button onClick={retry}>{tr("Try again")}</Button>
      </div>
    );
  }
  return (
    <div
      ref={frame}
      lang={words?.language}
      class={`frame ${link.get("projector") ? "projector" : ""}`}
      onClickCapture={wakeSound}
    >
      <Screen link={link} live={live} />
      {!hasItsOwnSwitch(link) && (
        <div class="language-line">
          <LanguageSwitch link={link} />
        </div>
      )}
      <div role="alert" class={message ? "notice" : ""}>
        {message && <span>{message}</span>}
        {message && message === link.error && (
          <Button onClick={() => link.dismiss()}>{tr("OK")}</Button>
        )}
      </div>
    </div>
  );
}
