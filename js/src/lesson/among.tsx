// What a whole class found at one step.

import { Plot } from "../chart/plot";
import { Bar } from "../parts";
import { tr } from "../words";
import type { Pooled } from "./types";

export function ClassResult({ view }: { view: Pooled }) {
  const most = Math.max(1, ...view.bars.map(([, students]) => students));
  return (
    <div class="class-result">
      <p>{view.findings.join(" ")}</p>
      {view.bars.length > 0 && (
        <ul class="guesses">
          {view.bars.map(([guess, students, mine]) => (
            <li key={guess} class={mine ? "mine" : ""}>
              <span>
                {guess} {mine && <b>{tr("(you)")}</b>}
              </span>
              <Bar value={students / most} />
              <small>{tr.plural("{n} student", "{n} students", students)}</small>
            </li>
          ))}
        </ul>
      )}
      <div class="charts">
        {view.charts.map((chart) => (
          <Plot key={chart.across} chart={chart} />
        ))}
      </div>
    </div>
  );
}
