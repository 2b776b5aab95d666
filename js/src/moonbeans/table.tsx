// The moonlit wood: the wizard's recipes, the pool, and the monsters that wake in it.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Fitted } from "../fitted";
import type { Playing, SceneProps } from "../game";
import { Art, Button, figures } from "../parts";
import { middleOf } from "../sight";
import { listing, pieceName, tr } from "../words";
import { Beans, Counted } from "./beans";
import { Diners } from "./diners";
import { Pool } from "./pool";
import type { MemoryAid, MoonExtras, MoonFixed, MoonTable } from "./types";

export interface Moon {
  fixed: MoonFixed;
  table: MoonTable;
  extras: MoonExtras;
  command: never;
}

/** Tell whatever has just been won how far it is from its winner. The stylesheet does the rest. */
function aim(wood: HTMLElement | null): void {
  const winner = wood?.querySelector(".names > .active");
  if (!wood || !winner) return;
  const [toX, toY] = middleOf(winner);
  for (const prize of wood.querySelectorAll<HTMLElement>(".leaving, .recipe.made")) {
    const [x, y] = middleOf(prize);
    prize.style.setProperty("--dx", `${toX - x}px`);
    prize.style.setProperty("--dy", `${toY - y}px`);
  }
}

function Recipes({ table, playing }: SceneProps<Moon>) {
  const chances = playing?.revealed ? playing.extras?.recipes : undefined;
  const first = table.up.length === 1 ? table.up[0]?.[1] : undefined;
  const cards = [...table.recipes];
  const [place, made] = table.made ?? [];
  if (made && !cards.some(({ name }) => name === made.name)) cards.splice(place ?? 0, 0, made);
  return (
    <div class="recipes">
      <Art name="wizard" />
      {cards.map((card, i) => {
        const chance = chances?.[i];
        const lit = first !== undefined && card.beans.includes(first) && chance?.value !== 0;
        return (
          <div
            key={card.beans.join()}
            class={`recipe ${card === made ? "made" : lit ? "lit" : ""}`}
          >
            <Fitted class="recipe-name" title={card.name}>
              {card.name}
            </Fitted>
            <Beans kinds={card.beans} />
            <small>{lit && chance && figures(chance)}</small>
            <span class="points" title={tr.plural("{n} point", "{n} points", card.points)}>
              {card.points}
            </span>
          </div>
        );
      })}
    </div>
  );
}

/** With more sorts of pair, only their prices fit. */
const MOST_IN_FULL = 8;

function Demand({ playing }: { playing: Playing<Moon> }) {
  return (
    <div class={`demand ${playing.moves.length > MOST_IN_FULL ? "many" : ""}`}>
      <Art name="monster" />
      <b>{tr("“Give me a pair!”")}</b>
      <div data-urgent="">
        {(playing.moves as string[][]).map((pair, i) => {
          const { points = 0, dishes = [], instead = [] } = playing.extras?.costs[i] ?? {};
          const size = tr.plural("{n} point", "{n} points", Math.abs(points));
          const price =
            points > 0
              ? tr("Lose {size}", { size })
              : points < 0
                ? tr("Gain {size}", { size })
                : tr("Lose nothing");
          const lost = dishes.join(", ");
          const made = instead.length ? tr("Instead: {value}", { value: instead.join(", ") }) : "";
          return (
            <Button
              key={pair.join()}
              class={points > 0 ? "" : "free"}
              aria-label={tr("Give back {value}. {price}. {lost} {made}", {
                value: listing(pair.map(pieceName)),
                price,
                lost,
                made,
              }).trim()}
              title={`${lost}\n${made}`.trim()}
              data-next={i ? undefined : ""}
              onClick={() => playing.play(pair)}
            >
              <Beans kinds={pair} />
              <b>{price}</b> <Fitted class="label small">{lost}</Fitted> <small>{made}</small>
            </Button>
          );
        })}
      </div>
    </div>
  );
}

function AidKey(props: { aid: MemoryAid | null; explaining: boolean; toggle: () => void }) {
  const { aid, explaining } = props;
  const unseen = aid?.usual ? `${tr("Any unseen token: {usual}.", { usual: aid.usual })} ` : "";
  const key = tr("Chance of a pair, if you flip it next. {unseen}Seen and unmarked: 0%.", {
    unseen,
  });
  return (
    <div class="aid">
      <span>
        {explaining ? tr("Tap a token for its working. Nothing is flipped.") : aid && key}
      </span>
      <Button off={!aid} aria-pressed={explaining} onClick={props.toggle}>
        {explaining ? tr("Done") : tr("Explain")}
      </Button>
    </div>
  );
}

export function MoonScene(scene: SceneProps<Moon>) {
  const { table, beat, playing } = scene;
  const wood = useRef<HTMLDivElement>(null);
  const [asked, ask] = useState(false);
  useLayoutEffect(() => aim(table.result ? wood.current : null), [table]);
  const aid = (playing?.revealed && playing.extras?.aid) || null;
  const explaining = asked && aid != null;
  const owing = playing?.turn === "give_back";

  return (
    <div ref={wood} class="scene wood">
      <div class="clearing" data-beat={beat}>
        <Art name="wood" stretch />
        <Recipes {...scene} />
        <Pool {...scene} aid={aid} explaining={explaining} covered={owing} />
        <p class="left-in-pool" style={{ visibility: table.left.length ? "" : "hidden" }}>
          <span>{tr("{size} left:", { size: table.left.reduce((sum, [, n]) => sum + n, 0) })}</span>
          <Counted beans={table.left} />
        </p>
        {playing?.aided && (beat || !table.winners) && (
          <AidKey aid={aid} explaining={explaining} toggle={() => ask(!asked)} />
        )}
        {(beat === "monster" || beat === "shuffle") && (
          <div key={beat} class="roar">
            <Art name="monster" />
          </div>
        )}
        {owing && <Demand playing={playing} />}
      </div>
      <Diners {...scene} />
    </div>
  );
}
