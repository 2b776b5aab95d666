// How the board behaves.

import type { RefObject } from "preact";
import { type Game, isSetForThem } from "../game";
import { LanguageSwitch } from "../language";
import type { Link } from "../link";
import { Choice, Switch } from "../parts";
import type { BoardView } from "../types";
import { tr } from "../words";
import { setTips, tipsAreOn } from "./tips";

const speeds = (): [string, string][] => [
  ["0.5", tr("Slow")],
  ["1", tr("Normal")],
  ["2", tr("Fast")],
  ["4", tr("Very fast")],
  ["100", tr("Instant")],
];

export function Options(props: {
  link: Link;
  game: Game;
  view: BoardView;
  board: RefObject<HTMLElement | null>;
  close: () => void;
}) {
  const { link, game, view } = props;
  const guessing: [string, string][] = view.guessable ? [["guess", tr("Guess first")]] : [];
  const free = !isSetForThem(view);
  const speed = String(link.get("speed"));
  const project = (on: boolean) => {
    link.set("projector", on);
    props.close();
    // Where a page may not go full screen, the large type is still worth having.
    if (on)
      props.board.current
        ?.closest(".root")
        ?.requestFullscreen?.()
        .catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  return (
    <div class="form">
      <LanguageSwitch link={link} />
      <Choice
        label={tr("Speed")}
        value={speed}
        options={speeds().some(([value]) => value === speed) ? speeds() : [...speeds(), speed]}
        set={(value) => link.set("speed", Number(value))}
      />
      {free && (
        <Choice
          label={tr("Chances")}
          value={String(view.guessable ? link.get("show_chances") : !!link.get("show_chances"))}
          options={[["true", tr("Show them")], ...guessing, ["false", tr("Hide them")]]}
          set={(value) => link.set("show_chances", value === "guess" ? value : value === "true")}
        />
      )}
      {game.Options && <game.Options link={link} locked={!free || view.company?.alone === false} />}
      {free && game.tips && (
        <Switch
          label={tr("Tips: explain each rule once (tick this afresh for a new player)")}
          on={tipsAreOn()}
          set={setTips}
        />
      )}
      {view.setup && (
        <Switch
          label={tr("Projector: fill the screen, and hide the chances until revealed")}
          on={link.get("projector")}
          set={project}
        />
      )}
    </div>
  );
}
