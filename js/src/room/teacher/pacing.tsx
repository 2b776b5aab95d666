// Choosing the lesson, keeping the class together, and showing a step.
import { useState } from "preact/hooks";
import { Button, Choice, Switch } from "../../parts";
import { tr } from "../../words";
import type { DashboardView, Flip } from "../types";
import { type Go, openPage, type Props, titleOf } from "./shared";

const numbered = (steps: { name: string }[]) =>
  steps.map(({ name }, i): [string, string] => [`${i}`, `${i + 1}. ${name}`]);

export function Pacing({ link, view, go }: Props & { go: Go }) {
  const flip = (name: Flip["switch"]) => (on: boolean) =>
    link.tell({ action: "switch", switch: name, on });
  const { held_at, lesson } = view;
  const fullest = Math.max(...view.steps.map(({ students }) => students));
  const usual = held_at ?? view.steps.findIndex(({ students }) => students === fullest);
  const chooseStep = () => go({ what: "step", lesson, step: usual });
  const gather = () =>
    held_at === null ? chooseStep() : link.tell({ action: "gather", step: held_at });
  const pause = (
    <Button class={view.paused ? "primary" : ""} onClick={() => flip("paused")(!view.paused)}>
      {view.paused ? tr("Resume") : tr("Pause all")}
    </Button>
  );
  // Choosing a lesson would end the test, so that is not offered.
  if (view.running_test) {
    return (
      <div class="pacing">
        <b>
          {tr("{test} is running. End it under Tests.", { test: titleOf(view, view.running_test) })}
        </b>
        {pause}
      </div>
    );
  }
  return (
    <div class="pacing">
      <Choice
        label={tr("Lesson")}
        value={view.lesson}
        options={[["", tr("None: games only")], ...view.lessons]}
        set={(name) => link.tell({ action: "lesson", name })}
      />
      {view.lesson && (
        <Choice
          label={tr("Hold at")}
          value={`${view.held_at ?? ""}`}
          options={[["", tr("No step: own pace")], ...numbered(view.steps)]}
          set={(step) => link.tell({ action: "hold", step: step ? Number(step) : null })}
        />
      )}
      {view.lesson && <Button onClick={gather}>{tr("Bring everybody here")}</Button>}
      {view.lesson && <Button onClick={chooseStep}>{tr("Preview or project…")}</Button>}
      {pause}
      <Switch label={tr("Allow games")} on={view.games_open} set={flip("games_open")} />
      <Switch label={tr("Allow practice")} on={view.practice_open} set={flip("practice_open")} />
      <Switch label={tr("Lock the room")} on={view.locked} set={flip("locked")} />
      {!view.invitation.by_card && (
        <Switch label={tr("Approve new names")} on={view.approving} set={flip("approving")} />
      )}
    </div>
  );
}

export function Projecting({ link }: Props) {
  return (
    <div class="row" role="status">
      <span>{tr("What you chose is showing in the projector view.")}</span>
      <Button onClick={() => openPage(link, { action: "link", screen: "projector" })}>
        {tr("Open it")}
      </Button>
      <Button onClick={() => link.tell({ action: "stop_projecting" })}>
        {tr("Stop projecting")}
      </Button>
    </div>
  );
}

function Spread({ view }: { view: DashboardView }) {
  const most = Math.max(1, ...view.steps.map(({ students }) => students));
  return (
    <ol class="spread" aria-label={tr("How many are at each step")}>
      {view.steps.map(({ name, students }, i) => (
        <li key={i} title={name} class={view.held_at !== null && i > view.held_at ? "shut" : ""}>
          <span>
            <b>{students || ""}</b>
            <i style={{ height: `${(students / most) * 1.6}em` }} />
          </span>
          <span class="spoken">{students ? tr("at step") : tr("Nobody at step")}</span>
          <small>{i + 1}</small>
        </li>
      ))}
    </ol>
  );
}

export function Whereabouts({ view }: { view: DashboardView }) {
  const held = view.steps[view.held_at ?? -1];
  const here = view.students.filter((each) => each.here).length;
  return (
    <>
      <small>
        {tr("Students at each step.")}{" "}
        {held && (
          <b>
            {tr("{done} of {here} have done the step that you are holding at.", {
              done: held.done,
              here,
            })}
          </b>
        )}
      </small>
      <Spread view={view} />
    </>
  );
}

/** What can be done with a step: of the class's lesson, or of the one in the grid. */
export function AboutStep(props: Props & { lesson: string; step: number; close: () => void }) {
  const { link, view, lesson, close } = props;
  const [step, setStep] = useState(props.step);
  const isTheClasses = lesson === view.lesson;
  const steps = isTheClasses ? view.steps : (view.grid?.columns ?? []);
  const isTheEnd = isTheClasses && step === steps.length - 1;
  return (
    <div class="form">
      <Choice
        label={tr("Step")}
        value={`${step}`}
        options={numbered(steps)}
        set={(chosen) => setStep(Number(chosen))}
      />
      {isTheClasses && (
        <Button class="primary" onClick={() => link.ask({ action: "gather", step }, close)}>
          {tr("Bring everybody to this step")}
        </Button>
      )}
      {view.lessons.some(([name]) => name === lesson) && (
        <Button onClick={() => openPage(link, { action: "preview", lesson, step })}>
          {tr("Preview it as a student")}
        </Button>
      )}
      <Button off={isTheEnd} onClick={() => link.ask({ action: "project", lesson, step }, close)}>
        {tr("Put it on the projector")}
      </Button>
      <small>{tr("The preview and the projector have the printed worksheet's numbers.")}</small>
    </div>
  );
}
