"""Who sits at the table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from .bots import Bot, BuiltInBot, bot_name
from .checks import as_int, items_of, name_of
from .errors import BeanError, show, unknown


class Player(NamedTuple):
    name: str
    bot: Bot | None = None


def seat_players(players: object, default: BuiltInBot, title: str, most: int) -> tuple[Player, ...]:
    """Read a `players` argument. Bots of one kind get distinct names."""
    number = as_int(players)
    entries: list[object] = ["You", default]
    if players is not None and number is None:
        entries = items_of(players, "players", '["Ada", "Ben"] (or a number, such as 2)')
        number = len(entries)
    elif number is not None and number <= most:
        entries = [f"Player {seat + 1}" for seat in range(number)]
    if number is not None and not 1 <= number <= most:
        raise BeanError(f"{title} is for 1 to {most} players, not {show(number)}.")

    named = [
        name_of(entry.name if isinstance(entry, Player) else entry, "A player's name")
        for entry in entries
        if isinstance(entry, str | Player)
    ]
    taken = set(named)
    if len(taken) < len(named):
        twice = next(name for name in named if named.count(name) > 1)
        raise BeanError(f"Two players are called {twice!r}. Give each a different name.")
    seated = []
    for entry in entries:
        if isinstance(entry, str | Player):
            seated.append(Player(entry) if isinstance(entry, str) else entry)
        else:
            bot = read_bot(entry, default.game, title)
            seated.append(Player(distinct(bot_name(bot), taken), bot))
    return tuple(seated)


def distinct(base: str, taken: set[str]) -> str:
    """A name that is not in `taken`, which is then added to it."""
    name, copy = base, 1
    while name in taken:
        copy += 1
        name = f"{base} {copy}"
    taken.add(name)
    return name


def read_bot(bot: object, game: str, title: str) -> Bot:
    if isinstance(bot, type) and issubclass(bot, BuiltInBot):
        raise BeanError(f"Put brackets after the bot's name to make one: {bot.__name__}().")
    if isinstance(bot, BuiltInBot) and bot.game != game:
        raise BeanError(f"{bot!r} from bw.{bot.game} cannot play {title}. Use one from bw.{game}.")
    if not callable(bot):
        raise BeanError(
            f"{show(bot)} cannot play. A person is a name in quotes, and a bot is a function "
            f"bot(state) or one of those in bw.{game}."
        )
    return bot


def seat_of(player: object, names: Sequence[str], error: type[BeanError] = BeanError) -> int:
    """The seat of a player given by seat or by name."""
    if isinstance(player, str):
        exact = [seat for seat, name in enumerate(names) if name == player]
        close = [seat for seat, name in enumerate(names) if name.casefold() == player.casefold()]
        if len(exact or close) != 1:
            raise error(unknown("player", player, names))
        return (exact or close)[0]
    seat = as_int(player)
    if seat is None or not 0 <= seat < len(names):
        raise error(
            f"There is no seat {show(player)}. Use a name, or a seat from 0 to {len(names) - 1}."
        )
    return seat


def whom(name: str) -> str:
    return "you" if name == "You" else name


def whose(name: str, *, capital: bool = False) -> str:
    return ("Your" if capital else "your") if name == "You" else f"{name}'s"
