// The title screen: pick a game by its picture, then who plays, then Start.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useBack } from "../back";
import { Board } from "../board/board";
import { NewGame } from "../board/new-game";
import { SoundSwitch, Tool } from "../board/toolbar";
import type { Settings } from "../controls";
import { Ladder, nextRung, shown, WhoIsPlaying } from "../ladder/ladder";
import type { Link } from "../link";
import { Art, Button } from "../parts";
import { Puzzle } from "../puzzle/puzzle";
import { recall, remember } from "../remembered";
import { Review } from "../review/review";
import { play } from "../sound";
import type { BoardView, GameChoice, Seat } from "../types";
import { listing, tr } from "../words";
import { Lid } from "./lid";
import { PuzzleList } from "./puzzle-list";
import { countGame, countPuzzle, currentPlayer, playAs, same } from "./records";
import type { GamePickerView, Result } from "./types";

/** Whoever played this game last time in this browser, if they can still sit down to it. */
function lastPlayers({ game, setup }: GameChoice): Seat[] {
  const kept = recall(`players of ${game}`);
  const fits = (seat: Seat | null) =>
    typeof seat?.name === "string" && (seat.bot === null || setup.bots.includes(seat.bot));
  return Array.isArray(kept) && setup.seats.includes(kept.length) && kept.every(fits)
    ? kept
    : setup.players;
}

/** A game's form, with any character who has been challenged; or the puzzles. */
type Page = { game: string; bot?: string } | "puzzles" | null;

function Title(props: {
  link: Link;
  view: GamePickerView;
  page: Page;
  turnTo: (page: Page) => void;
}) {
  const { link, page, turnTo } = props;
  const { games, puzzles } = props.view;
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    if (page) heading.current?.focus();
  }, [page]);
  const player = currentPlayer();
  const form = page === "puzzles" ? null : page;
  const place = games.findIndex(({ game }) => game === form?.game);
  const lid = games[place];
  const pick = (to: Page) => {
    play("gain");
    turnTo(to);
  };
  const solved = puzzles.filter(({ id }) => player.puzzles.includes(id)).length;
  return (
    <div class={`screen title-screen ${lid?.game ?? ""}`}>
      <div class="toolbar tools">
        {page && (
          <Tool art="home" onClick={() => turnTo(null)}>
            {tr("All games")}
          </Tool>
        )}
        <h1 ref={heading} class="title" tabIndex={-1}>
          {lid
            ? tr("{title}: who plays?", { title: lid.title })
            : page
              ? tr("Puzzles")
              : tr("Pick a game")}
        </h1>
        {!page && (
          <Button class="offer" onClick={() => pick("puzzles")}>
            {tr("Puzzles: {solved} of {total}", { solved, total: puzzles.length })}
          </Button>
        )}
        <SoundSwitch />
      </div>
      {!page && <WhoIsPlaying />}
      {!page && (
        <div class="lids">
          {games.map((game) => (
            <div key={game.game} class="boxed">
              <Lid lid={game} pick={() => pick({ game: game.game })} />
              <Ladder lid={game} challenge={(bot) => pick({ game: game.game, bot })} />
            </div>
          ))}
        </div>
      )}
      {page === "puzzles" && (
        <PuzzleList
          games={games}
          puzzles={puzzles}
          open={(id) => link.ask({ action: "open_puzzle", puzzle: id })}
        />
      )}
      {form && lid && <Form link={link} lid={lid} place={place} bot={form.bot} />}
    </div>
  );
}

function Form({
  link,
  lid,
  place,
  bot,
}: {
  link: Link;
  lid: GameChoice;
  place: number;
  bot?: string;
}) {
  const { name } = currentPlayer();
  const seats = bot
    ? [
        { name, bot: null },
        { name: "", bot },
      ]
    : lastPlayers(lid);
  // The first person's chair goes to whoever's ladder was on show, unless they are seated already.
  const chair = seats.some((seat) => !seat.bot && same(seat.name, name))
    ? -1
    : seats.findIndex((seat) => !seat.bot);
  const nameOf = (seat: Seat) => lid.setup.cast[seat.bot ?? ""]?.name ?? shown(seat.name);
  const start = (players: Seat[], settings: Settings) =>
    link.ask({ action: "start", place, players, settings }, () => {
      remember(`players of ${lid.game}`, players);
      const people = players.filter((seat) => !seat.bot);
      if (!people.some((seat) => same(seat.name, name))) playAs(people[0]?.name ?? name);
    });
  return (
    <div class="table-for">
      {lid.under_way && (
        <Button class="offer pictured" onClick={() => link.ask({ action: "go_back", place })}>
          <Art name="play" />
          {tr("Carry on: {players}", { players: listing(lid.setup.players.map(nameOf)) })}
        </Button>
      )}
      <NewGame
        setup={lid.setup}
        players={seats.map((seat, i) => (i === chair ? { ...seat, name } : seat))}
        start={start}
      />
    </div>
  );
}

/** After the player on show has won, the next character whom they have yet to beat. */
function UpTheLadder(props: {
  board: BoardView;
  result: Result | null;
  challenge: (bot: string) => void;
}) {
  const { game, setup } = props.board;
  const winners = props.result?.winners.map((seat) => setup?.players[seat]);
  const won = winners?.some((seat) => seat && !seat.bot && same(seat.name, currentPlayer().name));
  const next = won && setup && nextRung(game, setup);
  if (!next) return null;
  return (
    <Button class="offer" onClick={() => props.challenge(next[0])}>
      {tr("Next: {name}", { name: next[1].name })}
    </Button>
  );
}

export function GamePicker({ link, view }: { link: Link; view: GamePickerView }) {
  const { board } = view;
  const [page, turnTo] = useState<Page>(null);
  const puzzle = board?.kind === "puzzle" ? board : null;
  const putAway = () => link.ask({ action: "put_away" });
  useBack(!!(page || board), () => (board && !puzzle ? putAway() : turnTo(null)));
  useBack(!!puzzle, putAway);
  // The form may have been scrolled to its Start button, and a game is seen from its top.
  useLayoutEffect(() => {
    window.scrollTo(0, 0);
    if (board) turnTo(puzzle ? "puzzles" : null);
  }, [board?.kind, puzzle?.id]);
  useLayoutEffect(() => {
    if (board?.kind === "board") countGame(board, view.result);
    if (puzzle?.solved) countPuzzle(puzzle.id);
  }, [board]);

  if (!board) return <Title link={link} view={view} page={page} turnTo={turnTo} />;
  if (board.kind === "review") return <Review link={link} view={board} live />;
  const home = (
    <Tool art={puzzle ? "star" : "home"} onClick={putAway}>
      {puzzle ? tr("Puzzles") : tr("All games")}
    </Tool>
  );
  if (board.kind === "board") {
    const challenge = (bot: string) =>
      link.ask({ action: "put_away" }, () => turnTo({ game: board.game, bot }));
    const onward = <UpTheLadder board={board} result={view.result} challenge={challenge} />;
    return (
      <Board link={link} view={board} onward={onward}>
        {home}
      </Board>
    );
  }
  const id = board.next;
  const onward = id && (
    <Button class="primary" onClick={() => link.ask({ action: "open_puzzle", puzzle: id })}>
      {tr("Next puzzle")}
    </Button>
  );
  return <Puzzle key={board.id} link={link} view={board} home={home} onward={onward} />;
}
