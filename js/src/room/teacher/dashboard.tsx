// The teacher's screen: how to join, the pacing, and a tab for each thing to watch.
import { useLayoutEffect, useState } from "preact/hooks";
import { Dialog } from "../../dialog";
import { Button, Choice, Problem } from "../../parts";
import { tr } from "../../words";
import type { DashboardView } from "../types";
import { Questions, Writing } from "./answers";
import { useStayingAwake } from "./awake";
import { ClassBar, Classes, Deleted } from "./classes";
import { AwaitingApproval, Enrolling } from "./enrolling";
import { Exams, NewExam } from "./exams";
import { Files } from "./files";
import { LessonGrid, Term } from "./grids";
import { Homework, type Uploads, useUploads } from "./homework";
import { Joining } from "./joining";
import { Bots } from "./league";
import { AboutStep, Pacing, Projecting, Whereabouts } from "./pacing";
import { Seating, Tables } from "./seating";
import type { Go, Opened, Props } from "./shared";
import { Skills } from "./skills";
import { AboutStudent, Students } from "./students";
import { Choosing, Merging, Removing } from "./tidying";

type Tab = DashboardView["tab"];

/** These are of one lesson, which the teacher can choose without moving the class. */
const OF_A_LESSON: Tab[] = ["grid", "questions", "writing"];

function OpenedDialog(props: Props & { opened: Opened; go: Go; uploads: Uploads }) {
  const { link, view, opened, go, uploads } = props;
  const { what, students = [], lesson = view.looking_at, step = 0 } = opened;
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
    homework: tr("Homework"),
    step: tr("Choose a step"),
    test: tr("Set a test"),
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
      {what === "enrol" && <Enrolling link={link} view={view} />}
      {what === "files" && <Files {...shared} />}
      {what === "homework" && <Homework {...{ link, view, go, uploads }} />}
      {what === "step" && <AboutStep {...shared} lesson={lesson} step={step} />}
      {what === "test" && <NewExam {...shared} done={(test) => go(null, test)} />}
    </Dialog>
  );
}

function NamesRefused({ link }: Props) {
  return (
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
  );
}

/** The lesson or the test that the tab was asked for. Empty while it follows the class. */
const otherLesson = (view: DashboardView) =>
  view.tab === "tests" || (OF_A_LESSON.includes(view.tab) && !isTheClasses(view, view.looking_at))
    ? view.looking_at
    : "";

const isTheClasses = (view: DashboardView, lesson: string) =>
  lesson === (view.running_test || view.lesson);

function Tabs({ link, view, go }: Props & { go: Go }) {
  const here = view.students.filter((each) => each.here).length;
  const titles: Record<Tab, string> = {
    students: tr("Students: {here} of {count} here", { here, count: view.students.length }),
    grid: tr("Steps"),
    questions: tr("Questions"),
    writing: tr("Writing"),
    term: tr("Term"),
    skills: tr("Practice"),
    tests: tr("Tests"),
    tables: tr("Tables"),
    bots: tr("Bots"),
  };
  const everything = [...view.lessons, ...view.tests];
  const show = (tab: Tab, lesson: string) => {
    const isATest = view.tests.some(([name]) => name === lesson);
    const isAnother =
      tab === "tests" ? isATest : OF_A_LESSON.includes(tab) && !isTheClasses(view, lesson);
    link.tell({ action: "show", tab, student: null, lesson: isAnother ? lesson : "" });
  };
  return (
    <>
      <div class="tabs">
        {(Object.keys(titles) as Tab[]).map((tab) => (
          <Button
            key={tab}
            aria-pressed={view.tab === tab}
            onClick={() => show(tab, otherLesson(view))}
          >
            {titles[tab]}
          </Button>
        ))}
      </div>
      <div class="sheet">
        {OF_A_LESSON.includes(view.tab) && (
          <div class="pacing">
            <Choice
              label={tr("Look at")}
              value={view.looking_at}
              options={view.looking_at ? everything : [["", tr("Choose…")], ...everything]}
              set={(lesson) => show(view.tab, lesson)}
            />
            {otherLesson(view) && <small>{tr("Looking at it moves nobody.")}</small>}
          </div>
        )}
        {view.tab === "students" && <Students link={link} view={view} go={go} />}
        {view.grid && <LessonGrid grid={view.grid} go={go} />}
        {view.term && <Term term={view.term} go={go} lookAt={(lesson) => show("grid", lesson)} />}
        {view.tab === "questions" && <Questions rows={view.questions} />}
        {view.tab === "skills" && <Skills view={view} />}
        {view.tab === "writing" && <Writing link={link} view={view} />}
        {view.tab === "tests" && (
          <Exams {...{ link, view, go }} lookAt={(test) => show("tests", test)} />
        )}
        {view.bots && <Bots link={link} view={view.bots} />}
        {view.tab === "tables" && (
          <Tables link={link} view={view} seat={() => go({ what: "seat" })} />
        )}
      </div>
    </>
  );
}

function OneClass({ link, view }: Props) {
  const [opened, setOpened] = useState<Opened | null>(null);
  // Python sends students' work only while it is asked to, but closing need not wait for that.
  const go: Go = (to, behind = otherLesson(view)) => {
    setOpened(to);
    const isAStudent = to?.what === "student";
    link.post({
      action: "show",
      tab: view.tab,
      lesson: (isAStudent && to.lesson) || behind,
      student: isAStudent ? (to.students?.[0] ?? null) : null,
      step: to?.step ?? null,
      chosen: isAStudent ? [] : (to?.students ?? []),
    });
  };
  // A room that has started again has forgotten which dialog is open.
  const isAnswered = view.opened !== null || view.chosen.length > 0;
  useLayoutEffect(() => void (opened?.students && !isAnswered && go(opened)), [isAnswered]);

  const isDeleted = view.classes.some(({ folder, deleted }) => deleted && folder === view.folder);
  const parts = { link, view, go };
  const uploads = useUploads(link);
  const drop = (event: DragEvent) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    // The box for a class list takes its own.
    if (files.length === 0 || opened?.what === "enrol") return;
    event.preventDefault();
    event.stopPropagation();
    go({ what: "homework" });
    void uploads.add(files);
  };
  const mayDrop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files") || opened?.what === "enrol") return;
    event.preventDefault();
    event.stopPropagation();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: Homework has a button for the same.
    <div class="screen dashboard" onDragOver={mayDrop} onDrop={drop}>
      <div class="desktop" inert={opened !== null}>
        <ClassBar {...parts} />
        <Problem text={view.trouble} />
        <Problem text={view.notice} />
        {isDeleted ? (
          <Deleted link={link} />
        ) : (
          <>
            <Joining {...parts} />
            <Pacing {...parts} />
            {view.paused && <p class="paused">{tr("Every student's screen is paused.")}</p>}
            {view.projecting && <Projecting {...parts} />}
            <AwaitingApproval {...parts} />
            {view.names_refused && <NamesRefused {...parts} />}
            {view.lesson && !view.running_test && <Whereabouts view={view} />}
            <Tabs {...parts} />
          </>
        )}
      </div>
      {opened && <OpenedDialog {...parts} opened={opened} uploads={uploads} />}
    </div>
  );
}

export function Dashboard({ link, view }: Props) {
  useStayingAwake();
  // Nothing that is open or half typed may pass from one class to another.
  return <OneClass key={view.folder} link={link} view={view} />;
}
