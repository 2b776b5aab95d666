// A model beside its chart. One sample is drawn slowly, and its result then falls onto the chart.

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Plot } from "../chart/plot";
import { wantsStillness } from "../host";
import { useDraft } from "../lesson/draft";
import { Findings, RunButtons } from "../lesson/experiment";
import type { ExperimentView, SamplerPanel } from "../lesson/types";
import type { TaskProps } from "../lesson/unmarked";
import { Switch } from "../parts";
import { pieceName, tr } from "../words";
import { Piece } from "./devices";
import { ModelEditor } from "./editor";

/** For one draw, and for all of a sample's. */
const [DRAW_MS, SAMPLE_MS] = [800, 3000];

/** The view to show, which lags while a single sample is drawn; and its draws so far. */
function useSlowSample(view: ExperimentView): [ExperimentView, string[], number] {
  const settled = useRef(view);
  const [step, setStep] = useState({ trials: view.trials, draws: 0 });
  const seen = useRef(view.trials);
  const isSlow = useMemo(
    () => view.trials === seen.current + 1 && !wantsStillness(),
    [view.trials],
  );
  seen.current = view.trials;
  const draws = step.trials === view.trials ? step.draws : 1;
  const isUnderWay = isSlow && draws <= view.last.length;
  const pause = Math.min(DRAW_MS, SAMPLE_MS / view.last.length);
  useLayoutEffect(() => {
    if (!isUnderWay) return;
    const timer = window.setTimeout(
      () => setStep({ trials: view.trials, draws: draws + 1 }),
      pause,
    );
    return () => window.clearTimeout(timer);
  }, [view.trials, draws, isUnderWay]);
  if (!isUnderWay) settled.current = view;
  const drawn = useMemo(
    () => view.last.slice(0, isUnderWay ? draws : undefined),
    [view.trials, isUnderWay ? draws : view.last.length],
  );
  return [isUnderWay ? settled.current : view, drawn, pause];
}

export function Sampler(props: TaskProps<ExperimentView> & { panel: SamplerPanel }) {
  const { link, step, view, panel } = props;
  const draft = useDraft(link, step, panel.draft);
  const [shown, drawn, pause] = useSlowSample(view);
  const [exact, showExact] = useState(true);
  const isChanged = draft.text !== panel.draft;
  const run = (many: number) => {
    draft.flush();
    link.ask({ action: "run", step, rev: isChanged ? 0 : view.trials, many, which: 0 });
  };
  const { names, start } = panel.editor;
  const model = panel.draft ? JSON.parse(panel.draft) : start;
  const nameOf = (label: string) =>
    Object.hasOwn(names, label) ? `${names[label]}` : pieceName(label);
  const placeOf = (label: string) => model.parts.findIndex(([own]: string[]) => own === label);
  // A needle or a coin shows its draw only once it has come to rest.
  const landed = shown === view || model.device === "bag" ? drawn : drawn.slice(0, -1);
  return (
    <div
      class={`sampler ${exact ? "" : "inexact"}`}
      data-trials={shown.trials}
      style={{ "--pause": `${pause}ms` }}
    >
      <ModelEditor editor={panel.editor} draft={draft} drawn={isChanged ? [] : drawn} />
      <div class="bench">
        <RunButtons view={view} off={panel.problem !== "" && !isChanged} run={run} />
        <div class={landed.length > 10 ? "latest many" : "latest"}>
          {landed.map((label, i) => (
            <Piece
              key={i}
              {...{ label, nameOf }}
              at={Math.max(0, placeOf(label))}
              device={model.device}
            />
          ))}
          <small>
            {shown === view &&
              (view.full ? tr("That is as many as this experiment takes.") : view.last_words)}
          </small>
        </div>
        <p role="status" class={panel.problem ? "verdict-line wrong" : "spoken"}>
          {panel.problem}
        </p>
        {!panel.problem && <Plot chart={shown.chart} />}
      </div>
      <div class="found">
        <Findings {...{ link, step }} view={shown} />
        {panel.code && (
          <>
            <Switch label={tr("Show the exact distribution")} on={exact} set={showExact} />
            <details>
              <summary>{tr("The working, and the Python")}</summary>
              <p>
                {panel.working} {tr("Each chance is in the chart's table.")}
              </p>
              <code>{panel.code}</code>
            </details>
          </>
        )}
      </div>
    </div>
  );
}
