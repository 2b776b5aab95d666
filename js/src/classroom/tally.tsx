// Count a class's rolls as they are called out.

import { useRef } from "preact/hooks";
import { download } from "../host";
import { useNumberKeys } from "../keys";
import type { Link } from "../link";
import { Bar, Button, FaceLabel, Problem } from "../parts";
import { tr } from "../words";
import type { TallyView } from "./types";

export function Tally({ link, view }: { link: Link; view: TallyView }) {
  const total = view.counts.reduce((sum, [, n]) => sum + n, 0);
  const most = Math.max(1, ...view.counts.map(([, n]) => n));
  const element = useRef<HTMLDivElement>(null);
  useNumberKeys(element, (place) => {
    const face = view.counts[place]?.[0];
    if (face) link.tell({ action: "add", face });
  });
  return (
    <div ref={element} class="screen tally">
      <div class="toolbar">
        <b class="title" role="status">
          {tr("Rolls counted: {total}", { total })}
        </b>
        <Button off={!total} onClick={() => link.tell({ action: "start_again" })}>
          {tr("Start again")}
        </Button>
        <Button repeats off={!view.undo} onClick={() => link.tell({ action: "undo" })}>
          {tr("Undo")}
        </Button>
        <Button off={!total} onClick={() => download("rolls.csv", "text/csv", view.csv)}>
          {tr("Save as CSV")}
        </Button>
      </div>
      <div class="faces">
        {view.counts.map(([face, n], i) => (
          <Button
            key={face}
            repeats
            data-face={face}
            onClick={() => link.tell({ action: "add", face })}
          >
            <FaceLabel face={face} name={view.names[i]} place={i} />
            <b>{n}</b>
            <Bar value={n / most} />
          </Button>
        ))}
      </div>
      <p class="verdict">
        {view.sentence}{" "}
        {view.autosave &&
          !view.problem &&
          tr("Each roll is saved in “{autosave}”.", { autosave: view.autosave })}
      </p>
      <Problem text={view.problem} />
    </div>
  );
}
