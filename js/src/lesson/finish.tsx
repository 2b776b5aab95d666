// The last step: the marks, whatever was skipped, and the file to hand in.
import { Art, Button } from "../parts";
import type { LessonView } from "./types";

export function Finish(props: {
  view: LessonView;
  go: (step: number) => void;
  download: () => void;
}) {
  const { view } = props;
  const open = [...view.steps.entries()].filter(([, { state }]) => state === "open");
  return (
    <>
      <div class="bunting">
        {view.steps
          .filter(({ state }) => state === "right")
          .map(({ label }, i) => (
            <Art key={label} name={["orange", "green", "red", "yellow", "purple"][i % 5] ?? ""} />
          ))}
      </div>
      <p class="score">
        {open.length ? "Nearly there" : "You have finished"}, {view.student}.{" "}
        {view.out_of > 0 && `Your marks: ${view.marks} of ${view.out_of}.`}
      </p>
      {open.length > 0 && <p>These steps are not done yet:</p>}
      <div class="row">
        {open.map(([index, { name }]) => (
          <Button key={index} onClick={() => props.go(index)}>
            {index + 1}. {name}
          </Button>
        ))}
      </div>
      <p>
        {view.live
          ? "Your teacher has all your work. There is nothing to hand in."
          : `All your work is in one file, “${view.file}”. Download it, and give it to your teacher.`}
      </p>
      <div class="row">
        <Button class={view.live ? "" : "primary"} onClick={props.download}>
          Download my work
        </Button>
      </div>
    </>
  );
}
