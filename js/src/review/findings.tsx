// What the review found: the ledger, turning points, decisions, memory and guesses.
import { useState } from "preact/hooks";
import { Button, fixed, Grid, Scroller } from "../parts";
import type { Remark, ReviewView } from "../types";

const LINES = ["Start", "Luck", "Own moves", "Others' moves", "Result"];

function points(value: number, signed: boolean): string {
  const size = fixed(Math.abs(value * 100), 1);
  return signed && size !== "0.0" ? `${value < 0 ? "−" : "+"}${size}` : size;
}

function Calibration({ points }: { points: [number, number, number][] }) {
  return (
    <svg
      class="calibration"
      viewBox="-22 -8 130 132"
      role="img"
      aria-label="Guesses against how often they came true"
    >
      <path class="rule" d="M0 0V100H100M0 100L100 0" />
      {points.map(([guess, happened, n]) => (
        <circle
          key={guess}
          cx={guess * 100}
          cy={100 - happened * 100}
          r={Math.min(8, 2 + Math.sqrt(n))}
        />
      ))}
      <text x="50" y="116">
        Guessed, 0 to 100%
      </text>
      <text transform="translate(-11 50) rotate(-90)">Came true, 0 to 100%</text>
    </svg>
  );
}

export function Findings(props: { view: ReviewView; at: number; go: (frame: number) => void }) {
  const { view, at, go } = props;
  const tabs = [
    "Story",
    "Luck",
    "Moves",
    view.memory.length > 0 && "Memory",
    view.guesses && "Guesses",
  ];
  const [tab, setTab] = useState("Story");
  const remarks = (list: Remark[]) =>
    list.map(({ frame, text }) => (
      <Button key={frame} class="remark" aria-current={frame === at} onClick={() => go(frame)}>
        {text}
      </Button>
    ));
  const ledger = view.players.map(({ name }, seat) => [
    name,
    ...LINES.map((_, i) => {
      const noise = i === 2 && view.noise?.[seat] ? ` ±${points(view.noise[seat], false)}` : "";
      return points(view.ledger[i]?.[seat] ?? 0, i > 0 && i < 4) + noise;
    }),
  ]);
  return (
    <div class="panel findings">
      <div class="tabs">
        {tabs.map(
          (name) =>
            name && (
              <Button key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
                {name}
              </Button>
            ),
        )}
      </div>
      <Scroller label="Findings">
        {view.refining && <p role="status">{view.refining}</p>}
        {tab === "Story" && remarks(view.turning)}
        {tab === "Story" && !view.refining && view.turning.length === 0 && <p>{view.no_turning}</p>}
        {tab === "Luck" && view.ledger.length > 0 && (
          <>
            <Grid heads={["Chance to win, %", ...LINES]} rows={ledger} />
            <small>{view.method}</small>
          </>
        )}
        {tab === "Moves" && view.summary.map((line) => <p key={line}>{line}</p>)}
        {tab === "Moves" && remarks(view.decisions)}
        {tab === "Memory" &&
          view.memory.map(({ text, heads, rows }) => (
            <div key={text}>
              <p>{text}</p>
              {rows.length > 0 && <Grid heads={heads} rows={rows} />}
            </div>
          ))}
        {tab === "Guesses" && view.guesses && (
          <>
            <p>{view.guesses.text}</p>
            <Calibration points={view.guesses.points} />
          </>
        )}
      </Scroller>
    </div>
  );
}
