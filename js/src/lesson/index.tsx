// The front end for lessons, practice and the sampler, in notebooks.

import type { ScreenProps } from "../app";
import { Sampler } from "../sampler/sampler";
import "../shipped";
import { widgetOf } from "../widget";
import { tr } from "../words";
import { Lesson } from "./lesson";
import { Practice } from "./practice";

function Screen({ link }: ScreenProps) {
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

export default widgetOf(Screen);
