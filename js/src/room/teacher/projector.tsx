// For the front of the class: how to join, and then what everybody has found. It names no student.

import { useLayoutEffect } from "preact/hooks";
import { ClassResult } from "../../lesson/among";
import { Prose } from "../../lesson/prose";
import type { Link } from "../../link";
import { Button, Problem } from "../../parts";
import { tr } from "../../words";
import type { ProjectorView } from "../types";
import { useStayingAwake } from "./awake";
import { Invitation } from "./invitation";
import { LeagueOnTheWall } from "./league";

/** A presenter's clicker sends these. */
const KEYS: Record<string, number> = { PageDown: 1, PageUp: -1, ArrowRight: 1, ArrowLeft: -1 };

export function Projector({ link, view }: { link: Link; view: ProjectorView }) {
  useStayingAwake();
  const { invitation, pooled } = view;
  const slides = [{ key: "", title: tr("Join") }, ...view.slides];
  const place = slides.findIndex(({ key }) => key === view.slide);
  const show = (key: string) => link.ask({ action: "slide", key });
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent) => {
      const onAChart = event
        .composedPath()
        .some((part) => (part as Element).matches?.("[role=slider], [type=range]"));
      const next = KEYS[event.key] && slides[place + (KEYS[event.key] ?? 0)];
      if (next && !(onAChart && event.key.startsWith("Arrow"))) show(next.key);
    };
    window.addEventListener("keydown", press, true);
    return () => window.removeEventListener("keydown", press, true);
  });
  return (
    <div class="screen wall">
      <nav class="tabs" aria-label={tr("What to show")}>
        {view.class_name && <b class="class-name">{view.class_name}</b>}
        {slides.map(({ key, title }) => (
          <Button key={key} aria-pressed={key === view.slide} onClick={() => show(key)}>
            {title}
          </Button>
        ))}
      </nav>
      <h1 class="title">{view.slide ? slides[place]?.title : view.title || tr("Come and play")}</h1>
      {pooled && <ClassResult key={view.slide} view={pooled} />}
      {view.league && <LeagueOnTheWall key={view.slide} view={view.league} />}
      {view.step.length > 0 && (
        <div class="lesson projected">
          <Prose nodes={view.step} gap={() => <span class="gap">?</span>} />
          <div class="chosen-answers">
            {view.answers.map((text, i) => (
              <blockquote key={i}>{text}</blockquote>
            ))}
          </div>
        </div>
      )}
      {!view.slide && (
        <Invitation view={invitation}>
          <p role="status">{tr("{here} here", { here: view.here })}</p>
          <Problem text={invitation.shared ? "" : invitation.exposure} />
        </Invitation>
      )}
      {view.slide && (
        <p class="wall-foot">
          {invitation.address} ·{" "}
          {!invitation.by_card && (
            <>
              {tr("code")} <b>{invitation.code}</b> ·{" "}
            </>
          )}
          {tr("{number} here", { number: view.here })}
        </p>
      )}
    </div>
  );
}
