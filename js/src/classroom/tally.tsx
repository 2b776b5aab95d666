// Count a class's rolls as they are called out.
import { download } from "../host";
import type { Link } from "../link";
import { Art, Bar, Button, Problem } from "../parts";
import type { TallyView } from "./types";

export function Tally({ link, view }: { link: Link; view: TallyView }) {
  const total = view.counts.reduce((sum, [, n]) => sum + n, 0);
  const most = Math.max(1, ...view.counts.map(([, n]) => n));
  const press = (event: KeyboardEvent) => {
    const face = view.counts[Number(event.key) - 1]?.[0];
    const shortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (face && !event.repeat && !shortcut) link.tell({ action: "add", face });
  };
  return (
    <div class="screen tally">
      <div class="toolbar">
        <b class="title" role="status">
          Rolls counted: {total}
        </b>
        <Button off={!total} onClick={() => link.tell({ action: "start_again" })}>
          Start again
        </Button>
        <Button repeats off={!view.undo} onClick={() => link.tell({ action: "undo" })}>
          Undo
        </Button>
        <Button off={!total} onClick={() => download("rolls.csv", "text/csv", view.csv)}>
          Save as CSV
        </Button>
      </div>
      <div class="faces">
        {view.counts.map(([face, n], i) => (
          <Button
            key={face}
            repeats
            data-face={face}
            onClick={() => link.tell({ action: "add", face })}
            onKeyDown={press}
          >
            <Art name={face} />
            <span>
              {i + 1}: {face}
            </span>
            <b>{n}</b>
            <Bar value={n / most} />
          </Button>
        ))}
      </div>
      <p class="verdict">
        {view.sentence}{" "}
        {view.autosave && !view.problem && `Each roll is saved in “${view.autosave}”.`}
      </p>
      <Problem text={view.problem} />
    </div>
  );
}
