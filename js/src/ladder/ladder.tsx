// The characters of one game, easiest first: who has been beaten, and who is next.
import { useState } from "preact/hooks";
import { Face } from "../face";
import { Art, Button } from "../parts";
import {
  currentPlayer,
  forget,
  playAs,
  records,
  rename,
  same,
  type Tally,
  tallyOf,
} from "../picker/records";
import type { GameChoice, TableSetup } from "../types";
import { tr, YOU } from "../words";

export const shown = (name: string) => (name === YOU ? tr("You") : name);

function inWords(name: string, { won, lost, drawn, helped }: Tally): string {
  if (won + lost + drawn === 0) return tr("{name}: not played yet.", { name });
  const played = tr("{name}: won {won}, lost {lost}, drawn {drawn}.", { name, won, lost, drawn });
  return helped ? `${played} ${tr("Won with help: {helped}.", { helped })}` : played;
}

/** The easiest character that the player on show has not beaten. */
export function nextRung(game: string, { cast }: TableSetup) {
  const player = currentPlayer();
  return Object.entries(cast).find(([bot]) => !tallyOf(player, game, bot).won);
}

export function Ladder({ lid, challenge }: { lid: GameChoice; challenge: (bot: string) => void }) {
  const player = currentPlayer();
  const rungs = Object.entries(lid.setup.cast).map(([bot, character]) => ({
    bot,
    character,
    tally: tallyOf(player, lid.game, bot),
  }));
  const [nextBot, next] = nextRung(lid.game, lid.setup) ?? [];
  const beaten = rungs.filter(({ tally }) => tally.won).length;
  return (
    <div class={`ladder ${lid.game}`}>
      <p>
        <span>{tr("Beaten: {beaten} of {total}", { beaten, total: rungs.length })}</span>
        <b>{next ? tr("Next: {name}", { name: next.name }) : tr("You have beaten them all!")}</b>
      </p>
      <div class="rungs">
        {rungs.map(({ bot, character, tally }) => (
          <Button
            key={bot}
            class={tally.won ? "beaten" : ""}
            aria-current={bot === nextBot || undefined}
            title={inWords(character.name, tally)}
            onClick={() => challenge(bot)}
          >
            <Face character={character} seat={1} mood={bot === nextBot ? "sly" : "calm"} />
            {tally.won > 0 && <Art name="tick" />}
            <span class="spoken">{inWords(character.name, tally)}</span>
            <small aria-hidden="true">
              {tally.won + tally.lost > 0 && `${tally.won}–${tally.lost}`}
            </small>
          </Button>
        ))}
      </div>
    </div>
  );
}

/** Whose ladder is on show. Children share devices, so a name is picked rather than typed again. */
export function WhoIsPlaying() {
  const [asking, ask] = useState<"name" | "forget" | null>(null);
  const [typed, type] = useState("");
  const { players, current } = records();
  const known = players.map(({ name }) => name);
  const has = (wanted: string) => known.some((name) => same(name, wanted));
  const done = (act?: () => void) => {
    act?.();
    ask(null);
    type("");
  };
  const switchToTyped = () => done(() => playAs(typed.trim() ? typed : current));
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // Or the same press would reach whichever button gets the focus next.
    switchToTyped();
  };
  if (asking === "forget") {
    return (
      <div class="row who-plays">
        {tr("Delete the record of {name} from this device?", { name: shown(current) })}
        <Button class="primary" onClick={() => done()}>
          {tr("Keep it")}
        </Button>
        <Button onClick={() => done(() => forget(current))}>{tr("Delete it")}</Button>
      </div>
    );
  }
  return (
    <div class="row who-plays">
      <span>{tr("Playing as")}</span>
      {[...known, ...(has(current) ? [] : [current])].map((name) => (
        <Button
          key={name}
          class="label"
          aria-pressed={same(name, current)}
          onClick={() => playAs(name)}
        >
          {shown(name)}
        </Button>
      ))}
      {asking === "name" ? (
        <>
          <input
            ref={(box) => box?.focus()}
            aria-label={tr("Your name")}
            placeholder={tr("Your name")}
            maxLength={60}
            value={typed}
            onInput={(event) => type(event.currentTarget.value)}
            onKeyDown={onKeyDown}
          />
          <Button class="primary" onClick={switchToTyped}>
            {tr("OK")}
          </Button>
        </>
      ) : (
        <Button onClick={() => ask("name")}>{tr("Somebody else")}</Button>
      )}
      {asking === "name" && has(current) && typed.trim() && (
        <Button onClick={() => done(() => rename(typed))}>
          {tr("Change “{old}” to “{name}”", { old: shown(current), name: typed.trim() })}
        </Button>
      )}
      {asking === "name" && has(current) && !typed.trim() && (
        <Button onClick={() => ask("forget")}>
          {tr("Delete the record of {name}", { name: shown(current) })}
        </Button>
      )}
    </div>
  );
}
