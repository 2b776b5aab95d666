// A live game: the toolbar, what is going on, the table and the chances panel.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { RealDice } from "../jumble/dice";
import { JumbleScene } from "../jumble/table";
import type { Link } from "../link";
import { Scorecards } from "../moonbeans/scorecard";
import { MoonScene } from "../moonbeans/table";
import { Button, Dialog, focused, focusNext, useVisible } from "../parts";
import type { BoardView, Chance, JumbleTable, MoonTable } from "../types";
import { Panel, Working } from "./panel";
import { usePlayback } from "./playback";
import { Rules } from "./rules";
import { NewGame, Options } from "./settings";

export const CARRY_ON = "Carry on with the last game";

const TITLES = {
  new: "New game",
  rules: "How to play",
  options: "Options",
  dice: "Real dice",
  scores: "Final scorecard",
};

export function Board({ link, view }: { link: Link; view: BoardView }) {
  const element = useRef<HTMLDivElement>(null);
  const visible = useVisible(element);
  const speed = link.get("speed");
  const play = usePlayback(view, speed, link.get("hold_flips"), visible);
  const { shot, settled } = play;
  const [open, setOpen] = useState<keyof typeof TITLES | Chance | null>(null);
  const [running, setRunning] = useState(false);
  const [revealed, setRevealed] = useState(-1);

  const turn = shot ? null : view.turn;
  const act = (action: string, details: object = {}, done?: () => void) =>
    link.ask(action, { rev: view.rev, ...details }, done);
  const close = () => setOpen(null);
  const carryOn = (place: number) => act("carry_on", { place }, close);
  const { last } = view.earlier;
  // Enter or Space may be left over from playing. Escape is not, so it may lead to a new game.
  const dismiss = () => {
    const again = element.current?.querySelector<HTMLElement>(".again");
    close();
    if (open === "scores") window.setTimeout(() => again?.focus({ preventScroll: true }));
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
    else if (running && turn === "step") act("step");
  });
  useLayoutEffect(() => {
    const active = focused(element.current);
    if (turn && active?.closest(".scene, .actions")) focusNext(element.current);
    if (turn === "over" && view.scorecards.length && !open) setOpen("scores");
  }, [turn, view.epoch]);

  const playing = {
    turn: link.busy ? null : turn,
    choosing: turn,
    moves: view.moves,
    play: (move: unknown) => act("play", { move }),
  };
  const table = shot?.table ?? view.table;
  const jumble = view.game === "jumble";

  // The main button never starts a new game: a finger or a key may still be pressing it.
  const [label, press] = play.held
    ? ["Continue", play.next]
    : view.turn === "step"
      ? [running ? "Pause" : "Play", () => setRunning(!running)]
      : turn === "over"
        ? ["Game over", null]
        : jumble
          ? ["Roll!", turn === "roll" ? () => act("roll") : null]
          : ["Skip ahead", shot ? play.skip : null];
  const onTable = turn === "grab" || turn === "shout" || turn === "flip" || turn === "give_back";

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
          <b class="title">{view.title}</b>
          {view.branch && <Button onClick={() => act("review_again")}>Back to review</Button>}
          {last !== null && (
            <Button
              class={view.undo ? "" : "offer"}
              title={view.earlier.games[last]}
              onClick={() => carryOn(last)}
            >
              {CARRY_ON}
            </Button>
          )}
          <Button onClick={() => setOpen("new")}>New game</Button>
          <Button off={!view.undo} repeats onClick={() => act("undo")}>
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
              <Button class="primary again" onClick={() => act("again")}>
                Play again
              </Button>
            )}
            {turn === "over" && !jumble && (
              <Button onClick={() => setOpen("scores")}>Scorecard</Button>
            )}
            {turn === "over" && <Button onClick={() => act("review")}>Review</Button>}
            {view.turn === "step" && (
              <Button off={!turn || running} repeats onClick={() => act("step")}>
                Step
              </Button>
            )}
            {jumble && view.turn !== "step" && turn !== "over" && (
              <Button off={turn !== "roll"} onClick={() => setOpen("dice")}>
                Real dice
              </Button>
            )}
            <Button
              key="main"
              class={
                turn === "over" ? "main ended" : press || jumble ? "primary main" : "main idle"
              }
              data-next={onTable ? undefined : ""}
              off={!press}
              onClick={press ?? close}
            >
              {label}
            </Button>
          </div>
        </div>
        <div class="middle">
          {jumble ? (
            <JumbleScene
              scene={view}
              table={table as JumbleTable}
              beat={shot?.beat}
              playing={playing}
              shout={(seat) => act("shout", { seat })}
              hints={current ? forecast.grabs : {}}
            />
          ) : (
            <MoonScene
              scene={view}
              table={table as MoonTable}
              beat={shot?.beat}
              playing={playing}
              ghosts={shot ? {} : view.ghosts}
              chances={shot || secret ? null : view.chances}
              dismiss={play.held ? play.next : undefined}
            />
          )}
          {link.get("show_chances") && (
            <Panel
              view={settled}
              forecast={forecast}
              current={current && !shot}
              working={link.get("working")}
              ready={turn !== null}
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
          title={typeof open === "string" ? TITLES[open] : "The working"}
          close={close}
          dismiss={dismiss}
        >
          {typeof open !== "string" && <Working chance={open} />}
          {open === "rules" && <Rules game={view.game} />}
          {open === "new" && (
            <NewGame view={view} start={(table) => act("new", table, close)} carryOn={carryOn} />
          )}
          {open === "options" && <Options link={link} view={view} board={element} close={close} />}
          {open === "dice" && (
            <RealDice view={view} roll={(faces) => act("roll", { faces }, close)} />
          )}
          {open === "scores" && <Scorecards view={view} />}
        </Dialog>
      )}
    </div>
  );
}
