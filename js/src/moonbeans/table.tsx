// The moonlit wood: recipes, the pool, and the players with their menus.
import { useState } from "preact/hooks";
import type { SceneProps } from "../game";
import { Art, Button, figures, Scroller } from "../parts";
import { Beans, Counted } from "./beans";
import { Pool } from "./pool";
import type { Card, MenuCard, MoonExtras, MoonFixed, MoonTable } from "./types";

export interface Moon {
  fixed: MoonFixed;
  table: MoonTable;
  extras: MoonExtras;
  command: never;
}

function Recipe({ card, lit, chance }: { card: Card; lit: boolean; chance?: string }) {
  return (
    <div class={`recipe ${lit ? "lit" : ""}`}>
      <b title={card.name}>{card.name}</b>
      <Beans kinds={card.beans} />
      <small>{chance}</small>
      <span class="points" title="points">
        {card.points}
      </span>
    </div>
  );
}

function Menu({ menu, table, seat }: { menu: MenuCard; table: MoonTable; seat: number }) {
  return (
    <Scroller label="Menu" class="menu">
      <b class="menu-name">{menu.name}</b>
      {menu.dishes.map((dish, i) => {
        const served = table.served[seat]?.[i] ?? 0;
        const plates = "●".repeat(served) + "○".repeat(dish.limit - served);
        return (
          <div key={i} class={`dish ${served ? "served" : ""}`}>
            <Beans kinds={dish.beans} />
            <span class="label" title={dish.name}>
              {dish.name}
            </span>
            <span class="plates" role="img" aria-label={`served ${served} of ${dish.limit}`}>
              {dish.limit > 4 ? `${served}/${dish.limit}` : plates}
            </span>
            <b title="points for each">{dish.points}</b>
          </div>
        );
      })}
      <div class="spare">
        <span>Recipes: {table.taken[seat]} points. Spare beans: </span>
        {table.spare[seat]?.length ? <Counted beans={table.spare[seat]} /> : "none."}
      </div>
    </Scroller>
  );
}

export function MoonScene({ players, fixed, table, beat, playing }: SceneProps<Moon>) {
  const chances = playing?.revealed ? playing.extras : null;
  const [picked, pick] = useState<{ seat: number; turn: number } | null>(null);
  // The menu on show follows the people's turns, so that it holds still while bots play.
  const active = table.seat ?? 0;
  const person = players.findIndex((player) => !player.bot);
  const usual = person < 0 || !players[active]?.bot ? active : person;
  const seat = picked?.turn === table.turn && fixed.menus[picked.seat] ? picked.seat : usual;
  const menu = fixed.menus[seat];
  const first = table.up.length === 1 ? table.up[0]?.[1] : undefined;
  const pairs = playing?.turn === "give_back" ? (playing.moves as string[][]) : null;

  return (
    <div class="scene wood">
      <div class="clearing">
        <Art name="wood" stretch />
        <div class="recipes">
          {table.recipes.map((card, place) => {
            const chance = chances?.recipes[place];
            const lit = first !== undefined && card.beans.includes(first) && chance?.value !== 0;
            const text = lit && chance ? figures(chance) : undefined;
            return <Recipe key={card.beans.join()} card={card} lit={lit} chance={text} />;
          })}
        </div>
        <div class="ground" inert={pairs !== null}>
          <Pool
            table={table}
            beat={beat}
            playing={playing}
            ghosts={playing?.extras?.ghosts ?? {}}
            hints={Object.fromEntries(
              Object.entries(chances?.aid?.row_of ?? {}).map(([slot, place]) => [
                slot,
                chances?.aid?.rows[place]?.label ?? "",
              ]),
            )}
          />
        </div>
        {beat === "monster" && (
          <div class="roar">
            <Art name="monster" />
          </div>
        )}
        {pairs && (
          <div class="demand">
            <Art name="monster" />
            <b>“Give me a pair!”</b>
            <div>
              {pairs.map((pair, i) => (
                <Button
                  key={pair.join()}
                  aria-label={`Give back ${pair.join(" and ")}`}
                  data-next={i ? undefined : ""}
                  onClick={() => playing?.play(pair)}
                >
                  <Beans kinds={pair} />
                </Button>
              ))}
            </div>
          </div>
        )}
      </div>
      <div class="diners">
        <div class="names">
          {players.map(({ name }, i) => (
            <Button
              key={name}
              class={table.seat === i ? "active" : ""}
              title={`Show the menu of ${name}`}
              aria-pressed={seat === i}
              onClick={() => pick({ seat: i, turn: table.turn })}
            >
              <span class="label">{name}</span>
              <b>{table.scores[i] ?? 0}</b>
            </Button>
          ))}
        </div>
        {menu && <Menu menu={menu} table={table} seat={seat} />}
        <small>
          Turns played: {table.turn} · Recipes in the deck: {table.deck}
        </small>
      </div>
    </div>
  );
}
