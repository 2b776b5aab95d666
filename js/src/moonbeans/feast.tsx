// The end: the wizard serves everybody's dishes in turn, and the scores count up.

import { useLayoutEffect, useState } from "preact/hooks";
import { PlayAgain } from "../board/actions";
import { Confetti } from "../board/confetti";
import { Face } from "../face";
import type { DialogProps } from "../game";
import { wantsStillness } from "../host";
import { Art, Button } from "../parts";
import { play } from "../sound";
import { tr } from "../words";
import { Beans, KINDS } from "./beans";
import type { Moon } from "./table";
import type { FinalScore } from "./types";

const SERVING_MS = 750;
/** However many dishes there are, the whole feast takes no longer than this. */
const FEAST_MS = 9000;

/** Round and round the table, until everybody's dishes and recipes have been served. */
function servingsOf(scorecards: FinalScore[]) {
  return scorecards
    .flatMap(({ lines }, seat) =>
      lines.map(([name, beans, , points], course) => ({ seat, course, name, beans, points })),
    )
    .sort((a, b) => a.course - b.course);
}

export function Feast({ view, unasked, speed, send, onward }: DialogProps<Moon>) {
  const { scorecards } = view.extras;
  const servings = servingsOf(scorecards);
  // The last serving is followed by one more pause, and then by the winner.
  const end = servings.length + 1;
  const [count, setCount] = useState(unasked && !wantsStillness() && speed <= 4 ? 0 : end);
  const done = count >= end;
  const latest = done ? undefined : servings[count - 1];
  const winners = view.table.winners ?? [];
  const most = Math.max(1, ...scorecards.map(({ total }) => total));

  useLayoutEffect(() => {
    if (done) {
      const { players } = view;
      const lost = players.some(({ bot }) => !bot) && winners.every((seat) => players[seat]?.bot);
      if (unasked) play(lost ? "lose" : "win");
      return;
    }
    play(latest ? "gain" : "magic");
    const pause = Math.min(SERVING_MS, FEAST_MS / end) / speed;
    const timer = window.setTimeout(() => setCount(count + 1), pause);
    return () => window.clearTimeout(timer);
  }, [count]);

  return (
    <>
      <div class="feast">
        <div class="host">
          <Art name="wizard" />
          {done ? (
            <p class="result">{view.status}</p>
          ) : (
            <p>{latest ? `${latest.name}!` : tr("My beans! Sit down, and let me serve you.")}</p>
          )}
          {done && (
            <div class="afters">
              <PlayAgain again={() => send({ action: "again" })} />
              {view.reviewable && (
                <Button onClick={() => send({ action: "review" })}>{tr("Review")}</Button>
              )}
            </div>
          )}
        </div>
        <div class="guests">
          {view.players.map(({ name, character }, seat) => {
            const served = servings.slice(0, count).filter((serving) => serving.seat === seat);
            const score = served.reduce((sum, { points }) => sum + points, 0);
            const won = done && winners.includes(seat);
            const fed = latest?.seat === seat;
            return (
              <div key={name} class={`guest ${won ? "won" : ""}`}>
                {fed && (
                  <span key={count} class="platter">
                    <Beans kinds={latest.beans} />+{latest.points}
                  </span>
                )}
                <Face
                  character={character}
                  seat={seat}
                  mood={won || fed ? "happy" : "calm"}
                  crowned={won}
                />
                <div class="stand" style={{ "--share": Math.max(0, score / most) }}>
                  <b>{score}</b>
                  <span class="label">{name}</span>
                </div>
              </div>
            );
          })}
        </div>
        {!done && (
          <Button
            class="hurry pictured"
            aria-label={tr("Skip ahead")}
            onClick={() => setCount(end)}
          >
            <Art name="skip" />
          </Button>
        )}
        {done && unasked && winners.length > 0 && <Confetti kinds={KINDS} />}
      </div>
      {done && onward}
    </>
  );
}
