// The last step: the marks, whatever was skipped, and the file to hand in.

import type { Link } from "../link";
import { Art, Button } from "../parts";
import { tr } from "../words";
import type { LessonView } from "./types";
import { saveWork } from "./working";

export function Finish(props: { link: Link; view: LessonView; go: (step: number) => void }) {
  const { link, view } = props;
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
        <Button class={view.live ? "" : "primary"} onClick={() => saveWork(link, view)}>
          {tr("Download my work")}
        </Button>
      </div>
      {view.offers_practice && view.out_of > 0 && (
        <>
          <b>{tr("Try another like this, with new numbers:")}</b>
          <div class="row another">
            {view.steps.map(
              ({ name, label, state }, step) =>
                label && (
                  <Button key={label} onClick={() => link.ask({ action: "another", step })}>
                    {state === "right" ? "✓ " : ""}
                    {name}
                  </Button>
                ),
            )}
          </div>
        </>
      )}
    </>
  );
}
