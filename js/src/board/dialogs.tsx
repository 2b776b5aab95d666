// Whatever opens over a board.

import type { ComponentChildren, RefObject } from "preact";
import { Dialog } from "../dialog";
import { type DialogProps, gameNamed, type Parts } from "../game";
import type { Link } from "../link";
import { Button } from "../parts";
import type { BoardView, ChanceRow } from "../types";
import { tr } from "../words";
import { NewGame } from "./new-game";
import { Options } from "./options";
import { Working } from "./panel";
import { Rules } from "./rules";

export type Opened = "new" | "rules" | "options" | "instead" | "ending" | "just ended" | ChanceRow;

export function BoardDialog(props: {
  open: Opened;
  link: Link;
  view: BoardView;
  board: RefObject<HTMLElement | null>;
  send: (command: unknown, done: () => void) => void;
  close: () => void;
  onward?: ComponentChildren;
}) {
  const { open, link, view, board, close } = props;
  const game = gameNamed(view.game);
  const send = (command: unknown) => props.send(command, close);
  const unasked = open === "just ended";
  const ending = open === "ending" || unasked ? game.ending?.() : undefined;
  const own = open === "instead" ? game.main?.(view.fixed)?.instead : ending;
  const ownProps: DialogProps<Parts> = {
    view,
    send,
    unasked,
    speed: link.get("speed"),
    onward: props.onward,
  };
  const titles: Record<string, string> = {
    new: tr("New game"),
    rules: tr("How to play"),
    options: tr("Options"),
  };
  // Enter or Space may be left over from playing. Escape is not, so it may lead to a new game.
  const dismiss = () => {
    close();
    const again = () => board.current?.querySelector<HTMLElement>(".again");
    if (ending) window.setTimeout(() => again()?.focus({ preventScroll: true }));
  };

  return (
    <Dialog
      unasked={unasked}
      light={open !== "new" && !ending}
      title={own?.title ?? (typeof open === "string" ? (titles[open] ?? "") : tr("The working"))}
      close={close}
      dismiss={dismiss}
    >
      {typeof open !== "string" && <Working chance={open} />}
      {open === "rules" && <Rules game={game} scene={view} />}
      {open === "new" && view.setup && (
        <NewGame
          setup={view.setup}
          players={view.setup.players}
          start={(players, settings) => send({ action: "new", players, settings })}
        >
          {view.earlier.games.length > 0 && (
            <p class="heading">{tr("Or carry on with an earlier game")}</p>
          )}
          {view.earlier.games.map((words, place) => (
            <Button key={place} class="remark" onClick={() => send({ action: "carry_on", place })}>
              {words}
            </Button>
          ))}
        </NewGame>
      )}
      {open === "options" && (
        <Options link={link} game={game} view={view} board={board} close={close} />
      )}
      {own && <own.Body {...ownProps} />}
    </Dialog>
  );
}
