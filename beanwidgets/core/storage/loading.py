"""Reading a saved game. Every event is checked against the rules and the seed."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NoReturn

from ..arguments import entry, flag, items_of, name_of, one_of, whole
from ..definition import GameDefinition
from ..errors import BeanError, RulesError, WrongRules, show
from ..game import log
from ..game.bots import Bot, bot_name
from ..game.events import Redeal
from ..game.log import LogEntry
from ..game.players import Player, seat_players
from ..game.record import Record
from ..game.referee import Referee
from ..game.rules import MoveOrOutcome, Position
from ..random import MASK
from . import saves
from .files import JsonObject, PathLike, path_of, read_json
from .saved_rules import SavedRules

MAX_EVENTS = 500_000

OwnBots = Mapping[str, Bot] | Iterable[Bot] | Bot


class AbsentBot:
    """Holds the seat of a user's bot in a saved game that is only being read."""

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, state: Position) -> NoReturn:
        raise BeanError("A save holds only this bot's name. Pass it to bw.load(path, bots=[...]).")


def with_bots(record: Record, bots: OwnBots) -> Record:
    """The record, with the user's own bots back in their seats."""
    given: dict[str, list[Bot]] = {}
    if isinstance(bots, Mapping):
        given = {name: [bot] for name, bot in bots.items()}
    else:
        for function in [bots] if callable(bots) else items_of(bots, "bots", "[my_bot]"):
            given.setdefault(bot_name(function), []).append(function)
    players = list(record.players)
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
            players[seat] = Player(name, record.definition.bots.read(function))
    return replace(record, players=tuple(players))


def check_format(data: object, source: str) -> None:
    if not isinstance(data, dict) or str(data.get("format")).lower() != saves.FORMAT:
        raise BeanError(f"{source} is not a saved game. Open a file that game.save() wrote.")
    version = data.get("version")
    if isinstance(version, int) and version > saves.VERSION:
        raise BeanError(
            f"{source} was saved by a newer beanwidgets (format {show(version)}; this one reads "
            f"up to {saves.VERSION}). Upgrade beanwidgets to open it."
        )


def replayed(record: Record, *, like: Record) -> Record:
    """A game played again under `like`'s class of rules, which may have been defined anew."""
    if type(record.rules) is type(like.rules) and record.definition is like.definition:
        return record
    again = record_from(json.loads(saves.text_of(record)), like.definition, like.referee.as_given())
    return with_bots(again, record.bots_by_name | like.bots_by_name)


def read_record(path: PathLike, *, like: Record) -> Record:
    """The game in a file, if it is the same game as `like`, under the same class of rules."""
    data = read_json(path, "a saved game", saves.MAX_BYTES)
    check_format(data, path_of(path).name)
    one_of(entry(data, "game"), "game", [like.definition.key])
    return record_from(data, like.definition, like.referee.as_given())


def record_from(data: object, definition: GameDefinition[Position], rules: object = None) -> Record:
    """A save's game, with an AbsentBot for each bot of the user's own."""
    whole(entry(data, "version"), "version", 1, saves.VERSION)
    seated = [_player(definition, saved) for saved in entry(data, "players", list)]
    players = seat_players(seated, definition.bots, definition.seats)
    referee = definition.referee(
        len(players), _settings(definition, entry(data, "settings", dict)), rules
    )
    saved_rules = _saved_rules(data, referee)
    if not any(isinstance(player.bot, AbsentBot) for player in players):
        definition.bots.check_table(referee, definition.bots.standing_in(players))
    seed = whole(entry(data, "seed"), "seed", 0, MASK)
    record = Record.first(definition, referee, players, seed, entry(data, "layout"))
    events = entry(data, "events", list)
    length = whole(entry(data, "length"), "length", 0, MAX_EVENTS)
    if length != len(events):
        raise BeanError(f"It should have {length} events, and has {len(events)}.")
    opens = {whole(i, "An action", 1, len(events)) for i in entry(data, "actions", list)}
    now = _replay(referee, record.now, events, opens, saved_rules)
    if log.run(referee, now, [None] * len(players), record.people, until=now.index + 1) is not now:
        raise BeanError("Its events stop in the middle of a move.")
    record = replace(record, now=now, aided=flag(entry(data, "aided"), "aided"))
    return _with_guesses(record, entry(data, "guesses", list))


def _saved_rules(data: Any, referee: Referee[Position]) -> SavedRules | None:
    if "rules" not in data:
        if referee.settings is not None:
            raise WrongRules("It was played by the usual rules. Leave rules= out.")
        return None
    saved = SavedRules(data["rules"])
    saved.compare(referee)
    return saved


def _settings(definition: GameDefinition[Position], saved: JsonObject) -> JsonObject:
    if unknown := saved.keys() - {option.name for option in definition.options}:
        raise BeanError(f"There is no setting {show(min(unknown))}.")
    for option in definition.options:
        if option.always_saved:
            entry(saved, option.name, option.saved_type)
    return saved


def _player(definition: GameDefinition[Position], saved: Any) -> Player:
    name = name_of(entry(saved, "name"), "A player's name")
    if set(saved) == {"name"}:
        return Player(name)
    if "function" in saved:
        return Player(name, AbsentBot(name_of(saved["function"], "A bot's name")))
    known = {type(bot).__name__.lower(): bot for bot in definition.bots.offered}
    bot_class = name_of(entry(saved, "bot"), "A bot's name")
    bot = known.get(bot_class.strip().lower())
    if bot is None:  # Version 0.1 saved a user's subclass as if it were one of ours.
        return Player(name, AbsentBot(bot_class))
    if whole(entry(saved, "version"), "A bot's version", 1, 10**6) > bot.version:
        raise BeanError(f"{name} is a bot from a newer beanwidgets: upgrade to open it.")
    return Player(name, bot.with_settings({key: entry(saved, key) for key in bot.settings()}))


def _replay(
    referee: Referee[Position],
    now: LogEntry[Position],
    events: list[Any],
    opens: set[int],
    rules: SavedRules | None,
) -> LogEntry[Position]:
    for saved in events:
        if rules is not None:
            rules.compare_at(referee, now)
        try:
            event = _expected(referee, now, saved)
            written = referee.write_event(now.state, event)
            if json.dumps(written).lower() != json.dumps(saved).lower():
                raise BeanError("It is not what happened at that point.")
        except RulesError:
            raise
        except BeanError as error:
            raise BeanError(f"Event {now.index + 1}, {show(saved)}, is wrong. {error}") from None
        now = log.extend(referee, now, event)
        now.opens_action = now.index in opens
    if rules is not None:
        rules.compare_at(referee, now)
    return now


def _expected(referee: Referee[Position], now: LogEntry[Position], saved: object) -> MoveOrOutcome:
    if not isinstance(saved, list) or not saved or not isinstance(saved[0], str):
        raise BeanError("An event is a list that starts with its name.")
    if saved[0].lower() == Redeal.saved_as:
        return Redeal(whole(saved[-1], "The seed", 0, MASK))
    if referee.ending(now.state) is not None:
        raise BeanError("The game was already over.")
    if referee.to_act(now.state) is not None:
        return referee.event_of(now.state, referee.read_saved_move(now.state, saved))
    given = referee.read_given(now.state, saved)
    return now.dealer.resolve(now.state, referee.chances) if given is None else given


def _with_guesses(record: Record, saved: list[Any]) -> Record:
    line, guesses = record.now.line(), []
    for item in saved:
        at = whole(entry(item, "at"), "A guess's place", 0, record.now.index)
        seat = whole(entry(item, "seat"), "A guess's seat", 0, len(record.players) - 1)
        then = record.at(line[at]).with_guess(entry(item, "event"), entry(item, "estimate"), seat)
        guesses.append(then.guesses[0])
    return replace(record, guesses=tuple(guesses))
