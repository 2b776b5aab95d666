// The sweet shop: five piles, and each player's die and cards.
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Playing } from "../board/playing";
import { Art, Button } from "../parts";
import type { JumbleTable, Scene } from "../types";

export const COLORS = ["orange", "green", "red", "yellow", "purple"];
const PILE = 4;
const RESULTS: Record<string, string> = {
  draw: "New card!",
  finish: "All five!",
  held: "Has it",
  wild: "Wild Hand",
  cancel: "Cancelled",
};

interface Props {
  scene: Scene;
  table: JumbleTable;
  beat?: string;
  playing?: Playing;
  shout?: (seat: number) => void;
  /** What taking each card would do, by "seat color". */
  hints?: Record<string, string>;
}

/** Tell each travelling card how far it is from its pile. The stylesheet does the rest. */
function aim(shop: HTMLElement | null): void {
  for (const place of shop?.querySelectorAll<HTMLElement>(".place.moving") ?? []) {
    const pile = shop?.querySelector(`.pile.${place.dataset.color}`)?.getBoundingClientRect();
    const home = place.getBoundingClientRect();
    place.style.setProperty("--dx", `${(pile?.x ?? home.x) - home.x}px`);
    place.style.setProperty("--dy", `${(pile?.y ?? home.y) - home.y}px`);
  }
}

function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const card = event.currentTarget as HTMLElement;
  const cards = [...(card.closest(".seats")?.querySelectorAll<HTMLElement>(".takeable") ?? [])];
  if (!step) return;
  event.preventDefault();
  cards.at((cards.indexOf(card) + step) % cards.length)?.focus();
}

function Face({ color }: { color: string }) {
  return (
    <span class={`card ${color}`}>
      <Art name={color} />
      <span>{color}</span>
    </span>
  );
}

export function JumbleScene({ scene, table, beat, playing, shout, hints }: Props) {
  const shop = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => aim(shop.current), [table]);
  const moves = playing?.choosing === "grab" ? playing.moves.map((m) => (m as []).join(" ")) : [];
  const shouters = playing?.choosing === "shout" ? playing.moves : [];

  const place = (seat: number, name: string, color: string) => {
    const key = `${seat} ${color}`;
    const held = table.hands[seat]?.includes(color);
    const takeable = moves.includes(key);
    const fresh = /draw|finish/.test(table.results?.[seat] ?? "") && table.faces?.[seat] === color;
    const drawn = beat === "roll" && fresh;
    const taken = beat === "grab" && table.grabbed?.join(" ") === key;
    const hint = takeable ? hints?.[key] : undefined;
    const motion = drawn ? "moving drawn" : taken ? "moving taken" : "";
    const what = takeable ? `Take ${color} from ${name}` : `${name}: ${held ? "" : "no "}${color}`;
    return (
      <Button
        key={color}
        class={`place ${motion} ${takeable ? "takeable" : ""}`}
        data-color={color}
        data-next={key === moves[0] ? "" : undefined}
        tabIndex={takeable ? 0 : -1}
        aria-label={hint ? `${what}. Chance to win: ${hint}` : what}
        off={!takeable}
        onClick={() => playing?.play([seat, color])}
        onKeyDown={moveFocus}
      >
        <Art name={color} />
        {(held || taken) && <Face color={color} />}
        {taken && <Art name="wild" />}
        {hint && <span class="worth">{hint}</span>}
      </Button>
    );
  };

  return (
    <div ref={shop} class={`scene shop for-${scene.players.length}`}>
      <div class="shelf">
        {COLORS.map((color) => {
          const left = PILE - table.hands.filter((hand) => hand.includes(color)).length;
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
        {scene.players.map(({ name, bot }, seat) => {
          const face = table.faces?.[seat];
          const result = table.results?.[seat] ?? "";
          const won = table.winner === seat;
          const role = won
            ? "Winner!"
            : table.caller === seat && table.winner === null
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
                    onClick={() => shout?.(seat)}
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
              <div class="hand">{COLORS.map((color) => place(seat, name, color))}</div>
            </div>
          );
        })}
      </div>
      {playing && table.winner !== null && (
        <div class="confetti" aria-hidden="true">
          {Array.from({ length: 20 }, (_, i) => (
            <span key={i} style={{ left: `${i * 5}%`, animationDelay: `${((i * 7) % 10) * 90}ms` }}>
              <Art name={COLORS[i % 5] ?? ""} />
            </span>
          ))}
        </div>
      )}
    </div>
  );
}
