// Counting the rolls of a real die.

import { useRef } from "preact/hooks";
import { useNumberKeys } from "../keys";
import type { Command } from "../link";
import { Art, Bar, Button, FaceLabel, isDrawn } from "../parts";
import { tr } from "../words";
import type { RollsView } from "./types";
import type { TaskProps } from "./unmarked";

/** A child who saw no count move would tap again. The room will do just the same with them. */
function withKeptTaps(view: RollsView, taps: Command[], step: number): RollsView {
  const counts = new Map(view.counts);
  const added: string[] = [];
  const add = (face: string, n: number) => counts.set(face, (counts.get(face) ?? 0) + n);
  for (const tap of taps) {
    if (tap.action === "count" && tap.step === step) {
      added.push(tap.text);
      add(tap.text, 1);
    } else if (tap.action === "uncount" && tap.step === step) {
      const face = added.pop();
      if (face) add(face, -1);
    }
  }
  if (added.length === 0) return view;
  const total = [...counts.values()].reduce((sum, n) => sum + n);
  return {
    ...view,
    counts: [...counts],
    undo: true,
    sentence: tr("Rolls so far: {total}.", { total }),
  };
}

export function Rolls({ link, step, view: stored }: TaskProps<RollsView>) {
  const view = withKeptTaps(stored, link.kept, step);
  const total = view.counts.reduce((sum, [, n]) => sum + n, 0);
  const most = Math.max(4, ...view.counts.map(([, n]) => n));
  const full = total >= view.wanted;
  const count = (face: string) => full || link.tell({ action: "count", step, text: face });
  const element = useRef<HTMLDivElement>(null);
  useNumberKeys(element, (place) => {
    const face = view.counts[place]?.[0];
    if (face) count(face);
  });
  return (
    <div ref={element} class="rolls">
      <div class="faces">
        {view.counts.map(([face, n], i) => (
          <Button key={face} repeats off={full} data-face={face} onClick={() => count(face)}>
            <FaceLabel face={face} name={view.names[i]} place={i} />
            <b>{n}</b>
            <Bar value={n / most} />
          </Button>
        ))}
      </div>
      <p class="finding" role="status">
        {total ? view.sentence : tr("After each throw, press what it shows.")}
      </p>
      <div class="row">
        <Button repeats off={!view.undo} onClick={() => link.tell({ action: "uncount", step })}>
          {tr("Undo")}
        </Button>
        <Button repeats off={full} onClick={() => link.tell({ action: "throw", step })}>
          {view.counts.length === 2 ? tr("No coin? Toss one here") : tr("No die? Roll one here")}
        </Button>
        {view.thrown && (
          <span key={total} class="latest">
            {isDrawn(view.thrown) ? (
              <Art name={view.thrown} label />
            ) : (
              <b>{view.names[view.counts.findIndex(([face]) => face === view.thrown)]}</b>
            )}
          </span>
        )}
      </div>
    </div>
  );
}
