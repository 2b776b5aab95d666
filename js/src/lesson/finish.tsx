// The last step: the marks, whatever was skipped, and the file to hand in.

import { Art, Button } from "../parts";
import { tr } from "../words";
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
        {open.length ? tr("Nearly there") : tr("You have finished")}, {view.student}.{" "}
        {view.out_of > 0 &&
          tr("Your marks: {marks} of {out_of}.", { marks: view.marks, out_of: view.out_of })}
      </p>
      {open.length > 0 && <p>{tr("These steps are not done yet:")}</p>}
      <div class="row">
        {open.map(([index, { name }]) => (
          <Button key={index} onClick={() => props.go(index)}>
            {index + 1}. {name}
          </Button>
        ))}
      </div>
      <p>
        {view.live
          ? tr("Your teacher has all your work. There is nothing to hand in.")
          : tr(
              "All your work is in one file, “{file}”. Download it, and give it to your teacher.",
              { file: view.file },
            )}
      </p>
      <div class="row">
        <Button class={view.live ? "" : "primary"} onClick={props.download}>
          {tr("Download my work")}
        </Button>
      </div>
    </>
  );
}
