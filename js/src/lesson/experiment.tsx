// Buttons that roll, the latest result, and the chart that follows them.

import { Plot } from "../chart/plot";
import { Art, Bar, Button } from "../parts";
import { tr } from "../words";
import type { ExperimentView } from "./types";
import type { TaskProps } from "./unmarked";

declare const ART: Record<string, string>;

export function Experiment({ link, step, view }: TaskProps<ExperimentView>) {
  const buttons = (which: number, name = "") =>
    view.buttons.map(([many, words]) => (
      <Button
        key={many}
        repeats
        class="primary"
        off={view.full}
        aria-label={name ? `${name}: ${words}` : undefined}
        onClick={() => link.ask({ action: "run", step, rev: view.trials, many, which })}
      >
        {words}
      </Button>
    ));
  const drawn = view.last.length > 0 && view.last.every((name) => name in ART);
  return (
    <div class="experiment" data-trials={view.trials}>
      <div class="bench">
        {view.suspects.length === 0 && <div class="row">{buttons(0)}</div>}
        {view.suspects.map(({ name, belief, percent, record }, which) => (
          <div key={name} class={`suspect seat-${which}`}>
            <b>{name}</b>
            <b>{percent}</b>
            <Bar value={belief} />
            <small>{record}</small>
            <div class="row">{buttons(which, name)}</div>
          </div>
        ))}
        <div key={view.trials} class={view.last.length > 6 ? "latest many" : "latest"}>
          {drawn && view.last.map((name, i) => <Art key={i} name={name} />)}
          <small>
            {view.full ? tr("That is as many as this experiment takes.") : view.last_words}
          </small>
        </div>
        <div role="status" class={view.suspects.length ? "spoken" : "findings-now"}>
          {view.findings.map((words, i) => (
            <p key={i} class="finding">
              {words}
            </p>
          ))}
        </div>
      </div>
      <Plot chart={view.chart} />
    </div>
  );
}
