// A position with one question. A move is answered on the table itself, and a chance is typed.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Working } from "../board/panel";
import { gameNamed, type Parts, type Playing } from "../game";
import type { Link } from "../link";
import { AnswerBox, Button, Grid, Scroller } from "../parts";
import type { Explanation, PuzzleView } from "../picker/types";
import { bringBack } from "../sight";
import { play } from "../sound";
import { tr } from "../words";

function Explained({ explanation: { idea, choices, working } }: { explanation: Explanation }) {
  const rows = choices.map(([move, chance, best]) => [best ? `✓ ${move}` : move, chance]);
  return (
    <>
      <p class="hint">{idea}</p>
      {rows.length > 0 && <Grid heads={[tr("Move"), tr("Chance")]} rows={rows} />}
      {working && <Working chance={working} />}
    </>
  );
}

export function Puzzle(props: {
  link: Link;
  view: PuzzleView;
  /** What comes before the title, and what follows an answer. */
  home?: ComponentChildren;
  onward?: ComponentChildren;
}) {
  const { link, view } = props;
  const { explanation, turn } = view;
  const game = gameNamed(view.game);
  const reply = useRef<HTMLParagraphElement>(null);
  const answer = (given: unknown) =>
    link.ask({ action: "answer", answer: given }, () => bringBack(reply.current));
  useLayoutEffect(() => {
    if (view.solved) play("win");
  }, [view.solved]);
  const playing: Playing<Parts> = {
    turn: turn || null,
    moves: view.moves,
    allowed: (wanted) => (wanted === turn ? view.moves : []),
    play: answer,
    send: () => {},
    extras: view.extras,
    revealed: false,
    aided: false,
    company: null,
    hints: {},
    explain: () => {},
  };
  return (
    <div class={`screen puzzle ${view.game} ${view.to_win ? "" : "bare"}`}>
      <div class="layout">
        <div class="toolbar tools">
          {props.home}
          <b class="title">{view.heading}</b>
        </div>
        <p class="asked">{view.question}</p>
        {view.key && <small>{view.key}</small>}
        <div class="middle">
          <game.Scene {...view} playing={playing} marked={explanation?.moves} />
          <div class="panel">
            <Scroller label={tr("Your answer")}>
              {turn && !view.reply && !explanation && (
                <p>{tr("Press your choice on the table.")}</p>
              )}
              {!turn && !explanation && (
                <AnswerBox label={tr("Your answer")} button={tr("Check")} send={answer} />
              )}
              <p ref={reply} class={view.right ? "result" : ""} role="status">
                {view.right == null ? "" : view.right ? "✓ " : "✗ "}
                {view.reply}
              </p>
              {explanation ? (
                props.onward
              ) : (
                <Button onClick={() => link.ask({ action: "show_answer" })}>
                  {tr("Show me the answer")}
                </Button>
              )}
              {explanation && <Explained explanation={explanation} />}
            </Scroller>
          </div>
        </div>
      </div>
    </div>
  );
}
