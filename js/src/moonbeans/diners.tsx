// The players: their scores, the menu of one of them, and everybody's pairs.

import { useState } from "preact/hooks";
import { Face } from "../face";
import { Fitted } from "../fitted";
import type { SceneProps } from "../game";
import { Art, Button, Scroller } from "../parts";
import { listing, pieceName, tr } from "../words";
import { Counted, countOf } from "./beans";
import { moodOf } from "./reactions";
import type { Moon } from "./table";
import type { DishCard } from "./types";

function Dish({ dish, served, towards }: { dish: DishCard; served: number; towards: string }) {
  const plates = "●".repeat(served) + "○".repeat(dish.limit - served);
  const lacking = dish.beans.filter((_, i) => towards[i] !== "1");
  const begun = lacking.length < dish.beans.length;
  return (
    <div class={`dish ${served ? "served" : ""}`}>
      {dish.beans.length > 4 ? (
        <Counted beans={countOf(dish.beans)} />
      ) : (
        <span class="beans" title={dish.beans.map(pieceName).join(", ")}>
          {dish.beans.map((kind, i) => (
            <span key={i} class={towards[i] === "1" ? "to-hand" : ""}>
              <Art name={kind} label />
              {towards[i] === "1" && <Art name="tick" />}
            </span>
          ))}
        </span>
      )}
      <Fitted class="label" title={dish.name}>
        {dish.name}
      </Fitted>
      <span class="plates label">
        <span
          role="img"
          aria-label={tr("served {served} of {limit}", { served, limit: dish.limit })}
        >
          {dish.limit > 4 ? `${served}/${dish.limit}` : plates}
        </span>
        {begun && lacking.length > 0 && (
          <b>
            {" "}
            {lacking.length > 1
              ? tr("needs {number} more", { number: lacking.length })
              : tr("needs {kind}", { kind: pieceName(lacking[0] ?? "") })}
          </b>
        )}
      </span>
      <b title={tr("points for each")}>{dish.points}</b>
    </div>
  );
}

function Menu({ players, fixed, table, seat }: SceneProps<Moon> & { seat: number }) {
  const menu = fixed.menus[seat];
  if (!menu) return null;
  return (
    <Scroller label={tr("Menu of {name}", { name: players[seat]?.name })} class="menu">
      <b class="menu-name">
        <Face character={players[seat]?.character} seat={seat} />
        {menu.name}
      </b>
      {menu.dishes.map((dish, i) => (
        <Dish
          key={i}
          dish={dish}
          served={table.served[seat]?.[i] ?? 0}
          towards={table.towards[seat]?.[i] ?? ""}
        />
      ))}
      <div class="spare">
        <span>{tr("Cards won: {value} points. Spare:", { value: table.taken[seat] })} </span>
        {table.spare[seat]?.length ? <Counted beans={table.spare[seat]} /> : tr("none.")}
      </div>
      <p class="menu-key">
        {tr(
          "● served, ○ can be served again. A tick is a spare bean. A chameleon stands for any bean.",
        )}
      </p>
    </Scroller>
  );
}

function Baskets({ players, table }: SceneProps<Moon>) {
  return (
    <div class="baskets">
      {players.map(({ name, character }, seat) => {
        const held = table.pairs[seat] ?? [];
        const words = held.map(
          ([a, b, n]) => `${n} ${a === b ? pieceName(a) : listing([a, b].map(pieceName))}`,
        );
        const label = tr("Pairs of {name}: {value}", {
          name,
          value: words.join(", ") || tr("none"),
        });
        return (
          <div key={name} class="basket" role="img" aria-label={label} title={label}>
            <Face character={character} seat={seat} />
            {held.length === 0 && <small>{tr("No pairs yet")}</small>}
            {held.map(([a, b, n]) => (
              <span key={`${a} ${b} ${n}`} class="pair">
                <Art name={a} />
                <Art name={b} />
                {n > 1 && <b>{n}</b>}
              </span>
            ))}
          </div>
        );
      })}
    </div>
  );
}

export function Diners(scene: SceneProps<Moon>) {
  const { players, fixed, table, playing } = scene;
  const [picked, pick] = useState<{ seat: number; turn: number } | null>(null);
  // The menu on show follows the people's turns, so that it holds still while bots play.
  const active = table.seat ?? 0;
  const person = players.findIndex((player) => !player.bot);
  const own = playing?.company?.seat;
  const usual = own ?? (person < 0 || !players[active]?.bot ? active : person);
  const shown = picked?.turn === table.turn && fixed.menus[picked.seat] ? picked.seat : usual;
  return (
    <div
      class={`diners ${players.length > 4 ? "crowded" : ""} ${players.length > 2 ? "several" : ""}`}
    >
      <div class="names">
        {players.map(({ name, bot, character }, seat) => (
          <Button
            key={name}
            class={table.seat === seat ? "active" : ""}
            title={tr("Show the menu of {name}", { name })}
            aria-pressed={shown === seat}
            aria-current={table.seat === seat || undefined}
            onClick={() => pick({ seat, turn: table.turn })}
          >
            <Face
              character={character}
              seat={seat}
              mood={moodOf(scene, seat)}
              crowned={table.winners?.includes(seat)}
              speaks={!!playing && !!scene.beat}
            />
            <Fitted class="label">{seat === own && !bot ? tr("You") : name}</Fitted>
            <b key={table.scores[seat]}>{table.scores[seat] ?? 0}</b>
          </Button>
        ))}
      </div>
      <Baskets {...scene} />
      <Menu {...scene} seat={shown} />
      <small>
        {tr("Turns played: {turn} · Recipes left: {deck}", { turn: table.turn, deck: table.deck })}
      </small>
    </div>
  );
}
