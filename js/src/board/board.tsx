// A live game: the toolbar, what is going on, the table and the chances panel.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog } from "../dialog";
import { type DialogProps, gameNamed, type Parts, type Playing, type Unstamped } from "../game";
import type { Command, Link } from "../link";
import { Button, focused, focusNext } from "../parts";
import { useVisible } from "../sight";
import type { BoardCommand, BoardView, ChanceRow } from "../types";
import { NewGame } from "./new-game";
import { Options } from "./options";
import { Panel, Working } from "./panel";
import { usePlayback } from "./playback";
import { Rules } from "./rules";

export const CARRY_ON = "Carry on with the last game";

type Opened = "new" | "rules" | "options" | "instead" | "ending";

export function Board({ link, view }: { link: Link; view: BoardView }) {
  const element = useRef<HTMLDivElement>(null);
  const visible = useVisible(element);
  const speed = link.get("speed");
  const game = gameNamed(view.game);
  const play = usePlayback(game, view, speed, link.get("hold_flips"), visible);
  const { shot, settled } = play;
  const [open, setOpen] = useState<Opened | ChanceRow | null>(null);
  const [running, setRunning] = useState(false);
  const [revealed, setRevealed] = useState(-1);

  const turn = shot ? null : view.turn;
  const act = (command: Unstamped<BoardCommand>, done?: () => void) =>
    link.ask({ ...command, rev: view.rev }, done);
  // A game's own commands are typed in its own folder.
  const send = (command: unknown, done?: () => void) =>
    link.ask({ ...(command as object), rev: view.rev } as Command, done);
  const close = () => setOpen(null);
  const carryOn = (place: number) => act({ action: "carry_on", place }, close);
  const { last } = view.earlier;
  // Enter or Space may be left over from playing. Escape is not, so it may lead to a new game.
  const dismiss = () => {
    const again = element.current?.querySelector<HTMLElement>(".again");
    close();
    if (open === "ending") window.setTimeout(() => again?.focus({ preventScroll: true }));
  };
  const secret = link.get("projector") && revealed !== view.rev;
  const forecast = link.get("forecast");
  const current = forecast?.rev === settled.rev && !secret && !settled.chances?.ask;

  link.speaker ??= element;
  useLayoutEffect(() => {
    link.watch(element, visible && !shot);
    return () => link.watch(element, false);
  }, [link, visible, shot]);
  useLayoutEffect(
    () => () => {
      if (link.speaker === element) link.speaker = null;
    },
    [link],
  );
  useLayoutEffect(() => {
    if (running && (view.turn !== "step" || link.error)) setRunning(false);
    else if (running && turn === "step") act({ action: "step" });
  });
  useLayoutEffect(() => {
    const active = focused(element.current);
    if (turn && active?.closest(".scene, .actions")) focusNext(element.current);
    if (turn === "over" && game.ending && !open) setOpen("ending");
  }, [turn, view.epoch]);

  const playing: Playing<Parts> = {
    turn,
    moves: turn ? view.moves : [],
    play: (move) => act({ action: "play", move }),
    send,
    extras: shot ? null : view.extras,
    revealed: !secret,
    hints: current ? forecast.hints : {},
    dismiss: play.held ? play.next : undefined,
  };
  const main = game.main?.(view.fixed);
  const instead = view.turn === "step" || turn === "over" ? undefined : main?.instead;
  const extra: DialogProps<Parts> = { view, send: (command) => send(command, close) };
  const titles = {
    new: "New game",
    rules: "How to play",
    options: "Options",
    instead: main?.instead?.title,
    ending: game.ending?.title,
  };

  // The main button never starts a new game: a finger or a key may still be pressing it.
  function mainButton(): [string, (() => void) | null] {
    if (play.held) return ["Continue", play.next];
    if (view.turn === "step") return [running ? "Pause" : "Play", () => setRunning(!running)];
    if (turn === "over") return ["Game over", null];
    if (main) return [main.label, turn === main.turn ? () => send(main.command) : null];
    return ["Skip ahead", shot ? play.skip : null];
  }
  const [label, press] = mainButton();
  const onTable = playing.moves.length > 0;

  return (
    <div
      ref={element}
      class={`screen board ${view.game}`}
      style={{ "--pace": 1 / speed }}
      data-turn={link.busy ? "waiting" : (turn ?? "showing")}
      data-rev={view.rev}
      onFocusIn={() => {
        link.speaker = element;
      }}
    >
      <div class="layout" inert={open !== null}>
        <div class="toolbar">
          <b class="title">
            {view.title}
            {view.house_rules.length > 0 && <small class="house">House rules</small>}
          </b>
          {view.branch && (
            <Button onClick={() => link.ask({ action: "review_again" })}>Back to review</Button>
          )}
          {last !== null && (
            <Button
              class={view.undo ? "" : "offer"}
              title={view.earlier.games[last]}
              onClick={() => carryOn(last)}
            >
              {CARRY_ON}
            </Button>
          )}
          {view.setup && <Button onClick={() => setOpen("new")}>New game</Button>}
          <Button off={!view.undo} repeats onClick={() => act({ action: "undo" })}>
            Undo
          </Button>
          <Button onClick={() => setOpen("options")}>Speed & options</Button>
          <Button onClick={() => setOpen("rules")}>Rules</Button>
        </div>
        <div class="story">
          <div class="words">
            <p class="status">{shot ? shot.text : view.status}</p>
            <p class="last">{shot ? "" : view.last}</p>
          </div>
          <div class="actions">
            {turn === "over" && (
              <Button class="primary again" onClick={() => act({ action: "again" })}>
                Play again
              </Button>
            )}
            {turn === "over" && game.ending && (
              <Button onClick={() => setOpen("ending")}>{game.ending.button}</Button>
            )}
            {turn === "over" && view.reviewable && (
              <Button onClick={() => act({ action: "review" })}>Review</Button>
            )}
            {view.turn === "step" && (
              <Button off={!turn || running} repeats onClick={() => act({ action: "step" })}>
                Step
              </Button>
            )}
            {instead && (
              <Button off={turn !== main?.turn} onClick={() => setOpen("instead")}>
                {instead.button}
              </Button>
            )}
            <Button
              key="main"
              class={turn === "over" ? "main ended" : press || main ? "primary main" : "main idle"}
              data-next={onTable ? undefined : ""}
              off={!press}
              onClick={press ?? close}
            >
              {label}
            </Button>
          </div>
        </div>
        <div class="middle">
          <game.Scene
            players={view.players}
            fixed={view.fixed}
            table={shot?.table ?? view.table}
            beat={shot?.beat}
            playing={playing}
          />
          {(view.setup ? link.get("show_chances") : view.chances) && (
            <Panel
              view={settled}
              forecast={forecast}
              current={current && !shot}
              working={link.get("working")}
              ahead={shot ? null : link.get("ahead")}
              within={link.get("within")}
              setWithin={(rounds) => link.set("within", rounds)}
              pickSeat={(seat) => link.set("chances_for", seat)}
              ready={turn !== null}
              winFirst={game.winFirst}
              reveal={secret ? () => setRevealed(view.rev) : null}
              explain={setOpen}
              act={act}
            />
          )}
        </div>
      </div>
      <div class="spoken" role="log" aria-live={link.speaker === element ? "polite" : "off"}>
        {play.spoken.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
      {open && (
        <Dialog
          unasked={open === "ending"}
          title={(typeof open === "string" && titles[open]) || "The working"}
          close={close}
          dismiss={dismiss}
        >
          {typeof open !== "string" && <Working chance={open} />}
          {open === "rules" && <Rules game={game} scene={view} />}
          {open === "new" && view.setup && (
            <NewGame
              setup={view.setup}
              players={view.players}
              start={(players, settings) => act({ action: "new", players, settings }, close)}
            >
              {view.earlier.games.length > 0 && (
                <p class="heading">Or carry on with an earlier game</p>
              )}
              {view.earlier.games.map((words, place) => (
                <Button key={place} class="remark" onClick={() => carryOn(place)}>
                  {words}
                </Button>
              ))}
            </NewGame>
          )}
          {open === "options" && (
            <Options link={link} game={game} view={view} board={element} close={close} />
          )}
          {open === "instead" && main?.instead && <main.instead.Body {...extra} />}
          {open === "ending" && game.ending && <game.ending.Body {...extra} />}
        </Dialog>
      )}
    </div>
  );
}
