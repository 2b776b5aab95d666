// The tokens. The whole pool is one Tab stop, and the arrows move within it.
import { useRef, useState } from "preact/hooks";
import type { Playing } from "../game";
import { Art, Button } from "../parts";
import type { Moon } from "./table";
import type { MoonTable } from "./types";

interface Props {
  table: MoonTable;
  beat?: string;
  playing?: Playing<Moon>;
  ghosts: Record<string, string>;
  hints: Record<string, string>;
}

function columnsFor(size: number): number {
  return size > 49
    ? Math.ceil(Math.sqrt(size * 1.2))
    : Math.max(Math.ceil(Math.sqrt(size)), Math.min(size, 4));
}

export function Pool({ table, beat, playing, ghosts, hints }: Props) {
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState(0);
  const size = table.slots.length;
  const columns = columnsFor(size);
  const up = new Map(table.up);
  const choosing = playing?.turn === "flip";
  const allowed = new Set(choosing ? playing.moves : []);
  const dismiss = playing?.dismiss;
  const stop = Math.min(cursor, size - 1);

  const move = (event: KeyboardEvent, from: number) => {
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };
    const jumps = { Home: table.slots.indexOf("1"), End: table.slots.lastIndexOf("1") };
    const to = jumps[event.key as "Home"] ?? from + steps[event.key as "ArrowUp"];
    if (Number.isNaN(to)) return;
    event.preventDefault();
    (grid.current?.children[to] as HTMLElement | undefined)?.focus();
  };

  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot be a sized grid everywhere
    <div
      ref={grid}
      class={`pool ${beat === "shuffle" ? "shuffling" : ""} ${table.result ?? ""}`}
      role="group"
      aria-label={`Tokens, ${columns} to a row`}
      style={{ "--columns": columns, "--rows": Math.ceil(size / columns) }}
    >
      {[...table.slots].map((filled, slot) => {
        const kind = up.get(slot);
        const here = filled === "1";
        const ghost = here && !kind ? ghosts[slot] : undefined;
        const hint = here && !kind ? hints[slot] : undefined;
        const state = kind ?? (here ? "face down" : "empty");
        const flippable = allowed.has(slot);
        return (
          <Button
            key={slot}
            class={`token ${kind ? "up" : here ? "down" : "empty"} ${kind && !here ? "leaving" : ""} ${choosing && !flippable ? "barred" : ""}`}
            style={{ "--sway": ((slot * 37) % 11) - 5 }}
            data-slot={slot}
            data-next={choosing && slot === stop ? "" : undefined}
            tabIndex={playing && slot === stop ? 0 : -1}
            aria-label={[`Slot ${slot}: ${state}`, ghost, hint && `pair ${hint}`]
              .filter(Boolean)
              .join(", ")}
            off={!flippable && !dismiss}
            onClick={dismiss ?? (() => playing?.play(slot))}
            onFocus={() => setCursor(slot)}
            onKeyDown={(event: KeyboardEvent) => move(event, slot)}
          >
            {(here || kind) && (
              <span key={kind ?? "back"} class={`side ${ghost ? "ghost" : ""}`}>
                <Art name={kind ?? ghost ?? "back"} />
              </span>
            )}
            {(here || kind) && (
              <span class={kind ? "kind" : hint ? "pairs" : "number"}>{kind ?? hint ?? slot}</span>
            )}
          </Button>
        );
      })}
    </div>
  );
}
