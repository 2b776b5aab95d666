"""Who sits at the table."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import NamedTuple

from ..arguments import as_int, items_of, name_of
from ..errors import BeanError, show, unknown, warn
from ..text.variants import YOU
from ..text.words import in_every_language, joined, listing, tr
from ..views import Character
from .bot_names import telling_names
from .bots import Bot, BuiltInBot, bot_name, is_built_in
from .characters import robot
from .referee import Referee
from .rules import Position


class Player(NamedTuple):
    name: str
    bot: Bot | None = None


class Names(tuple[str, ...]):
    """The players' names as they are shown, in which each of our bots is a character."""

    #: The names in `game.players`, in saves and in results' keys.
    in_python: tuple[str, ...]


class Bots:
    """A game's built-in bots. `default` is the usual opponent, and stands in for people."""

    #: The default bot picks any legal move, which is no likeness of a person.
    at_random = False

    def __init__(
        self,
        title: str,
        default: BuiltInBot,
        offered: Sequence[BuiltInBot],
        cast: Callable[[BuiltInBot], Character | None] | None = None,
    ) -> None:
        """`cast` says who each bot is. One that it does not know is a robot."""
        self.title, self.default, self.offered, self._cast = title, default, offered, cast

    def character(self, bot: Bot, name: str = "") -> Character:
        """Who a bot is, wherever it is shown. `name` is for one of the user's own."""
        if not is_built_in(bot):
            return robot(name or bot_name(bot), tr("Your own bot."))
        known = self._cast(bot) if self._cast else None
        name = tr("Random") if self.at_random else bot_name(bot)
        return known or robot(name, tr("Makes any move at all."))

    def name_of(self, bot: Bot) -> str:
        return self.character(bot)["name"]

    @property
    def default_name(self) -> str:
        return self.name_of(self.default)

    def names_of(self, players: Sequence[Player]) -> Names:
        """A character gives way to a person, or to a user's bot, that has the same name."""
        taken = {name.casefold() for name, bot in players if not is_built_in(bot)}
        shown = []
        for name, bot in players:
            if is_built_in(bot):
                base = self.name_of(bot)
                numbered = (joined(" ", [base, number]) for number in count(2))
                name = next(n for n in chain([base], numbered) if n.casefold() not in taken)
                taken.add(name.casefold())
            shown.append(shown_name(name) if bot is None else name)
        names = Names(shown)
        names.in_python = tuple(player.name for player in players)
        return names

    def read(self, bot: object) -> Bot:
        if isinstance(bot, type) and issubclass(bot, BuiltInBot):
            raise BeanError(f"Put brackets after the bot's name to make one: {bot.__name__}().")
        ours = listing((kind.code() for kind in self.kinds()), "or")
        if isinstance(bot, BuiltInBot) and bot.game != self.default.game:
            raise BeanError(f"{bot.code()} cannot play {self.title}. Use {ours}.")
        if not callable(bot):
            raise BeanError(
                f"{show(bot)} cannot play. A person is a name in quotes, and a bot is a function "
                f"bot(state), or {ours}."
            )
        return bot

    @property
    def assumption(self) -> str:
        return tr("People are taken to play as {bot}.", bot=self.default_name)

    def kinds(self) -> list[BuiltInBot]:
        """One bot of each class."""
        return list({type(bot): bot for bot in (*self.offered, self.default)}.values())

    def standing_in(self, players: Sequence[Player]) -> tuple[Bot, ...]:
        return tuple(self.default if player.bot is None else player.bot for player in players)

    def check_table(self, referee: Referee[Position], bots: Sequence[Bot]) -> None:
        """Refuse bots that cannot play at this table, and warn of those made for another."""
        for bot in bots:
            solved_for: Referee[object] | None = getattr(bot, "solved_for", None)
            if solved_for is not None and not solved_for.same_rules(referee):
                warn(
                    f"The bot {bot_name(bot)!r} was solved for other rules, or before their cell "
                    "was run again, so it may not play its best here. Run bw.solve again."
                )


def seat_players(players: object, bots: Bots, seats: Sequence[int]) -> tuple[Player, ...]:
    """Read a `players` argument. Bots of one kind get distinct names."""
    entries = _entries(players, bots, seats)
    named = [
        name_of(entry.name if isinstance(entry, Player) else entry, "A player's name")
        for entry in entries
        if isinstance(entry, str | Player)
    ]
    taken = set(named)
    if len(taken) < len(named):
        twice = next(name for name in named if named.count(name) > 1)
        raise BeanError(
            tr("Two players are called {name}. Give each a different name.", name=repr(twice))
        )
    unnamed = [bots.read(entry) for entry in entries if not isinstance(entry, str | Player)]
    named_bots = zip(telling_names(unnamed), unnamed, strict=True)
    seated = []
    for entry in entries:
        if isinstance(entry, str | Player):
            seated.append(Player(entry) if isinstance(entry, str) else entry)
        else:
            name, bot = next(named_bots)
            seated.append(Player(distinct(name, taken), bot))
    return tuple(seated)


def _entries(players: object, bots: Bots, seats: Sequence[int]) -> list[object]:
    if players is None:
        usual = 2 if 2 in seats else min(seats)
        return [YOU, *[bots.default] * (usual - 1)]
    number = as_int(players)
    if number is not None:
        _check_number(number, bots.title, seats)
        return [f"Player {seat + 1}" for seat in range(number)]
    entries = items_of(players, "players", '["Ada", "Ben"] (or a number, such as 2)')
    _check_number(len(entries), bots.title, seats)
    return entries


def _check_number(number: int, title: str, seats: Sequence[int]) -> None:
    if number in seats:
        return
    if list(seats) == [1]:
        raise BeanError(f"{title} is for one player, not {show(number)}.")
    unbroken = len(seats) > 2 and len(seats) == max(seats) - min(seats) + 1
    allowed = f"{min(seats)} to {max(seats)}" if unbroken else listing(seats, "or")
    raise BeanError(f"{title} is for {allowed} players, not {show(number)}.")


def distinct(base: str, taken: set[str]) -> str:
    """A name that is not in `taken`, which is then added to it."""
    name, copy = base, 1
    while name in taken:
        copy += 1
        name = f"{base} {copy}"
    taken.add(name)
    return name


def seat_of(player: object, names: Sequence[str], error: type[BeanError] = BeanError) -> int:
    """The seat of a player given by seat or by name. Python's names come before a character's."""
    if isinstance(player, str):
        own = names.in_python if isinstance(names, Names) else names
        wanted = player.strip().casefold()
        exact = [seat for seat, name in enumerate(own) if name == player]
        close = [seat for seat, name in enumerate(own) if name.casefold() == wanted]
        shown = [
            seat
            for seat, name in enumerate(names)
            if wanted in map(str.casefold, in_every_language(name))
        ]
        if len(found := exact or close or shown) != 1:
            raise error(unknown("player", player, names))
        return found[0]
    seat = as_int(player)
    if seat is None or not 0 <= seat < len(names):
        raise error(
            f"There is no seat {show(player)}. Use a name, or a seat from 0 to {len(names) - 1}."
        )
    return seat


def shown_name(name: str) -> str:
    """A name that the game chose, such as "You" or "Player 2", is translated. Others are not."""
    if numbered := re.fullmatch(r"Player (\d)", name):
        return tr("Player {number}", number=numbered[1])
    return {YOU: tr("You"), "Partner": tr("Partner"), "Somebody": tr("Somebody")}.get(name, name)
