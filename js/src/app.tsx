// The frame round any screen. It says so when Python or the drawing itself has failed.

import type { ComponentType } from "preact";
import { useErrorBoundary, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { followTheBrowser, LanguageSwitch } from "./language";
import type { Link, View } from "./link";
import { Button, Folded, useFocusKeeper } from "./parts";
import { onRemember } from "./remembered";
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
  if ((view.kind === "lesson" || view.kind === "practice") && view.saved) {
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
  if (!view.kind) return true;
  if (view.kind === "lesson" || view.kind === "practice") return view.student != null;
  if (view.kind === "workshop") return view.entered != null;
  if (view.kind === "shelf") return view.board != null && view.board.kind !== "puzzle";
  return ["board", "review", "desk", "preview", "test", "test results"].includes(view.kind);
}

export interface ScreenProps {
  link: Link;
  live: boolean;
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
        {message && <Folded text={message} />}
        {message && message === link.error && (
          <Button onClick={() => link.dismiss()}>{tr("OK")}</Button>
        )}
      </div>
    </div>
  );
}
