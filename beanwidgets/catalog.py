"""The games by name, and opening a saved one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from .core import log, saves
from .core.bots import Bot, bot_name
from .core.checks import flag, friendly, items_of, name_of, one_of, whole
from .core.errors import BeanError, show
from .core.files import PathLike, path_of, read_json
from .core.game import Game
from .core.players import Player, read_bot, seat_players
from .core.random import MASK
from .core.record import Guess, Record
from .jumble import Jumble
from .moonbeans import MoonBeans

GAMES: dict[str, type[Game[Any]]] = {game.key: game for game in (Jumble, MoonBeans)}
MAX_EVENTS = 500_000


class AbsentBot:
    """Holds the seat of a user's bot in a saved game that is only being read."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, state: object) -> Any:
        raise BeanError("A save holds only this bot's name. Pass it to bw.load(path, bots=[...]).")


@friendly
def load(
    path: PathLike,
    bots: Mapping[str, Bot] | Iterable[Bot] | Bot = (),
    *,
    autosave: PathLike | None = None,
) -> Any:
    """Open a saved game. `bots` are your own functions that played in it, or {name: function}."""
    game = read_game(path)
    game._record = with_bots(game, bots)
    game.autosave = autosave
    return game


def with_bots(game: Game[Any], bots: Mapping[str, Bot] | Iterable[Bot] | Bot) -> Record:
    """The game's record, with the user's own bots back in their seats."""
    given: dict[str, list[Bot]] = {}
    if isinstance(bots, Mapping):
        given = {name: [bot] for name, bot in bots.items()}
    else:
        for function in [bots] if callable(bots) else items_of(bots, "bots", "[my_bot]"):
            given.setdefault(bot_name(function), []).append(function)
    players = list(game._record.players)
    for seat, (name, bot) in enumerate(players):
        if isinstance(bot, AbsentBot):
            waiting = given.get(name) or given.get(bot.__name__)
            if not waiting:
                raise BeanError(
                    f"This game was played with your own bot {name!r}, and a save holds only its "
                    f"name. Pass it again: bw.load(path, bots={{{name!r}: your_function}})."
                )
            # Bots of one name take their seats in order, and the last takes any that are left.
            function = waiting.pop(0) if len(waiting) > 1 else waiting[0]
            players[seat] = Player(name, read_bot(function, game.key, game.title))
    return game._record._replace(players=tuple(players))


def read_game(path: PathLike) -> Game[Any]:
    return game_from(read_json(path, "a saved game", saves.MAX_BYTES), path_of(path).name)


def game_from(data: Any, source: str) -> Game[Any]:
    """A game from a save's data, with an AbsentBot for each bot of the user's own."""
    if not isinstance(data, dict) or str(data.get("format")).lower() != saves.FORMAT:
        raise BeanError(f"{source} is not a saved game. Open a file that game.save() wrote.")
    version = data.get("version")
    if isinstance(version, int) and version > saves.VERSION:
        raise BeanError(
            f"{source} was saved by a newer beanwidgets (format {show(version)}; this one reads "
            f"up to {saves.VERSION}). Upgrade beanwidgets to open it."
        )
    try:
        return _build(data)
    except BeanError as error:
        raise BeanError(f"{source} is damaged. {error} Use another copy of the file.") from None


def field(data: object, key: str, kind: type = object) -> Any:
    if not isinstance(data, dict) or key not in data or not isinstance(data[key], kind):
        raise BeanError(f"Its {key!r} is missing or is the wrong sort of thing.")
    return data[key]


def _build(data: dict[str, Any]) -> Game[Any]:
    whole(field(data, "version"), "version", 1, saves.VERSION)
    kind = GAMES[one_of(field(data, "game"), "game", GAMES)]
    seated = [_player(kind, saved) for saved in field(data, "players", list)]
    players = seat_players(seated, kind.default_bot, kind.title, kind.most_players)
    rules = kind._rules_from(len(players), field(data, "settings", dict))
    kind._check_table(rules.rules, [p for p in players if not isinstance(p.bot, AbsentBot)])
    seed = whole(field(data, "seed"), "seed", 0, MASK)
    record = kind._first_record(rules, players, seed, field(data, "layout"))
    events = field(data, "events", list)
    if whole(field(data, "length"), "length", 0, MAX_EVENTS) != len(events):
        raise BeanError(f"It should have {data['length']} events, and has {len(events)}.")
    opens = {whole(i, "An action", 1, len(events)) for i in field(data, "actions", list)}
    now = saves.replay(rules, record.now, events, opens)
    if log.run(rules, now, [None] * len(players), record.people) is not now:
        raise BeanError("Its events stop in the middle of a move.")
    record = record._replace(now=now, aided=flag(field(data, "aided"), "aided"))
    return kind._of(record._replace(guesses=_guesses(kind, record, field(data, "guesses", list))))


def _player(kind: type[Game[Any]], saved: Any) -> Player:
    name = name_of(field(saved, "name"), "A player's name")
    if set(saved) == {"name"}:
        return Player(name)
    if "function" in saved:
        return Player(name, AbsentBot(name_of(saved["function"], "A bot's name")))
    known = {bot.__name__.lower(): bot for bot in kind.built_in_bots}
    bot_class = name_of(field(saved, "bot"), "A bot's name")
    bot = known.get(bot_class.strip().lower())
    if bot is None:  # Version 0.1 saved a user's subclass as if it were one of ours.
        return Player(name, AbsentBot(bot_class))
    if whole(field(saved, "version"), "A bot's version", 1, 10**6) > bot.version:
        raise BeanError(f"{name} is a bot from a newer beanwidgets: upgrade to open it.")
    return Player(name, bot(*(field(saved, key) for key in vars(bot()))))


def _guesses(kind: type[Game[Any]], record: Record, saved: list[Any]) -> tuple[Guess, ...]:
    line, guesses = record.now.line(), []
    for item in saved:
        at = whole(field(item, "at"), "A guess's place", 0, record.now.index)
        seat = whole(field(item, "seat"), "A guess's seat", 0, len(record.players) - 1)
        then = kind._of(record.at(line[at]))
        then.guess(field(item, "event"), field(item, "estimate"), seat)
        guesses.append(then.guesses[0])
    return tuple(guesses)
