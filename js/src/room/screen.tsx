// What a student can have open: a lesson, practice, a test, the workshop, a table or its review.
import type { ScreenProps } from "../app";
import { Board } from "../board/board";
import { Lesson } from "../lesson/lesson";
import { Practice } from "../lesson/practice";
import { Review } from "../review/review";
import "../shipped";
import { tr } from "../words";
import { Workshop } from "../workshop/workshop";
import { Exam, ExamResults } from "./exam";

export function RoomScreen({ link, live }: ScreenProps) {
  const view = link.get("view");
  switch (view.kind) {
    case "board":
      return <Board link={link} view={view} />;
    case "review":
      return <Review link={link} view={view} live={live} />;
    case "lesson":
      return <Lesson link={link} view={view} />;
    case "practice":
      return <Practice link={link} view={view} />;
    case "workshop":
      return <Workshop link={link} view={view} />;
    case "test":
      return <Exam link={link} view={view} />;
    case "test results":
      return <ExamResults link={link} view={view} />;
    default:
      return <p>{tr("Working…")}</p>;
  }
}
