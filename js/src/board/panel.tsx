// The chances beside the table.

import { useState } from "preact/hooks";
import { Face } from "../face";
import type { Unstamped } from "../game";
import { AnswerBox, Bar, Button, Choice, Folded, figures, fixed, Grid, Scroller } from "../parts";
import type {
  AheadView,
  BoardCommand,
  BoardView,
  ChanceRow,
  Chances,
  ForecastView,
} from "../types";
import { numeric, tr } from "../words";

/** A line of arithmetic may wrap, but not inside brackets. */
const unbroken = (sum: string) =>
  sum.replace(/\([^()]{1,16}\)/g, (part) => part.replaceAll(" ", "\u00a0"));

export function Working({ chance }: { chance: ChanceRow }) {
  return (
    <div class="working">
      <p>{chance.question}</p>
      <Grid
        heads={[tr("Step"), tr("Working")]}
        rows={chance.working.map(([words, sum]) => [words, unbroken(sum)])}
      />
      <p class="result">
        {chance.fraction} <span>({chance.percent})</span>
      </p>
      <Bar value={chance.value} />
    </div>
  );
}

function Row(props: { label: string; chance?: ChanceRow; explain: (chance: ChanceRow) => void }) {
  const { label, chance, explain } = props;
  return (
    <Button class="chance" title={tr("Show the working")} onClick={() => chance && explain(chance)}>
      <span class="label">{label}</span>
      <b>{chance ? figures(chance) : "…"}</b>
      <Bar value={chance?.value ?? 0} />
      <small>{chance?.counted}</small>
    </Button>
  );
}

function SoFar({ chances }: { chances: Chances }) {
  const rows = chances.counts.map(([name, seen, mean]) => [name, seen, numeric(fixed(mean, 1))]);
  return (
    <>
      <Grid heads={[tr("So far"), tr("Seen"), tr("Expected")]} rows={rows} />
      <small>{chances.expected}</small>
    </>
  );
}

interface Props {
  view: BoardView;
  forecast: ForecastView | null;
  /** The forecast is of the position on screen. */
  current: boolean;
  working: boolean;
  ahead: AheadView | null;
  /** How many rounds ahead the chances look. */
  within: number;
  setWithin: (rounds: number) => void;
  pickSeat: (seat: number | null) => void;
  ready: boolean;
  winFirst?: boolean;
  reveal: (() => void) | null;
  explain: (chance: ChanceRow) => void;
  act: (command: Unstamped<BoardCommand>) => void;
}

function ToWin({ view, forecast, current, working, act }: Props) {
  const shown = current ? forecast : null;
  return (
    <>
      <p class="heading">{forecast?.heading ?? tr("Chance to win")}</p>
      {view.players.map(({ name }, seat) => (
        <div key={name} class="win">
          <span class="label">{name}</span>
          <b>{shown?.win[seat] ?? (working || !shown ? "…" : "?")}</b>
          <Bar value={shown?.values[seat] ?? 0} />
        </div>
      ))}
      <small class="method">
        <Folded text={shown?.method ?? (working ? tr("Working it out…") : "")} />
      </small>
      {shown?.note && <p class="hint">{shown.note}</p>}
      {shown?.sharpen && (
        <Button
          title={tr("The first time, this can take 20 seconds")}
          onClick={() => act({ action: "sharpen" })}
        >
          {shown.sharpen}
        </Button>
      )}
    </>
  );
}

const SPANS = [1, 2, 3, 5, 10];

function HowFar({ within, setWithin, chances: { unit } }: Props & { chances: Chances }) {
  const spans = [...new Set([...SPANS, within])].sort((a, b) => a - b);
  const words = (rounds: number) =>
    unit === "turn"
      ? tr.plural("turn", "{n} turns", rounds)
      : tr.plural("round", "{n} rounds", rounds);
  return (
    <div class="how-far">
      <Choice
        label={tr("In the next")}
        value={String(within)}
        options={spans.map((rounds): [string, string] => [String(rounds), words(rounds)])}
        set={(text) => setWithin(Number(text))}
      />
    </div>
  );
}

/** Each row keeps its place while Python works it out. */
function Awaited({ view, ahead, within, chances, explain }: Props & { chances: Chances }) {
  const asked = ahead?.rev === view.rev && ahead.within === within && ahead.seat === chances.seat;
  const shown = asked ? ahead : null;
  return (
    <>
      {chances.awaited.map((label) => {
        const found = shown?.rows.find((row) => row.label === label);
        return <Row key={label} label={label} chance={found} explain={explain} />;
      })}
      {shown?.note && (
        <small class="method">
          <Folded text={shown.note} />
        </small>
      )}
    </>
  );
}

function Next(props: Props & { chances: Chances }) {
  const { chances, explain, winFirst } = props;
  return (
    <>
      {winFirst && <ToWin {...props} />}
      {chances.guess && <p class="guessed">{chances.guess}</p>}
      {chances.looks_ahead && <HowFar {...props} />}
      {chances.heading && <p class="heading">{chances.heading}</p>}
      {chances.rows.map((chance, place) => {
        const recalled = chances.with_recall[place];
        return (
          <div key={place} class="chances">
            <Row label={chance.label} chance={chance} explain={explain} />
            {recalled && (
              <Button
                class="recall"
                title={tr("Show the working")}
                onClick={() => explain(recalled)}
              >
                {tr("With perfect recall: {percent}", { percent: recalled.percent })}
              </Button>
            )}
          </div>
        );
      })}
      <Awaited {...props} />
      {!winFirst && <ToWin {...props} />}
    </>
  );
}

/** Pressing the picked player again goes back to the game's own choice. */
function Whose({ view, chances, pickSeat }: Props & { chances: Chances }) {
  return (
    <div class="whose">
      {view.players.map(({ name, character }, seat) => (
        <Button
          key={name}
          title={tr("Chances for {name}", { name })}
          aria-label={tr("Chances for {name}", { name })}
          aria-pressed={chances.seat === seat}
          onClick={() => pickSeat(chances.seat === seat ? null : seat)}
        >
          <Face character={character} seat={seat} />
        </Button>
      ))}
    </div>
  );
}

export function Panel(props: Props) {
  const [tab, setTab] = useState<"chances" | "counts">("chances");
  const names = { chances: tr("Chances"), counts: tr("So far") };
  const { chances } = props.view;
  return (
    <div class="panel">
      <div class="tabs">
        {(chances?.counts.length === 0 ? [] : (["chances", "counts"] as const)).map((name) => (
          <Button key={name} aria-pressed={tab === name} onClick={() => setTab(name)}>
            {names[name]}
          </Button>
        ))}
      </div>
      {chances?.by_player && <Whose {...props} chances={chances} />}
      <Scroller label={tr("Chances")}>
        {!chances ? null : props.reveal ? (
          <Button class="primary" onClick={props.reveal}>
            {tr("Reveal the chances")}
          </Button>
        ) : tab === "counts" ? (
          <SoFar chances={chances} />
        ) : chances.ask ? (
          <>
            <p class="heading">{tr("Guess first")}</p>
            <p>{chances.ask}</p>
            <AnswerBox
              key={props.view.rev}
              label={tr("Your guess")}
              button={tr("Reveal")}
              send={(text) => props.ready && props.act({ action: "guess", text })}
            />
          </>
        ) : (
          <Next {...props} chances={chances} />
        )}
      </Scroller>
    </div>
  );
}
