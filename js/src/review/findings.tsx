// What the review found: the ledger, turning points, decisions, memory and guesses.

import { useState } from "preact/hooks";
import { Axes, along, percentTicks } from "../chart/axes";
import { Button, Folded, fixed, Grid, Scroller } from "../parts";
import type { Remark, ReviewView } from "../types";
import { numeric, tr } from "../words";

const ledgerLines = () => [
  tr.as("the chance at first", "Start"),
  tr("Luck"),
  tr("Own moves"),
  tr("Others'"),
  tr("Result"),
];
const ledgerKey = () =>
  tr(
    "A player's chance to win at the start, plus what luck, their own moves and the others' moves did to it, gives their result.",
  );

function points(value: number, signed: boolean): string {
  const size = fixed(Math.abs(value), 1);
  const sign = value < 0 ? "−" : signed ? "+" : "";
  return numeric(size === "0.0" ? size : sign + size);
}

function Calibration({ points }: { points: [number, number, number][] }) {
  return (
    <div class="calibration plot">
      <Axes
        role="img"
        aria-label={tr("Guesses against how often they came true")}
        up={tr("Came true, 0 to 100%")}
        across={tr("Guessed, 0 to 100%")}
        upTicks={percentTicks()}
        acrossTicks={percentTicks()}
      >
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          <polyline points="0,1 1,0" />
        </svg>
        {points.map(([guess, happened, n]) => (
          <i
            key={guess}
            class="tip"
            style={{
              left: along(guess),
              bottom: along(happened),
              fontSize: `${Math.min(2.6, 0.7 + Math.sqrt(n) / 3)}em`,
            }}
          />
        ))}
      </Axes>
    </div>
  );
}

export function Findings(props: { view: ReviewView; at: number; go: (frame: number) => void }) {
  const { view, at, go } = props;
  const tabs = {
    story: tr("Story"),
    luck: tr("Numbers"),
    moves: tr("Moves"),
    memory: view.memory.length > 0 && tr("Memory"),
    guesses: view.guesses && tr("Guesses"),
    method: tr("Method"),
  };
  const [tab, setTab] = useState("story");
  const remarks = (list: Remark[]) =>
    list.map(({ frame, text }) => (
      <Button key={frame} class="remark" aria-current={frame === at} onClick={() => go(frame)}>
        {text}
      </Button>
    ));
  const ledger = view.players.map(({ name }, seat) => [
    name,
    ...ledgerLines().map((_, i) => {
      const noise =
        i === 2 && view.noise?.[seat] ? ` ±${points(100 * view.noise[seat], false)}` : "";
      return (
        points((view.points ? 1 : 100) * (view.ledger[i]?.[seat] ?? 0), i > 0 && i < 4) + noise
      );
    }),
  ]);
  return (
    <div class="panel findings">
      <div class="tabs">
        {Object.entries(tabs).map(
          ([key, name]) =>
            name && (
              <Button key={key} aria-pressed={tab === key} onClick={() => setTab(key)}>
                {name}
              </Button>
            ),
        )}
      </div>
      <Scroller label={tr("Findings")}>
        {tab === "luck" && view.ledger.length > 0 && (
          <Grid
            heads={[view.points ? tr("Mean score") : tr("Chance, %"), ...ledgerLines()]}
            rows={ledger}
          />
        )}
        {tab === "luck" && !view.points && <p>{ledgerKey()}</p>}
        {tab === "story" && !view.refining && (
          <>
            <p class="heading">{tr("Turning points")}</p>
            {view.turning.length > 0 ? remarks(view.turning) : <Folded text={view.no_turning} />}
            {view.turning.length === 0 && view.memory.map(({ text }) => <p key={text}>{text}</p>)}
            <small>{view.yardstick}</small>
          </>
        )}
        {tab === "method" && <p>{view.method}</p>}
        {tab === "moves" && view.summary.map((line) => <p key={line}>{line}</p>)}
        {tab === "moves" && remarks(view.decisions)}
        {tab === "memory" &&
          view.memory.map(({ text, heads, rows }) => (
            <div key={text}>
              <p>{text}</p>
              {rows.length > 0 && <Grid heads={heads} rows={rows} />}
            </div>
          ))}
        {tab === "guesses" && view.guesses && (
          <>
            <p>{view.guesses.text}</p>
            <Calibration points={view.guesses.points} />
          </>
        )}
      </Scroller>
    </div>
  );
}
