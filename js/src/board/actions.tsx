// The buttons that move a game on. The main one keeps its place from the deal to the end.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Fitted } from "../fitted";
import type { Game, Main, Parts } from "../game";
import { Art, Button } from "../parts";
import type { BoardView } from "../types";
import { tr } from "../words";
import type { Playback } from "./playback";

interface Props {
  view: BoardView;
  game: Game;
  main?: Main<Parts>;
  playback: Playback;
  /** The ending's dialog is open, and has its own way to play again. */
  ending: boolean;
  failed: boolean;
  send: (command: unknown) => void;
  /** Send it, and bring the table into view to show what comes of it. */
  press: (command: unknown) => void;
  hint: () => void;
  open: (dialog: "instead" | "ending") => void;
  onward?: ComponentChildren;
}

export function PlayAgain({ again }: { again: () => void }) {
  return (
    <Button class="primary again pictured" onClick={again}>
      <Art name="again" />
      {tr("Play again")}
    </Button>
  );
}

export function Actions(props: Props) {
  const { view, game, main, playback, ending, failed, send, open } = props;
  const [running, setRunning] = useState(false);
  const turn = playback.shot ? null : view.turn;
  const stepping = view.turn === "step";
  const over = turn === "over";
  const mainIsNext = main?.turn === view.turn && playback.mayCutShort;
  const instead = stepping || over || view.company ? undefined : main?.instead;
  const step = { action: "step" };

  useLayoutEffect(() => {
    if (running && (!stepping || failed)) setRunning(false);
    else if (running && turn === "step") send(step);
  });

  // The main button never starts a new game: a finger or a key may still be pressing it.
  function mainButton(): [words: string, art: string, press: (() => void) | null] {
    if (playback.held) return [tr("Continue"), "play", playback.next];
    if (stepping)
      return [running ? tr("Pause") : tr.as("a recording", "Play"), "", () => setRunning(!running)];
    if (over) return [tr("Game over"), "", null];
    if (main) return [main.label, main.art, mainIsNext ? () => props.press(main.command) : null];
    return [tr("Skip ahead"), "skip", playback.shot ? playback.skip : null];
  }
  const [words, art, press] = mainButton();
  const look = over ? "ended" : press || main ? "primary" : "idle";

  return (
    <div class={`actions ${main ? "pressed-often" : over || stepping ? "" : "slight"}`}>
      {over && !ending && <PlayAgain again={() => send({ action: "again" })} />}
      {over && !game.ending && props.onward}
      {over && game.ending && (
        <Button onClick={() => open("ending")}>{game.ending().button}</Button>
      )}
      {over && view.reviewable && (
        <Button onClick={() => send({ action: "review" })}>{tr("Review")}</Button>
      )}
      {stepping && (
        <Button off={running || !playback.mayCutShort} repeats onClick={() => props.press(step)}>
          {tr("Step")}
        </Button>
      )}
      {instead && (
        <Button off={!mainIsNext} onClick={() => open("instead")}>
          {instead.button}
        </Button>
      )}
      {view.hintable && !view.hint && (
        <Button class="hint pictured" off={!turn} onClick={props.hint}>
          <Art name="hint" />
          <span>{tr("Hint")}</span>
        </Button>
      )}
      <Button
        key="main"
        class={`main pictured ${look}`}
        data-next={turn && view.moves.length > 0 ? undefined : ""}
        off={!press}
        onClick={() => press?.()}
      >
        {art && <Art name={art} />}
        <Fitted class="label">{words}</Fitted>
        {main && <Art name="pointer" />}
      </Button>
    </div>
  );
}
