// How the board behaves.
import type { RefObject } from "preact";
import { type Game, isSetForThem } from "../game";
import type { Link } from "../link";
import { Choice, Switch } from "../parts";
import type { BoardView } from "../types";
import { setTips, tipsAreOn } from "./tips";

const SPEEDS: [string, string][] = [
  ["0.5", "Slow"],
  ["1", "Normal"],
  ["2", "Fast"],
  ["4", "Very fast"],
  ["100", "Instant"],
];

export function Options(props: {
  link: Link;
  game: Game;
  view: BoardView;
  board: RefObject<HTMLElement | null>;
  close: () => void;
}) {
  const { link, game, view } = props;
  const guessing: [string, string][] = view.guessable ? [["guess", "Guess first"]] : [];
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
      <Choice
        label="Speed"
        value={speed}
        options={SPEEDS.some(([value]) => value === speed) ? SPEEDS : [...SPEEDS, speed]}
        set={(value) => link.set("speed", Number(value))}
      />
      {free && (
        <Choice
          label="Chances"
          value={String(view.guessable ? link.get("show_chances") : !!link.get("show_chances"))}
          options={[["true", "Show them"], ...guessing, ["false", "Hide them"]]}
          set={(value) => link.set("show_chances", value === "guess" ? value : value === "true")}
        />
      )}
      {game.Options && <game.Options link={link} locked={!free || view.company?.alone === false} />}
      {free && game.tips && (
        <Switch
          label="Tips: explain each rule once (tick this afresh for a new player)"
          on={tipsAreOn()}
          set={setTips}
        />
      )}
      {view.setup && (
        <Switch
          label="Projector: fill the screen, and hide the chances until revealed"
          on={link.get("projector")}
          set={project}
        />
      )}
    </div>
  );
}
