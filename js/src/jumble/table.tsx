// The sweet shop: a pile for each colour, and each player's die and cards.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SceneProps } from "../game";
import { Art, Button, moveFocus } from "../parts";
import type { JumbleCommand, JumbleFixed, JumbleTable } from "./types";

export interface Jumble {
  fixed: JumbleFixed;
  table: JumbleTable;
  extras: object;
  command: JumbleCommand;
}

const RESULTS: Record<string, string> = {
  draw: "New card!",
  finish: "Last card!",
  held: "Has it",
  wild: "Wild Hand",
  cancel: "Cancelled",
};

/** Tell each travelling card how far it is from its pile, or its new owner. The stylesheet does the rest. */
function aim(shop: HTMLElement | null): void {
  for (const place of shop?.querySelectorAll<HTMLElement>(".place.moving") ?? []) {
    const { color, keeper } = place.dataset;
    const end = keeper ? `.seat-${keeper} .place[data-color="${color}"]` : `.pile.${color}`;
    const pile = shop?.querySelector(end)?.getBoundingClientRect();
    const home = place.getBoundingClientRect();
    place.style.setProperty("--dx", `${(pile?.x ?? home.x) - home.x}px`);
    place.style.setProperty("--dy", `${(pile?.y ?? home.y) - home.y}px`);
  }
}

function Face({ color }: { color: string }) {
  return (
    <span class={`card ${color}`}>
      <Art name={color} />
      <span>{color}</span>
    </span>
  );
}

export function JumbleScene({ players, fixed, table, beat, playing }: SceneProps<Jumble>) {
  const { colors } = fixed;
  const shop = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => aim(shop.current), [table]);
  const moves = playing?.turn === "grab" ? playing.moves.map((m) => (m as []).join(" ")) : [];
  const shouters = playing?.turn === "shout" ? playing.moves : [];

  const place = (seat: number, name: string, color: string) => {
    const key = `${seat} ${color}`;
    const held = table.hands[seat]?.includes(color);
    const takeable = moves.includes(key);
    const fresh = /draw|finish/.test(table.results?.[seat] ?? "") && table.faces?.[seat] === color;
    const drawn = beat === "roll" && fresh;
    const taken = beat === "grab" && table.grabbed?.join(" ") === key;
    const kept = beat === "grab" && table.keeper === seat && table.grabbed?.[1] === color;
    const hint = takeable ? playing?.hints[key] : undefined;
    const motion = drawn ? "moving drawn" : taken ? "moving taken" : kept ? "kept" : "";
    const what = takeable ? `Take ${color} from ${name}` : `${name}: ${held ? "" : "no "}${color}`;
    return (
      <Button
        key={color}
        class={`place ${motion} ${takeable ? "takeable" : ""}`}
        data-color={color}
        data-keeper={taken && table.keeper !== null ? String(table.keeper) : undefined}
        data-next={key === moves[0] ? "" : undefined}
        tabIndex={takeable ? 0 : -1}
        aria-label={hint ? `${what}. Chance to win: ${hint}` : what}
        off={!takeable}
        onClick={() => playing?.play([seat, color])}
        onKeyDown={(event: KeyboardEvent) => moveFocus(event, ".seats", ".takeable")}
      >
        <Art name={color} />
        {(held || taken) && <Face color={color} />}
        {taken && <Art name="wild" />}
        {hint && <span class="worth">{hint}</span>}
      </Button>
    );
  };

  return (
    <div
      ref={shop}
      class={`scene shop for-${players.length}`}
      style={{ "--colors": colors.length }}
    >
      <div class="shelf">
        {colors.map((color, i) => {
          const left = table.piles[i] ?? 0;
          return (
            <div
              key={color}
              class={`pile ${color}`}
              data-left={left}
              role="img"
              aria-label={`${left} ${color} cards in the centre`}
            >
              {left > 0 && <Face color={color} />}
              <span class="left">{left}</span>
            </div>
          );
        })}
        <b class="round">Round {table.round}</b>
      </div>
      <div class="seats">
        {players.map(({ name, bot }, seat) => {
          const face = table.faces?.[seat];
          const result = table.results?.[seat] ?? "";
          const won = table.winners?.includes(seat);
          const role = won
            ? "Winner!"
            : table.caller === seat && table.winners === null
              ? "Caller"
              : "";
          return (
            <div
              key={name}
              class={`seat seat-${seat} ${table.seat === seat ? "active" : ""} ${won ? "won" : ""}`}
            >
              <div class="who">
                <b title={name}>{name}</b>
                <small>{[bot && "Bot", role].filter(Boolean).join(" · ")}</small>
                {shouters.includes(seat) && (
                  <Button
                    class="primary"
                    data-next=""
                    aria-label={`Shout! ${name}`}
                    onClick={() => playing?.send({ action: "shout", seat })}
                  >
                    Shout!
                  </Button>
                )}
              </div>
              <div class={`rolled ${result}`}>
                <span key={table.round} class={`die ${beat === "roll" ? "tumbling" : ""}`}>
                  {face ? <Art name={face} label /> : "?"}
                </span>
                <small>{RESULTS[result]}</small>
              </div>
              <div class="hand">{colors.map((color) => place(seat, name, color))}</div>
            </div>
          );
        })}
      </div>
      {playing && !!table.winners?.length && (
        <div class="confetti" aria-hidden="true">
          {Array.from({ length: 20 }, (_, i) => (
            <span key={i} style={{ left: `${i * 5}%`, animationDelay: `${((i * 7) % 10) * 90}ms` }}>
              <Art name={colors[i % colors.length] ?? ""} />
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
