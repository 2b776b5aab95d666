// The two forms: who plays what, and how the board behaves.
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import { Controls, nextSize, type Settings, valuesOf } from "../controls";
import type { Game } from "../game";
import type { Link } from "../link";
import { Button, Choice, Switch } from "../parts";
import type { BoardView, Seat, Setup } from "../types";

const SPEEDS: [string, string][] = [
  ["0.5", "Slow"],
  ["1", "Normal"],
  ["2", "Fast"],
  ["4", "Very fast"],
  ["100", "Instant"],
];

export function NewGame(props: {
  view: BoardView;
  setup: Setup;
  start: (players: Seat[], settings: Settings) => void;
  carryOn: (place: number) => void;
}) {
  const { view, setup, start, carryOn } = props;
  const [players, setPlayers] = useState<Seat[]>(view.players);
  const [settings, setSettings] = useState(valuesOf(setup.controls));
  const more = nextSize(setup.seats, players.length, 1);
  const fewer = nextSize(setup.seats, players.length, -1);
  const resize = (size: number) =>
    setPlayers(
      Array.from(
        { length: size },
        (_, seat) => players[seat] ?? { name: `Player ${seat + 1}`, bot: null },
      ),
    );
  const change = (seat: number, to: Partial<Seat>) =>
    setPlayers(players.map((player, i) => (i === seat ? { ...player, ...to } : player)));
  return (
    <div class="form">
      {players.map(({ name, bot }, seat) => (
        <div key={seat} class="row">
          <Choice
            label={`Player ${seat + 1}`}
            value={bot ?? ""}
            options={[
              ["", "A person"],
              ...setup.bots.map((b): [string, string] => [b, `Bot: ${b}`]),
            ]}
            set={(to) => change(seat, { bot: to || null, name: to ? name : `Player ${seat + 1}` })}
          />
          {!bot && (
            <input
              aria-label={`Name of player ${seat + 1}`}
              maxLength={60}
              value={name}
              onInput={(e) => change(seat, { name: e.currentTarget.value })}
            />
          )}
        </div>
      ))}
      {setup.seats.length > 1 && (
        <div class="row">
          <Button repeats off={!more} onClick={() => more && resize(more)}>
            Add a player
          </Button>
          <Button repeats off={!fewer} onClick={() => fewer && resize(fewer)}>
            Remove a player
          </Button>
        </div>
      )}
      <Controls
        controls={setup.controls}
        values={settings}
        players={players.length}
        set={(key, value) => setSettings((before) => ({ ...before, [key]: value }))}
      />
      <Button class="primary start" onClick={() => start(players, settings)}>
        Start
      </Button>
      {view.earlier.games.length > 0 && <p class="heading">Or carry on with an earlier game</p>}
      {view.earlier.games.map((words, place) => (
        <Button key={place} class="remark" onClick={() => carryOn(place)}>
          {words}
        </Button>
      ))}
    </div>
  );
}

export function Options(props: {
  link: Link;
  game: Game;
  view: BoardView;
  board: RefObject<HTMLElement | null>;
  close: () => void;
}) {
  const { link, game, view } = props;
  const guessing: [string, string][] = view.guessable ? [["guess", "Guess first"]] : [];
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
      {view.setup && (
        <Choice
          label="Chances"
          value={String(link.get("show_chances"))}
          options={[["true", "Show them"], ...guessing, ["false", "Hide them"]]}
          set={(value) => link.set("show_chances", value === "guess" ? value : value === "true")}
        />
      )}
      {game.Options && <game.Options link={link} locked={!view.setup} />}
      {view.setup && (
        <Switch
          label="Projector: full screen, large type, chances hidden until revealed"
          on={link.get("projector")}
          set={project}
        />
      )}
    </div>
  );
}
