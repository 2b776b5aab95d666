// The two forms: who plays what, and how the board behaves.
import type { RefObject } from "preact";
import { useState } from "preact/hooks";
import type { Link } from "../link";
import { Button, Choice, Switch } from "../parts";
import type { BoardView, Seat } from "../types";

const SPEEDS: [string, string][] = [
  ["0.5", "Slow"],
  ["1", "Normal"],
  ["2", "Fast"],
  ["4", "Very fast"],
  ["100", "Instant"],
];

export function NewGame(props: {
  view: BoardView;
  start: (table: object) => void;
  carryOn: (place: number) => void;
}) {
  const { view, start, carryOn } = props;
  const { setup } = view;
  const [players, setPlayers] = useState(view.players);
  const [pool, setPool] = useState(setup.pool);
  const [switches, setSwitches] = useState(
    Object.fromEntries(setup.switches.map(([key, , on]) => [key, on])),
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
      <div class="row">
        <Button
          repeats
          off={players.length >= setup.most}
          onClick={() =>
            setPlayers([...players, { name: `Player ${players.length + 1}`, bot: null }])
          }
        >
          Add a player
        </Button>
        <Button repeats off={players.length < 2} onClick={() => setPlayers(players.slice(0, -1))}>
          Remove a player
        </Button>
      </div>
      {setup.pools.length > 0 && (
        <Choice label="Tokens" value={pool} options={setup.pools} set={setPool} />
      )}
      {setup.switches.map(([key, label]) => (
        <Switch
          key={key}
          label={label}
          on={switches[key] ?? false}
          set={(on) => setSwitches({ ...switches, [key]: on })}
        />
      ))}
      <Button class="primary" onClick={() => start({ players, pool, switches })}>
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
  view: BoardView;
  board: RefObject<HTMLElement | null>;
  close: () => void;
}) {
  const { link, view } = props;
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
      <Choice
        label="Chances"
        value={String(link.get("show_chances"))}
        options={[
          ["true", "Show them"],
          ["guess", "Guess first"],
          ["false", "Hide them"],
        ]}
        set={(value) => link.set("show_chances", value === "guess" ? value : value === "true")}
      />
      {view.game === "moonbeans" && (
        <>
          <Switch
            label="Keep flipped tokens up until I continue"
            on={link.get("hold_flips")}
            set={(on) => link.set("hold_flips", on)}
          />
          <Switch
            label="Memory aid: show seen tokens faintly (the scorecard will say so)"
            on={link.get("memory_aid")}
            set={(on) => link.set("memory_aid", on)}
          />
        </>
      )}
      <Switch
        label="Projector: full screen, large type, chances hidden until revealed"
        on={link.get("projector")}
        set={project}
      />
    </div>
  );
}
