// Practice: one question at a time, and how well each skill is known.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Link } from "../link";
import { Art, Bar, Button, Choice } from "../parts";
import { tr } from "../words";
import { Prose } from "./prose";
import { Question } from "./question";
import type { PracticeView, SkillView } from "./types";
import { useShowingWhatFollows, Working } from "./working";

function Skill({ skill }: { skill: SkillView }) {
  return (
    <li>
      <span>{skill.name}</span>
      <Bar value={skill.known} />
      <small>
        {skill.known === 1 && <Art name="star" />}
        {skill.state}
      </small>
    </li>
  );
}

export function Practice({ link, view }: { link: Link; view: PracticeView }) {
  const { question, number, skills } = view;
  const element = useRef<HTMLDivElement>(null);
  const isClosed = !!question?.answer;
  const moved = useRef(false);
  useShowingWhatFollows(element, number, !!question?.reply, [
    question?.reply,
    question?.tries,
    isClosed,
  ]);
  // Enter then leads from a right answer to the next question.
  useLayoutEffect(() => {
    const screen = element.current;
    if (isClosed && screen?.matches(":focus-within"))
      screen.querySelector<HTMLElement>("[data-next]")?.focus({ preventScroll: true });
    if (!moved.current) return;
    moved.current = false;
    screen?.querySelector<HTMLElement>("h3")?.focus({ preventScroll: true });
    screen?.querySelector("h3")?.scrollIntoView({ block: "nearest" });
  }, [number, isClosed]);
  if (!question) return <Working {...{ link, view, element }} />;
  const next = () => {
    moved.current = true;
    link.ask({ action: "next", step: number });
  };
  const mastered = skills.filter(({ known }) => known === 1).length;
  const beside = (
    <>
      <b class="marks">
        {tr("Mastered: {mastered} of {skills}", { mastered, skills: skills.length })}
      </b>
      {view.has_a_way_back && (
        <Button onClick={() => link.ask({ action: "back" })}>{tr("Back to the lesson")}</Button>
      )}
    </>
  );
  const topics = view.topics.length > 1 && (
    <Choice
      label={tr("Topic")}
      value={view.topic}
      options={[["", tr("A mixture")], ...view.topics]}
      set={(lesson) => link.tell({ action: "topic", lesson })}
    />
  );
  return (
    <Working {...{ link, view, element, beside }} step={number} under={topics}>
      <div class="step-top">
        <h3 tabIndex={-1}>{view.skill}</h3>
      </div>
      {view.why && <small>{view.why}</small>}
      <Prose nodes={view.words} />
      <div class="task">
        <Question link={link} step={number} view={question} />
      </div>
      <div class="after" aria-live="polite">
        {view.after.length > 0 && <Prose nodes={view.after} />}
      </div>
      <div class="onward">
        <small />
        <Button class={isClosed ? "primary" : ""} data-next="" onClick={next}>
          {isClosed ? tr("Next question") : tr("Skip for now")}
        </Button>
      </div>
      <details class="mastery" open={skills.length <= 12}>
        <summary>{tr("Your skills")}</summary>
        <ul>
          {skills.map((skill) => (
            <Skill key={skill.name} skill={skill} />
          ))}
        </ul>
        <small>{tr("Each answer that is right first time fills a quarter of its bar.")}</small>
      </details>
    </Working>
  );
}
