import { useState } from "preact/hooks";
import type { Link } from "../link";
import { AnswerBox, Problem } from "../parts";
import { tr } from "../words";
import type { ExerciseView } from "./types";

function replyTo(view: ExerciseView): string {
  const mark = view.right == null ? "" : view.right ? "✓ " : "✗ ";
  const earned =
    view.earned && !view.right ? tr("Your right answer from before still counts.") : "";
  return mark + view.reply + earned;
}

export function Exercise({ link, view }: { link: Link; view: ExerciseView }) {
  // Someone who types an answer and moves on must not think that it is in.
  const [left, leave] = useState("");
  const unsent = left.trim() !== "" && left.trim() !== view.answer.trim();
  const send = (text: string) => {
    leave("");
    link.ask({ action: "check", text });
  };
  return (
    <div class="screen exercise">
      <p class="status">{view.question}</p>
      {view.picture && <img src={view.picture} alt={view.described} />}
      <AnswerBox
        label={tr("Your answer")}
        button={tr("Check")}
        first={view.answer}
        send={send}
        leave={leave}
      />
      <p class={`reply ${view.right || unsent ? "right" : ""}`} role="status">
        {unsent ? tr("This answer is not in yet. Press Check.") : replyTo(view)}
      </p>
      <Problem text={view.problem} />
    </div>
  );
}
