// Buttons that roll, the latest result, and the chart that follows them.

import { Plot } from "../chart/plot";
import { Art, Bar, Button, isDrawn } from "../parts";
import { tr } from "../words";
import { Options } from "./inputs";
import type { ExperimentView } from "./types";
import type { TaskProps } from "./unmarked";

export function RunButtons(props: {
  view: ExperimentView;
  /** Of the die that they roll, if there are several. */
  name?: string;
  off?: boolean;
  run: (many: number) => void;
}) {
  const { view, name } = props;
  return (
    <div class="row">
      {view.buttons.map(([many, words]) => (
        <Button
          key={many}
          repeats
          class="primary"
          off={view.full || props.off}
          aria-label={name && `${name}: ${words}`}
          onClick={() => props.run(many)}
        >
          {words}
        </Button>
      ))}
    </div>
  );
}

/** What has been found. Before the student is told, they are asked. */
export function Findings({ link, step, view }: TaskProps<ExperimentView>) {
  const { reading } = view;
  return (
    <div class="findings-now">
      <div role="status" class={view.suspects.length ? "spoken" : ""}>
        {view.findings.map((words, i) => (
          <p key={i} class="finding">
            {words}
          </p>
        ))}
      </div>
      {reading && (
        <div class="read-the-chart">
          {!reading.right && <b>{reading.asked}</b>}
          {!reading.right && (
            <Options
              options={reading.options}
              chosen={reading.chosen}
              locked={false}
              choose={(text) => link.ask({ action: "read", step, text })}
            />
          )}
          <p
            role="status"
            class={reading.reply && `verdict-line ${reading.right ? "right" : "wrong"}`}
          >
            {reading.right ? `✓ ${reading.chosen}` : reading.reply && `✗ ${reading.reply}`}
          </p>
        </div>
      )}
    </div>
  );
}

export function Experiment({ link, step, view }: TaskProps<ExperimentView>) {
  const run = (which: number) => (many: number) =>
    link.ask({ action: "run", step, rev: view.trials, many, which });
  return (
    <div class="experiment" data-trials={view.trials}>
      <div class="bench">
        {view.suspects.length === 0 && <RunButtons view={view} run={run(0)} />}
        {view.suspects.map(({ name, belief, percent, record }, which) => (
          <div key={name} class={`suspect seat-${which}`}>
            <b>{name}</b>
            <b>{percent}</b>
            <Bar value={belief} />
            <small>{record}</small>
            <RunButtons view={view} name={name} run={run(which)} />
          </div>
        ))}
        <div key={view.trials} class={view.last.length > 6 ? "latest many" : "latest"}>
          {view.last.every(isDrawn) && view.last.map((name, i) => <Art key={i} name={name} />)}
          <small>
            {view.full ? tr("That is as many as this experiment takes.") : view.last_words}
          </small>
        </div>
        <Findings link={link} step={step} view={view} />
      </div>
      <Plot chart={view.chart} />
    </div>
  );
}
