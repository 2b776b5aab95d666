// A live game: the toolbar, what is going on, the table and the chances panel.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fitted } from "../fitted";
import { gameNamed, isSetForThem, type Parts, type Playing } from "../game";
import type { Command, Link } from "../link";
import { focused, focusNext } from "../parts";
import { bringBack, useVisible } from "../sight";
import { play } from "../sound";
import type { BoardView } from "../types";
import { tr } from "../words";
import { Actions } from "./actions";
import { BoardDialog, type Opened } from "./dialogs";
import { Panel } from "./panel";
import { usePlayback } from "./playback";
import { TipBubble, useTip } from "./tips";
import { Toolbar } from "./toolbar";

/** Any faster, and one event's sound would run into the next. */
const FASTEST_WITH_SOUND = 4;

/** For somebody who has done their part of a turn that everybody takes at once. */
function waitingFor({ company, players }: BoardView): string | undefined {
  if (!company?.ready.includes(company.seat)) return undefined;
  const slow = players.filter(({ bot }, seat) => !bot && !company.ready.includes(seat));
  return tr("Waiting for {value}…", {
    value: new Intl.ListFormat("en-GB").format(slow.map(({ name }) => name)),
  });
}

export function Board(props: {
  link: Link;
  view: BoardView;
  children?: ComponentChildren;
  /** What to offer beside Play again. */
  onward?: ComponentChildren;
}) {
  const { link, view } = props;
  const element = useRef<HTMLDivElement>(null);
  const movedHere = useRef(false);
  const [open, setOpen] = useState<Opened | null>(null);
  const [revealed, setRevealed] = useState(-1);
  const [touched, setTouched] = useState(false);
  const onScreen = useVisible(element);
  // Until somebody has touched the board, a sliver of it on screen is not an audience.
  const watched = useVisible(element, 0.6, ".ground, .seats, .position") || (touched && onScreen);
  const speed = link.get("speed");
  const game = gameNamed(view.game);
  const playback = usePlayback(game, view, speed, link.get("hold_flips"), watched);
  const { shot, settled } = playback;
  const turn = shot ? null : view.turn;
  const { players, fixed } = view;
  const moment = { players, fixed, table: shot?.table ?? view.table, beat: shot?.beat };

  const hint = shot ? null : view.hint;

  link.speaker ??= element;
  const heard = link.speaker === element && watched;
  // A lesson explains its own table, and a table of bots has nobody to teach.
  const teaching = !isSetForThem(view) && !hint && turn !== "over" && view.turn !== "step";
  const fitting = (teaching && game.tips?.(moment, turn)) || null;
  const tips = useTip(fitting, view.epoch, link.busy, heard);

  const part = (selector: string) => element.current?.querySelector(selector);
  // A game's own commands are typed in its own folder.
  const send = (command: unknown, done?: () => void) =>
    link.ask({ ...(command as object), rev: view.rev } as Command, done);
  const move = (command: unknown, done?: () => void) => {
    if (link.busy) return;
    if (shot) playback.skip();
    movedHere.current = true;
    send(command, done);
    tips.done();
  };
  const press = (command: unknown) => {
    if (bringBack(part(".scene"))) part(".main")?.scrollIntoView({ block: "nearest" });
    move(command);
  };
  const secret = link.get("projector") && revealed !== view.rev;
  const forecast = link.get("forecast");
  const current = forecast?.rev === settled.rev && !secret && !settled.chances?.ask;

  useLayoutEffect(() => {
    link.watch(element, onScreen && !shot);
    return () => link.watch(element, false);
  }, [link, onScreen, shot]);
  useLayoutEffect(
    () => () => {
      if (link.speaker === element) link.speaker = null;
    },
    [link],
  );
  useLayoutEffect(() => {
    const active = focused(element.current);
    if (turn && active?.closest(".scene, .actions")) focusNext(element.current);
    // A move made in a cell must not drag the page about.
    if (turn && movedHere.current) bringBack(part("[data-urgent]"));
    if (turn) movedHere.current = false;
    if (turn === "over" && game.ending && !open) setOpen("just ended");
  }, [turn, view.epoch]);
  useLayoutEffect(() => {
    if (!shot || !heard || speed > FASTEST_WITH_SOUND) return;
    for (const [cue, delay] of game.sounds?.(moment) ?? []) play(cue, delay / speed);
  }, [shot, heard]);

  const playing: Playing<Parts> = {
    turn,
    moves: turn ? view.moves : [],
    allowed: (wanted) => (view.turn === wanted && playback.mayCutShort ? view.moves : []),
    play: (chosen) => move({ action: "play", move: chosen }),
    send: move,
    extras: shot ? null : view.extras,
    revealed: !secret,
    aided: view.memory_aid && view.chances != null,
    company: view.company,
    hints: current ? forecast.hints : {},
    explain: setOpen,
    dismiss: playback.held ? playback.next : undefined,
  };
  const touch = () => {
    link.speaker = element;
    setTouched(true);
  };

  return (
    <div
      ref={element}
      class={`screen board ${view.game} ${tips.tip?.now ? "pointing" : ""}`}
      style={{ "--pace": 1 / speed }}
      data-turn={link.busy ? "waiting" : (turn ?? "showing")}
      data-rev={view.rev}
      onFocusIn={touch}
      onPointerDown={touch}
    >
      <div class="layout" inert={open !== null}>
        <Toolbar
          view={view}
          open={setOpen}
          undo={() => send({ action: "undo" })}
          carryOn={(place) => send({ action: "carry_on", place })}
          backToReview={() => link.ask({ action: "review_again" })}
        >
          {props.children}
        </Toolbar>
        <div class="story">
          <div class={`words ${hint ? "hinted" : tips.tip ? "tipped" : ""}`}>
            <Fitted
              key={shot?.at}
              class={`status ${turn && view.company && view.moves.length ? "yours" : ""}`}
            >
              {shot ? shot.text : (hint?.words ?? waitingFor(view) ?? view.status)}
            </Fitted>
            <Fitted class="last">{shot ? "" : (hint?.detail ?? view.last)}</Fitted>
            {tips.tip && !hint && <TipBubble tip={tips.tip} done={tips.done} />}
          </div>
          <Actions
            view={view}
            game={game}
            main={game.main?.(fixed)}
            playback={playback}
            ending={open === "ending" || open === "just ended"}
            failed={link.error !== ""}
            send={move}
            press={press}
            hint={() => send({ action: "hint" })}
            open={setOpen}
            onward={props.onward}
          />
        </div>
        <div class="middle">
          <game.Scene {...moment} playing={playing} marked={hint?.moves} />
          {(isSetForThem(view) ? view.chances : link.get("show_chances")) && (
            <Panel
              view={settled}
              forecast={forecast}
              current={current && !shot}
              working={link.get("working")}
              ahead={shot ? null : link.get("ahead")}
              within={link.get("within")}
              setWithin={(rounds) => link.set("within", rounds)}
              pickSeat={(seat) => link.set("chances_for", seat)}
              ready={turn != null}
              winFirst={game.winFirst}
              reveal={secret ? () => setRevealed(view.rev) : null}
              explain={setOpen}
              act={send}
            />
          )}
        </div>
      </div>
      <div class="spoken" role="log" aria-live={link.speaker === element ? "polite" : "off"}>
        {playback.spoken.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
        {hint && <p key={hint.words}>{`${hint.words} ${hint.detail}`}</p>}
      </div>
      {open && (
        <BoardDialog
          onward={props.onward}
          open={open}
          link={link}
          view={view}
          board={element}
          send={move}
          close={() => setOpen(null)}
        />
      )}
    </div>
  );
}
