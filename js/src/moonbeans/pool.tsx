// The tokens. The whole pool is one Tab stop, and the arrows move within it.

import { useRef, useState } from "preact/hooks";
import type { SceneProps } from "../game";
import { Art, Button } from "../parts";
import { useWidth } from "../sight";
import { play } from "../sound";
import { pieceName, tr } from "../words";
import type { Moon } from "./table";
import type { MemoryAid, MoonTable } from "./types";

/** The least that a finger can hit, in pixels. */
const FINGER = 40;
const FEWEST_COLUMNS = 4;

/** A square, unless that would make the tokens too small. Then they get no more than they need. */
function gridFor(size: number, width: number): { columns: number; largest: string } {
  const square = Math.max(Math.ceil(Math.sqrt(size)), Math.min(size, FEWEST_COLUMNS));
  const room = width ? Math.max(FEWEST_COLUMNS, Math.floor(width / FINGER)) : square;
  if (room < square) return { columns: room, largest: `${FINGER}px` };
  return { columns: square, largest: "7.5em" };
}

/** While events are shown, the aid keeps what it had. Its news would give those events away. */
function useGhosts(table: MoonTable, beat?: string, latest?: Record<string, string>) {
  const kept = useRef({ turn: 0, ghosts: {} as Record<string, string> });
  if (latest) kept.current = { turn: table.turn, ghosts: table.turn ? latest : {} };
  else if (beat === "shuffle" || table.turn < kept.current.turn) kept.current.ghosts = {};
  return latest ?? kept.current.ghosts;
}

interface Props extends SceneProps<Moon> {
  aid: MemoryAid | null;
  /** A tap explains a token's number, and flips nothing. */
  explaining: boolean;
  covered: boolean;
}

export function Pool({ table, beat, playing, marked, aid, explaining, covered }: Props) {
  const ground = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(0);
  const size = table.slots.length;
  const { columns, largest } = gridFor(size, useWidth(ground));
  const ghosts = useGhosts(table, beat, playing?.extras?.ghosts);
  const up = new Map(table.up);
  const choosing = playing?.turn === "flip";
  const allowed = new Set(playing?.allowed("flip"));
  const dismiss = playing?.dismiss;
  const stop = Math.min(cursor, size - 1);

  const move = (event: KeyboardEvent, from: number) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const jumps = { Home: table.slots.indexOf("1"), End: table.slots.lastIndexOf("1") };
    const to = jumps[event.key as "Home"] ?? from + steps[event.key as "ArrowUp"];
    if (Number.isNaN(to)) return;
    event.preventDefault();
    ground.current?.querySelector<HTMLElement>(`[data-slot="${to}"]`)?.focus();
  };

  const token = (filled: string, slot: number) => {
    const kind = up.get(slot);
    const here = filled === "1";
    const ghost = here && !kind ? ghosts[slot] : undefined;
    const chance = aid?.rows[aid.row_of[slot] ?? -1];
    const sure = aid?.recipes.includes(slot);
    const state = kind ? pieceName(kind) : here ? tr("face down") : tr("empty");
    const flippable = allowed.has(slot);
    const ringed = marked?.includes(slot);
    const tap = () => {
      if (explaining && chance) {
        playing?.explain({
          ...chance,
          question: tr("Slot {slot}. {question} {note}", {
            slot,
            question: chance.question,
            note: chance.note,
          }),
        });
      } else {
        if (table.up.length === 0) play("flip");
        playing?.play(slot);
      }
    };
    return (
      <Button
        key={slot}
        class={`token ${kind ? "up" : here ? "down" : "empty"} ${kind && !here ? "leaving" : ""} ${choosing && !flippable ? "barred" : ""} ${ringed ? "ringed" : ""}`}
        style={{
          "--sway": ((slot * 37) % 11) - 5,
          "--lift": ((slot * 23) % 9) - 4,
          "--across": (slot % columns) / (columns - 1 || 1),
        }}
        data-slot={slot}
        data-next={choosing && slot === stop ? "" : undefined}
        tabIndex={playing && slot === stop ? 0 : -1}
        aria-label={[
          tr("Slot {slot}: {state}", { slot, state }),
          ghost && pieceName(ghost),
          chance && tr("pair {chance}", { chance: chance.label }),
          sure && tr("recipe"),
          ringed && tr("ringed"),
        ]
          .filter(Boolean)
          .join(", ")}
        off={!flippable && !dismiss}
        onClick={dismiss ?? tap}
        onFocus={() => setCursor(slot)}
        onKeyDown={(event: KeyboardEvent) => move(event, slot)}
      >
        {(here || kind) && (
          <span key={kind ?? "back"} class={`side ${ghost ? "ghost" : ""}`}>
            <Art name={kind ?? ghost ?? "back"} />
          </span>
        )}
        {(here || kind) && (
          <span class={kind ? "kind" : "number"}>{kind ? pieceName(kind) : slot}</span>
        )}
        {(sure || aid?.marked.includes(slot)) && (
          <span class="pairs" data-label={sure ? tr("recipe") : chance?.label} />
        )}
      </Button>
    );
  };

  return (
    <div ref={ground} class="ground" inert={covered}>
      {/* biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be a sized grid everywhere */}
      <div
        class={`pool ${beat === "shuffle" ? "shuffling" : ""} ${explaining ? "explaining" : ""}`}
        data-result={table.result}
        role="group"
        aria-label={tr("Tokens, {columns} to a row", { columns })}
        style={{ "--columns": columns, "--rows": Math.ceil(size / columns), "--largest": largest }}
      >
        {[...table.slots].map(token)}
      </div>
    </div>
  );
}
