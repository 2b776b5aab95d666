// The teacher's screen: how to join, the pacing, and a tab for each thing to watch.

import { useState } from "preact/hooks";
import { Dialog } from "../../dialog";
import { isOurPage } from "../../host";
import { Button, Choice, Problem, Switch } from "../../parts";
import { tr } from "../../words";
import { keepsKeys, setKeepsKeys } from "../identity";
import type { DashboardView } from "../types";
import { Questions, Writing } from "./answers";
import { useStayingAwake } from "./awake";
import { ClassBar, Classes, Deleted } from "./classes";
import { AwaitingApproval, Enrolling } from "./enrolling";
import { Files } from "./files";
import { Invitation } from "./invitation";
import { Seating, Tables } from "./seating";
import { FileButton, type Go, type Opened, type Props } from "./shared";
import { AboutStudent, Students } from "./students";
import { Choosing, Merging, Removed, Removing } from "./tidying";

const TABS = ["students", "questions", "writing", "tables"] as const;

function Joining({ link, view, go }: Props & { go: Go }) {
  const { invitation } = view;
  const open = (screen: "teacher" | "projector") =>
    link.ask({ action: "link", screen }, (reply) => window.open(reply.link, "_blank", "noopener"));
  return (
    <div class="joining">
      <Invitation view={invitation}>
        <small class={invitation.shared ? "" : "unshared"}>{invitation.exposure}</small>
        {invitation.others.length > 0 && (
          <div class="row">
            <small>{tr("If phones cannot connect, try another address:")}</small>
            {invitation.others.map((address) => (
              <Button key={address} onClick={() => link.ask({ action: "network", address })}>
                {address}
              </Button>
            ))}
          </div>
        )}
        <details>
          <summary>{tr("The link, and where the work is kept")}</summary>
          <p class="link">{invitation.url}</p>
          <p>{tr("Names and work are in {folder}.", { folder: view.folder })}</p>
          {isOurPage() && (
            <Switch
              label={tr("Let a bookmark open this dashboard, for anybody who uses this browser")}
              on={keepsKeys()}
              set={setKeepsKeys}
            />
          )}
        </details>
      </Invitation>
      <div class="openers">
        {!invitation.shared && (
          <Button class="primary" onClick={() => link.ask({ action: "share" })}>
            {tr.as("the room", "Share")}
          </Button>
        )}
        <Button class={invitation.shared ? "primary" : ""} onClick={() => open("projector")}>
          {tr("Projector view")}
        </Button>
        {!isOurPage() && <Button onClick={() => open("teacher")}>{tr("Open as a page")}</Button>}
        <FileButton link={link} command={{ action: "gradebook" }}>
          {tr("Download for the gradebook")}
        </FileButton>
        <Button onClick={() => go({ what: "files" })}>{tr("Other downloads…")}</Button>
        {view.lesson && (
          <FileButton link={link} command={{ action: "notes" }}>
            {tr("Notes and answers")}
          </FileButton>
        )}
      </div>
    </div>
  );
}

function Pacing({ link, view }: Props) {
  const flip = (name: "paused" | "locked" | "games_open" | "approving") => (on: boolean) =>
    link.tell({ action: "switch", switch: name, on });
  const steps = view.steps.map(({ name }, i): [string, string] => [`${i}`, `${i + 1}. ${name}`]);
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
          options={[["", tr("No step: own pace")], ...steps]}
          set={(step) => link.tell({ action: "hold", step: step ? Number(step) : null })}
        />
      )}
      <Button class={view.paused ? "primary" : ""} onClick={() => flip("paused")(!view.paused)}>
        {view.paused ? tr("Resume") : tr("Pause all")}
      </Button>
      <Switch label={tr("Allow games")} on={view.games_open} set={flip("games_open")} />
      <Switch label={tr("Lock the room")} on={view.locked} set={flip("locked")} />
      {!view.invitation.by_card && (
        <Switch label={tr("Approve new names")} on={view.approving} set={flip("approving")} />
      )}
    </div>
  );
}

function Steps({ view }: { view: DashboardView }) {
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

function OpenedDialog(props: Props & { opened: Opened; go: Go }) {
  const { link, view, opened, go } = props;
  const { what, students = [] } = opened;
  const close = () => go(null);
  const student = view.students.find(({ id }) => id === students[0]);
  const titles = {
    student: student?.name ?? tr("This student has gone"),
    merge: tr("Merge two students"),
    choose: tr("Remove several students"),
    remove: tr("Remove from the room"),
    seat: tr("Seat students at tables"),
    classes: tr("Classes"),
    enrol: tr("Add a class list"),
    files: tr("Downloads"),
  };
  const shared = { link, view, close };
  return (
    <Dialog key={what} title={titles[what]} close={close} dismiss={close}>
      {what === "student" && student && <AboutStudent {...shared} student={student} go={go} />}
      {what === "merge" && <Merging {...shared} students={students} />}
      {what === "choose" && (
        <Choosing view={view} go={(students) => go({ what: "remove", students })} />
      )}
      {what === "remove" && <Removing {...shared} students={students} />}
      {what === "seat" && <Seating {...shared} />}
      {what === "classes" && <Classes {...shared} />}
      {what === "enrol" && <Enrolling {...shared} />}
      {what === "files" && <Files {...shared} />}
    </Dialog>
  );
}

export function Dashboard({ link, view }: Props) {
  // Nothing that is open or half typed may pass from one class to another.
  return <OneClass key={view.folder} link={link} view={view} />;
}

function OneClass({ link, view }: Props) {
  useStayingAwake();
  // Python sends students' work only while it is asked to, but closing need not wait for that.
  const [opened, setOpened] = useState<Opened | null>(null);
  const go = (to: Opened | null) => {
    setOpened(to);
    const student = to?.what === "student" ? (to.students?.[0] ?? null) : null;
    const chosen = to && student === null ? (to.students ?? []) : [];
    link.post({ action: "show", tab: view.tab, student, chosen });
  };
  const everybody = view.students.map(({ id }) => id);
  const held = view.steps[view.held_at ?? -1];
  const here = view.students.filter((each) => each.here).length;
  const titles = {
    students: tr("Students: {here} of {count} here", { here, count: view.students.length }),
    questions: tr("Questions"),
    writing: tr("Writing"),
    tables: tr("Tables"),
  };
  if (view.classes.some(({ folder, deleted }) => deleted && folder === view.folder)) {
    return (
      <div class="screen dashboard">
        <div class="desktop" inert={opened !== null}>
          <ClassBar link={link} view={view} go={go} />
          <Deleted link={link} />
        </div>
        {opened && <OpenedDialog link={link} view={view} opened={opened} go={go} />}
      </div>
    );
  }
  return (
    <div class="screen dashboard">
      <div class="desktop" inert={opened !== null}>
        <ClassBar link={link} view={view} go={go} />
        <Problem text={view.trouble} />
        <Problem text={view.notice} />
        <Joining link={link} view={view} go={go} />
        <Pacing link={link} view={view} />
        {view.paused && <p class="paused">{tr("Every student's screen is paused.")}</p>}
        <AwaitingApproval link={link} view={view} />
        {view.names_refused && (
          <div class="absences" role="status">
            <p>
              <span>
                {tr("One device or network has made so many new names that it is refused more.")}
              </span>
              <Button onClick={() => link.ask({ action: "allow_names" })}>
                {tr("Allow more names")}
              </Button>
            </p>
          </div>
        )}
        {view.lesson && (
          <small>
            {tr("Students at each step.")}
            {held && (
              <b>
                {" "}
                {tr("{done} of {here} have done the step that you are holding at.", {
                  done: held.done,
                  here,
                })}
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
          {view.tab === "students" && (
            <>
              <Removed link={link} view={view} />
              <Students view={view} open={(id) => go({ what: "student", students: [id] })} />
              <div class="row">
                <Button
                  class={everybody.length ? "" : "primary"}
                  onClick={() => go({ what: "enrol" })}
                >
                  {tr("Add a class list…")}
                </Button>
                {everybody.length > 0 && (
                  <>
                    <FileButton link={link} command={{ action: "cards" }}>
                      {tr("Sign-in cards to print")}
                    </FileButton>
                    <Button onClick={() => go({ what: "choose", students: everybody })}>
                      {tr("Remove several…")}
                    </Button>
                  </>
                )}
              </div>
            </>
          )}
          {view.tab === "questions" && <Questions rows={view.questions} />}
          {view.tab === "writing" && <Writing steps={view.writing} />}
          {view.tab === "tables" && (
            <Tables link={link} view={view} seat={() => go({ what: "seat", students: [] })} />
          )}
        </div>
      </div>
      {opened && <OpenedDialog link={link} view={view} opened={opened} go={go} />}
    </div>
  );
}
