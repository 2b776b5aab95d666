// The teacher's screen: how to join, the pacing, and a tab for each thing to watch.
import { useState } from "preact/hooks";
import { Dialog } from "../dialog";
import { download, isOurPage } from "../host";
import type { Link } from "../link";
import { Button, Choice, Problem, Switch } from "../parts";
import { Questions, Writing } from "./answers";
import { Invitation } from "./invitation";
import { Seating, Tables } from "./seating";
import { AboutStudent, Knocks, Students } from "./students";
import type { DashboardView } from "./types";

export interface Props {
  link: Link;
  view: DashboardView;
}

const TABS = ["students", "questions", "writing", "tables"] as const;

function Joining({ link, view }: Props) {
  const { invitation } = view;
  const open = (screen: "teacher" | "projector") =>
    link.ask({ action: "link", screen }, (reply) => window.open(reply.link, "_blank", "noopener"));
  const marks = () =>
    link.ask({ action: "marks" }, ({ file }) => download("marks.csv", "text/csv", file ?? ""));
  const notes = () =>
    link.ask({ action: "notes" }, ({ file }) =>
      download(`${view.lesson} notes and answers.html`, "text/html", file ?? ""),
    );
  return (
    <div class="joining">
      <Invitation view={invitation}>
        <small class={invitation.shared ? "" : "unshared"}>{invitation.exposure}</small>
        <details>
          <summary>The link, and where the work is kept</summary>
          <p class="link">{invitation.url}</p>
          {invitation.others.length > 0 && <p>Other addresses: {invitation.others.join(", ")}</p>}
          <p>Names and work are in {view.folder}. To delete them, delete that folder.</p>
        </details>
      </Invitation>
      <div class="openers">
        {!invitation.shared && (
          <Button class="primary" onClick={() => link.ask({ action: "share" })}>
            Share
          </Button>
        )}
        <Button class={invitation.shared ? "primary" : ""} onClick={() => open("projector")}>
          Projector view
        </Button>
        {!isOurPage() && <Button onClick={() => open("teacher")}>Open as a page</Button>}
        <Button onClick={marks}>Download marks</Button>
        {view.lesson && <Button onClick={notes}>Notes and answers</Button>}
      </div>
    </div>
  );
}

function Pacing({ link, view }: Props) {
  const flip = (name: "paused" | "locked" | "games_open") => (on: boolean) =>
    link.tell({ action: "switch", switch: name, on });
  const steps = view.steps.map(({ name }, i): [string, string] => [`${i}`, `${i + 1}. ${name}`]);
  return (
    <div class="pacing">
      <Choice
        label="Lesson"
        value={view.lesson}
        options={[["", "None: games only"], ...view.lessons]}
        set={(name) => link.tell({ action: "lesson", name })}
      />
      {view.lesson && (
        <Choice
          label="Hold at"
          value={`${view.held_at ?? ""}`}
          options={[["", "No step: own pace"], ...steps]}
          set={(step) => link.tell({ action: "hold", step: step ? Number(step) : null })}
        />
      )}
      <Button class={view.paused ? "primary" : ""} onClick={() => flip("paused")(!view.paused)}>
        {view.paused ? "Resume" : "Pause all"}
      </Button>
      <Switch label="Allow games" on={view.games_open} set={flip("games_open")} />
      <Switch label="Lock the room" on={view.locked} set={flip("locked")} />
    </div>
  );
}

function Steps({ view }: { view: DashboardView }) {
  const most = Math.max(1, ...view.steps.map(({ students }) => students));
  return (
    <ol class="spread" aria-label="How many are at each step">
      {view.steps.map(({ name, students }, i) => (
        <li key={i} title={name} class={view.held_at !== null && i > view.held_at ? "shut" : ""}>
          <span>
            <b>{students || ""}</b>
            <i style={{ height: `${(students / most) * 1.6}em` }} />
          </span>
          <span class="spoken">{students ? "at step" : "Nobody at step"}</span>
          <small>{i + 1}</small>
        </li>
      ))}
    </ol>
  );
}

export function Dashboard({ link, view }: Props) {
  const [seating, setSeating] = useState(false);
  // Python sends a student's work only while it is asked to, but closing need not wait for that.
  const [opened, setOpened] = useState<number | null>(null);
  const open = (student: number | null) => {
    setOpened(student);
    link.post({ action: "show", tab: view.tab, student });
  };
  const close = () => (seating ? setSeating(false) : open(null));
  const student = view.students.find(({ id }) => id === opened);
  const held = view.steps[view.held_at ?? -1];
  const here = view.students.filter((each) => each.here).length;
  const titles = {
    students: `Students: ${here} of ${view.students.length} here`,
    questions: "Questions",
    writing: "Writing",
    tables: "Tables",
  };
  return (
    <div class="screen dashboard">
      <div class="desktop" inert={student !== undefined || seating}>
        <h1 class="spoken">The teacher's dashboard</h1>
        <Problem text={view.trouble} />
        <Joining link={link} view={view} />
        <Pacing link={link} view={view} />
        {view.paused && <p class="paused">Every student's screen is paused.</p>}
        <Knocks link={link} view={view} />
        {view.lesson && (
          <small>
            Students at each step.
            {held && (
              <b>
                {" "}
                {held.done} of {here} have done the step that you are holding at.
              </b>
            )}
          </small>
        )}
        {view.lesson && <Steps view={view} />}
        <div class="tabs">
          {TABS.map((tab) => (
            <Button
              key={tab}
              aria-pressed={view.tab === tab}
              onClick={() => link.tell({ action: "show", tab, student: null })}
            >
              {titles[tab]}
            </Button>
          ))}
        </div>
        <div class="sheet">
          {view.tab === "students" && <Students view={view} open={open} />}
          {view.tab === "questions" && <Questions rows={view.questions} />}
          {view.tab === "writing" && <Writing steps={view.writing} />}
          {view.tab === "tables" && (
            <Tables link={link} view={view} seat={() => setSeating(true)} />
          )}
        </div>
      </div>
      {student && (
        <Dialog title={student.name} close={close} dismiss={close}>
          <AboutStudent
            link={link}
            student={student}
            work={view.opened === opened ? view.work : []}
            close={close}
          />
        </Dialog>
      )}
      {seating && (
        <Dialog title="Seat students at tables" close={close} dismiss={close}>
          <Seating link={link} view={view} close={close} />
        </Dialog>
      )}
    </div>
  );
}
