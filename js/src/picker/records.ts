// What each player has done on this device: their games against each character, and their puzzles.
import { recall, remember } from "../remembered";
import type { BoardView } from "../types";
import { YOU } from "../words";
import type { Result } from "./types";

const KEY = "records";

const MOST_COUNTED = 200;

export interface Tally {
  won: number;
  lost: number;
  drawn: number;
  /** Of the games won, those with a hint, an undo or the memory aid. */
  helped: number;
}

const NOT_PLAYED: Tally = { won: 0, lost: 0, drawn: 0, helped: 0 };

export interface Player {
  name: string;
  /** By the game's key and the bot's name in Python, with a space between. */
  against: Record<string, Tally>;
  puzzles: string[];
}

/** A saved format. A change to it needs a new version, and a migration from this one. */
interface Records {
  version: 1;
  current: string;
  players: Player[];
  /** The latest games that have been counted. A reload or an undo must not count one again. */
  counted: string[];
}

/** Capitals, accents and stray spaces do not make another player. */
const keyOf = (name: string) =>
  name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
export const same = (a: string, b: string) => keyOf(a) === keyOf(b);

const isPlayer = (player: Player | null) =>
  typeof player?.name === "string" && Array.isArray(player.puzzles) && !!player.against;

export function records(): Records {
  const kept = (recall(KEY) ?? {}) as Partial<Records>;
  return {
    version: 1,
    current: typeof kept.current === "string" ? kept.current : YOU,
    players: Array.isArray(kept.players) ? kept.players.filter(isPlayer) : [],
    counted: Array.isArray(kept.counted) ? kept.counted : [],
  };
}

function change(edit: (all: Records) => void): void {
  const all = records();
  edit(all);
  remember(KEY, all);
}

/** Their record, which is added to `all` if they have none. */
function playerIn(all: Records, name: string): Player {
  const known = all.players.find((player) => same(player.name, name));
  if (known) return known;
  const fresh = { name: name.trim(), against: {}, puzzles: [] };
  all.players.push(fresh);
  return fresh;
}

export function currentPlayer(): Player {
  const all = records();
  return playerIn(all, all.current);
}

export const tallyOf = (player: Player, game: string, bot: string): Tally => ({
  ...NOT_PLAYED,
  ...player.against[`${game} ${bot}`],
});

export function playAs(name: string): void {
  change((all) => {
    all.current = name.trim() || YOU;
    playerIn(all, all.current);
  });
}

/** Mend the name on show. If somebody has the new one, the two records become one. */
export function rename(name: string): void {
  change((all) => {
    const old = playerIn(all, all.current);
    all.players = all.players.filter((player) => player !== old);
    const player = playerIn(all, name);
    all.current = player.name;
    player.puzzles = [...new Set([...player.puzzles, ...old.puzzles])];
    for (const [rung, tally] of Object.entries(old.against)) {
      const sum = { ...NOT_PLAYED, ...player.against[rung] };
      for (const part of Object.keys(sum) as (keyof Tally)[]) sum[part] += tally[part];
      player.against[rung] = sum;
    }
  });
}

export function forget(name: string): void {
  change((all) => {
    all.players = all.players.filter((player) => !same(player.name, name));
    all.current = YOU;
  });
}

/** Each person against each character. A game that somebody else won counts for neither. */
export function countGame({ game, setup, aided }: BoardView, result: Result | null): void {
  if (!result || !setup || records().counted.includes(result.id)) return;
  change((all) => {
    all.counted = [...all.counted.slice(-MOST_COUNTED), result.id];
    for (const [seat, { name, bot: isBot }] of setup.players.entries()) {
      const won = result.winners.includes(seat);
      const seats = (bot: string) => setup.players.flatMap((p, i) => (p.bot === bot ? [i] : []));
      for (const bot of isBot ? [] : new Set(setup.players.flatMap(({ bot }) => bot ?? []))) {
        const theyWon = seats(bot).some((theirs) => result.winners.includes(theirs));
        if (!won && !theyWon) continue;
        const player = playerIn(all, name);
        const tally = tallyOf(player, game, bot);
        tally[won && theyWon ? "drawn" : won ? "won" : "lost"]++;
        if (won && !theyWon && aided) tally.helped++;
        player.against[`${game} ${bot}`] = tally;
      }
    }
  });
}

export function countPuzzle(id: string): void {
  if (!currentPlayer().puzzles.includes(id))
    change((all) => playerIn(all, all.current).puzzles.push(id));
}
