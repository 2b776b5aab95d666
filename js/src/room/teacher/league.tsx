// The class's league of bots: its tab on the dashboard, and its slides on the projector.

import type { Link } from "../../link";
import { Button, Grid, Problem, Switch } from "../../parts";
import { Replay, ShareBar } from "../../replay/replay";
import "../../shipped";
import { tr } from "../../words";
import type { BotsView, LeagueSlide } from "../types";
import { CarefulButton } from "./shared";

export function Bots({ link, view }: { link: Link; view: BotsView }) {
  const isRunning = view.slides.length > 0;
  const start = () => link.ask({ action: "start_league" });
  return (
    <>
      <Switch
        label={tr("Students can build bots")}
        on={view.open}
        set={(on) => link.ask({ action: "switch", switch: "workshop_open", on })}
      />
      <div class="row">
        {isRunning ? (
          <CarefulButton
            first={tr("Start a new league")}
            second={tr("Replace this league")}
            act={start}
          />
        ) : (
          <Button class="primary" off={view.rows.length < 2} onClick={start}>
            {tr("Start the league")}
          </Button>
        )}
        <div class="tabs">
          {view.slides.map(({ key, title }) => (
            <Button
              key={key}
              aria-pressed={key === view.slide}
              onClick={() => link.ask({ action: "slide", key })}
            >
              {title}
            </Button>
          ))}
        </div>
        {isRunning && (
          <CarefulButton
            first={tr("End the league")}
            second={tr("Take it off the projector")}
            act={() => link.ask({ action: "end_league" })}
          />
        )}
      </div>
      <small>
        {tr("The league plays on the projector, which shows the bots' names. Check them first.")}
      </small>
      {view.rows.length === 0 ? (
        <p>{tr("No bot has been entered yet. Students build them under Workshop.")}</p>
      ) : (
        <Grid
          heads={[tr("Bot"), tr("Student"), tr("League")]}
          rows={view.rows.map(({ student, owner, name, playing }) => [
            name,
            owner,
            <span key={student}>
              {isRunning && !playing && tr("This version waits for the next league.")}{" "}
              <CarefulButton
                first={tr("Withdraw")}
                second={tr("Withdraw {name}", { name })}
                act={() => link.ask({ action: "withdraw_bot", student })}
              />
            </span>,
          ])}
        />
      )}
    </>
  );
}

/** So many rows fit down a projector. More go into further columns. */
const ROWS_IN_A_COLUMN = 11;

export function LeagueOnTheWall({ view: { round, final, problem } }: { view: LeagueSlide }) {
  if (problem) return <Problem text={problem} />;
  if (final) {
    return (
      <>
        <p class="league-words">{tr("The top two play one game, so luck has a big say.")}</p>
        <Replay view={final} paused />
      </>
    );
  }
  if (!round) return <p class="league-words">{tr("The bots are playing…")}</p>;
  const columns = Math.min(3, Math.ceil(round.rows.length / ROWS_IN_A_COLUMN));
  return (
    <>
      <p class="league-words" role="status">
        {round.about} <b>{round.verdict}</b>
      </p>
      <ol class="league" style={{ columnCount: columns }}>
        {round.rows.map((row) => (
          <li key={row.name}>
            <b>{row.place}</b>
            <span class="label">{row.name}</span>
            <small>
              {row.climbed !== 0 && `${row.climbed > 0 ? "↑" : "↓"}${Math.abs(row.climbed)}`}
            </small>
            <span>{row.figures}</span>
            <ShareBar {...row} />
          </li>
        ))}
      </ol>
    </>
  );
}
