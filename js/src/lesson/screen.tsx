// A lesson, practice or the sampler, whichever Python has sent.

import type { ScreenProps } from "../app";
import { Sampler } from "../sampler/sampler";
import "../shipped";
import { tr } from "../words";
import { Lesson } from "./lesson";
import { Practice } from "./practice";

export function LessonScreen({ link }: ScreenProps) {
  const view = link.get("view");
  if (view.kind === "lesson") return <Lesson link={link} view={view} />;
  if (view.kind === "practice") return <Practice link={link} view={view} />;
  if (view.kind !== "sampler" || !view.experiment.sampler)
    return <p>{tr("Waiting for Python. If nothing comes, reload the page.")}</p>;
  return (
    <div class="screen lesson" data-busy={link.busy}>
      <div class="step">
        <Sampler link={link} step={0} view={view.experiment} panel={view.experiment.sampler} />
      </div>
    </div>
  );
}
