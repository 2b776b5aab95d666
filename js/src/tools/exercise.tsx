import type { Link } from "../link";
import { AnswerBox } from "../parts";
import type { ExerciseView } from "../types";

export function Exercise({ link, view }: { link: Link; view: ExerciseView }) {
  const mark = view.right === null ? "" : view.right ? "✓ " : "✗ ";
  return (
    <div class="screen exercise jumble">
      <p class="status">{view.question}</p>
      {view.picture && <img src={view.picture} alt={view.described} />}
      <AnswerBox
        label="Your answer"
        button="Check"
        first={view.answer}
        send={(text) => link.ask("check", { text })}
      />
      <p class={`reply ${view.right ? "right" : ""}`} role="status">
        {mark + view.reply}
      </p>
    </div>
  );
}
