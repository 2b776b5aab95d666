// Who plays, and by what rules. It works by pictures, for a child who cannot read.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Controls, nextSize, type Settings, valuesOf } from "../controls";
import { Face, Level } from "../face";
import { Fitted } from "../fitted";
import { isOurPage } from "../host";
import { Art, Button } from "../parts";
import type { Seat, TableSetup } from "../types";
import { tr, YOU } from "../words";

/** More controls than this would hide the players and the Start button. */
const MOST_UNFOLDED = 2;

/** For a table whose people each have a screen. Their chairs get these words in place of names. */
interface Apart {
  first: string;
  others: string;
  /** The words on the button, for so many people. */
  button: (people: number) => string;
}

function freeName(players: Seat[], seat: number): string {
  let number = seat + 1;
  while (players.some(({ name, bot }) => !bot && name === `Player ${number}`)) number++;
  return tr("Player {number}", { number });
}

function Chair(props: {
  player: Seat;
  seat: number;
  setup: TableSetup;
  picked: boolean;
  pick: () => void;
  /** Shown for a person, who then cannot be named. */
  label?: string;
  rename: (name: string) => void;
  remove?: () => void;
}) {
  const { player, seat, remove } = props;
  const character = player.bot ? props.setup.cast[player.bot] : null;
  return (
    <div class={`chair seat-${seat % 6} ${props.picked ? "picked" : ""}`}>
      <Button
        aria-label={tr("Player {seat}: {name}", {
          seat: seat + 1,
          name: character?.name ?? tr("a person"),
        })}
        aria-pressed={props.picked}
        onClick={props.pick}
      >
        <Face character={character} seat={seat} mood={props.picked ? "happy" : "calm"} />
      </Button>
      {character || props.label ? (
        <Fitted class="label bold">{character?.name ?? props.label}</Fitted>
      ) : (
        <input
          aria-label={tr("Name of player {seat}", { seat: seat + 1 })}
          maxLength={60}
          value={player.name === YOU ? tr("You") : player.name}
          onInput={({ currentTarget: { value } }) =>
            props.rename(value === tr("You") ? YOU : value)
          }
        />
      )}
      {remove && (
        <Button
          class="remove"
          aria-label={tr("Remove player {seat}", { seat: seat + 1 })}
          onClick={remove}
        >
          <Art name="cross" />
        </Button>
      )}
    </div>
  );
}

function Cast(props: {
  setup: TableSetup;
  seat: number;
  chosen: string | null;
  apart: boolean;
  choose: (bot: string | null) => void;
}) {
  const { setup, seat, chosen, choose } = props;
  const about = chosen
    ? `${setup.cast[chosen]?.about} ${isOurPage() ? "" : tr("In Python: {chosen}.", { chosen })}`
    : props.apart
      ? tr("Somebody in the class, on their own screen.")
      : tr("Somebody here, taking turns on this screen.");
  return (
    <>
      <p class="heading">{tr("Who is player {seat}?", { seat: seat + 1 })}</p>
      <div class="cast">
        <Button aria-pressed={!chosen} onClick={() => choose(null)}>
          <Face seat={seat} />
          <b>{tr("A person")}</b>
        </Button>
        {Object.entries(setup.cast).map(([bot, character]) => (
          <Button key={bot} aria-pressed={chosen === bot} onClick={() => choose(bot)}>
            <Face character={character} seat={seat} mood={chosen === bot ? "happy" : "calm"} />
            <Fitted class="label bold">{character.name}</Fitted>
            <Level character={character} />
          </Button>
        ))}
      </div>
      <small class="about" aria-live="polite">
        {about}
      </small>
    </>
  );
}

export function NewGame(props: {
  setup: TableSetup;
  players: Seat[];
  start: (players: Seat[], settings: Settings) => void;
  apart?: Apart;
  children?: ComponentChildren;
}) {
  const { setup, apart } = props;
  const [players, setPlayers] = useState(props.players);
  const [settings, setSettings] = useState(valuesOf(setup.controls));
  const [wanted, pick] = useState(players.length - 1);
  const picked = Math.min(wanted, players.length - 1);
  const more = nextSize(setup.seats, players.length, 1);
  const fewer = nextSize(setup.seats, players.length, -1);

  const change = (seat: number, to: Partial<Seat>) =>
    setPlayers(players.map((player, i) => (i === seat ? { ...player, ...to } : player)));
  const choose = (bot: string | null) =>
    change(picked, { bot, name: players[picked]?.name || freeName(players, picked) });
  const grow = (size: number) => {
    const grown = [...players];
    while (grown.length < size) grown.push({ name: freeName(grown, grown.length), bot: null });
    setPlayers(grown);
    pick(size - 1);
  };
  // Some games seat two or four, and then a second player must leave too.
  const shrink = (seat: number, size: number) =>
    setPlayers(players.filter((_, i) => i !== seat).slice(0, size));
  const start = () =>
    props.start(
      players.map(({ name, bot }, seat) => ({ name: name.trim() || freeName(players, seat), bot })),
      settings,
    );
  const rules = (
    <div class="rules-chosen">
      <Controls
        controls={setup.controls}
        values={settings}
        players={players.length}
        set={(key, value) => setSettings((before) => ({ ...before, [key]: value }))}
      />
    </div>
  );

  return (
    <div class="form new-game">
      <div class="chairs">
        {players.map((player, seat) => (
          <Chair
            key={seat}
            player={player}
            seat={seat}
            setup={setup}
            picked={seat === picked}
            pick={() => pick(seat)}
            label={seat === players.findIndex(({ bot }) => !bot) ? apart?.first : apart?.others}
            rename={(name) => change(seat, { name })}
            remove={fewer ? () => shrink(seat, fewer) : undefined}
          />
        ))}
        {more && (
          <Button class="chair spare-chair" onClick={() => grow(more)} repeats>
            <Art name="new" />
            {tr("Add a player")}
          </Button>
        )}
      </div>
      <Cast
        setup={setup}
        seat={picked}
        chosen={players[picked]?.bot ?? null}
        apart={!!apart}
        choose={choose}
      />
      {setup.controls.length > MOST_UNFOLDED ? (
        <details>
          <summary>{tr("Change the rules")}</summary>
          {rules}
        </details>
      ) : (
        rules
      )}
      <Button class="primary start pictured" onClick={start}>
        <Art name="play" />
        {apart?.button(players.filter(({ bot }) => !bot).length) ?? tr("Start")}
      </Button>
      {props.children}
    </div>
  );
}
