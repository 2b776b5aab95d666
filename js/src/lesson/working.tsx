// What a lesson and practice share: the top line, with whose work it is, and the way to change that.

import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../dialog";
import { download } from "../host";
import { LanguageSwitch } from "../language";
import type { Link } from "../link";
import { Button, focused, Problem } from "../parts";
import { tr } from "../words";
import { Owner } from "./draft";
import { SignIn, WhoIsHere } from "./sign-in";
import type { WhoView } from "./types";

export const saveWork = (link: Link, view: WhoView) =>
  link.ask({ action: "download" }, ({ file }) =>
    download(view.file, "application/json", file ?? ""),
  );

/** A hint, a conclusion and the way on may appear below the screen, so it follows them. */
export function useShowingWhatFollows(
  element: RefObject<HTMLElement | null>,
  step: number | undefined,
  hasSomething: boolean,
  changes: unknown[],
): void {
  const before = useRef(step);
  useLayoutEffect(() => {
    const screen = element.current;
    // What was pressed may have just been taken away, and the focus with it.
    const isInUse = screen?.contains(focused(screen)) || screen?.hasAttribute("data-pressed");
    if (hasSomething && isInUse && before.current === step) {
      for (const part of [".onward", ".after > *", ".read-the-chart", ".verdict-line"]) {
        screen?.querySelector(part)?.scrollIntoView({ block: "nearest" });
      }
    }
    screen?.removeAttribute("data-pressed");
    before.current = step;
  }, [step, ...changes]);
}

export function Working(props: {
  link: Link;
  view: WhoView;
  element: RefObject<HTMLDivElement | null>;
  step?: number;
  /** These go beside the title, and under it. */
  beside?: ComponentChildren;
  under?: ComponentChildren;
  children?: ComponentChildren;
}) {
  const { link, view, element } = props;
  const [asking, ask] = useState(false);
  if (view.student == null) {
    return (
      <div
        ref={element}
        class="screen lesson"
        onFocusIn={(e) => e.currentTarget.setAttribute("data-used", "yes")}
      >
        <Problem text={view.problem} />
        <SignIn link={link} view={view} />
      </div>
    );
  }
  return (
    <div
      ref={element}
      class="screen lesson"
      data-step={props.step}
      data-busy={link.busy}
      onClickCapture={(e) => e.currentTarget.setAttribute("data-pressed", "")}
    >
      <div class="lesson-top" inert={asking}>
        <div class="row">
          <h2>{view.title}</h2>
          {!view.live && <LanguageSwitch link={link} />}
          {props.beside}
          {view.may_change_student ? (
            <Button class="label" title={tr("Not you?")} onClick={() => ask(true)}>
              {view.student}
            </Button>
          ) : (
            !view.live && <span class="label">{view.student}</span>
          )}
          <Button onClick={() => saveWork(link, view)}>{tr("Download")}</Button>
          {view.may_change_student && (
            <Button onClick={() => link.ask({ action: "sign_out" })}>{tr("Next student")}</Button>
          )}
        </div>
        {props.under}
      </div>
      <Problem text={view.problem} />
      {view.notice && (
        <div class="welcome row" role="status" inert={asking}>
          <b>{view.notice}</b>
        </div>
      )}
      <div key={`${props.step} ${view.owner}`} class="step" inert={asking}>
        <Owner.Provider value={view.owner}>{props.children}</Owner.Provider>
      </div>
      {asking && (
        <Dialog title={tr("Who is working?")} close={() => ask(false)} dismiss={() => ask(false)}>
          <WhoIsHere link={link} view={view} close={() => ask(false)} />
        </Dialog>
      )}
    </div>
  );
}
