// The title screen: pick a game by its picture, then who plays, then Start.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Board } from "../board/board";
import { NewGame } from "../board/new-game";
import { SoundSwitch, Tool } from "../board/toolbar";
import type { Settings } from "../controls";
import { gameNamed } from "../game";
import type { Link } from "../link";
import { Art, Button } from "../parts";
import { recall, remember } from "../remembered";
import { Review } from "../review/review";
import { play } from "../sound";
import type { GameChoice, GamePickerView, Seat } from "../types";
import { tr } from "../words";

/** Whoever played this game last time in this browser, if they can still sit down to it. */
function lastPlayers({ game, setup }: GameChoice): Seat[] {
  const kept = recall(`players of ${game}`);
  const fits = (seat: Seat | null) =>
    typeof seat?.name === "string" && (seat.bot === null || setup.bots.includes(seat.bot));
  return Array.isArray(kept) && setup.seats.includes(kept.length) && kept.every(fits)
    ? kept
    : setup.players;
}

export function Lid({ lid, pick }: { lid: GameChoice; pick: () => void }) {
  const cover = gameNamed(lid.game).cover?.();
  const { seats } = lid.setup;
  return (
    <Button class={`lid ${lid.game}`} onClick={pick}>
      <span class="cover" aria-hidden="true">
        {cover && <cover.Picture />}
      </span>
      <b>{lid.title}</b>
      <span>{cover?.words}</span>
      <small>
        {tr("{ages} · {value} to {value2} players", {
          ages: cover?.ages,
          value: seats[0],
          value2: seats.at(-1),
        })}
      </small>
    </Button>
  );
}

function Title({ link, games }: { link: Link; games: GameChoice[] }) {
  const [place, setPlace] = useState(-1);
  const lid = games[place];
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (lid) heading.current?.focus();
  }, [place]);

  if (!lid) {
    return (
      <div class="screen title-screen">
        <div class="toolbar tools">
          <h1 class="title">{tr("Pick a game")}</h1>
          <SoundSwitch />
        </div>
        <div class="lids">
          {games.map((game, i) => (
            <Lid
              key={game.game}
              lid={game}
              pick={() => {
                play("gain");
                setPlace(i);
              }}
            />
          ))}
        </div>
      </div>
    );
  }
  const start = (players: Seat[], settings: Settings) =>
    link.ask({ action: "start", place, players, settings }, () =>
      remember(`players of ${lid.game}`, players),
    );
  return (
    <div class={`screen title-screen ${lid.game}`}>
      <div class="toolbar tools">
        <Tool art="home" onClick={() => setPlace(-1)}>
          {tr("All games")}
        </Tool>
        <h1 ref={heading} class="title" tabIndex={-1}>
          {tr("{title}: who plays?", { title: lid.title })}
        </h1>
        <SoundSwitch />
      </div>
      <div class="table-for">
        {lid.under_way && (
          <Button class="offer pictured" onClick={() => link.ask({ action: "go_back", place })}>
            <Art name="play" />
            {tr("Carry on with your game")}
          </Button>
        )}
        <NewGame setup={lid.setup} players={lastPlayers(lid)} start={start} />
      </div>
    </div>
  );
}

export function GamePicker({ link, view }: { link: Link; view: GamePickerView }) {
  const { board } = view;
  // The form may have been scrolled to its Start button, and a game is seen from its top.
  useLayoutEffect(() => window.scrollTo(0, 0), [board?.kind]);
  if (!board) return <Title link={link} games={view.games} />;
  if (board.kind === "review") return <Review link={link} view={board} live />;
  return (
    <Board link={link} view={board}>
      <Tool art="home" onClick={() => link.ask({ action: "put_away" })}>
        {tr("All games")}
      </Tool>
    </Board>
  );
}
