"""Making a game definition from a user's rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast, get_args

from ...core.arguments import MAX_NAME, as_int
from ...core.definition import GameDefinition
from ...core.errors import BeanError, RulesError, show
from ...core.game.bots import BuiltInBot
from ...core.game.players import Bots
from ...core.game.referee import Referee
from ...core.game.rules import MOST_SEATS, Goal, Move, Position, Rules, overrides, shipped_base
from ...core.text.words import tr
from .encoding import Encoding
from .narration import Narration
from .presenter import Presenter
from .questions import Questions

KEY = "own"


@dataclass(frozen=True, repr=False)
class Random(BuiltInBot):
    """Picks any legal move."""

    game = KEY
    rules: Rules[Position] = field(compare=False)

    def __call__(self, state: Position) -> list[Move]:
        return list(self.rules.legal_moves(state))

    def among(self, legal: Sequence[Move], state: Position) -> Sequence[Move]:
        return legal

    def settings(self) -> dict[str, int]:
        return {}

    def with_settings(self, settings: Mapping[str, int]) -> Random:
        return self

    def code(self) -> str:
        return "game.default_bot"


class OwnBots(Bots):
    at_random = True

    @property
    def assumption(self) -> str:
        return tr("People are taken to choose at random.")


def definition_for(given: object) -> GameDefinition[Position]:
    rules = _read_rules(given)
    title = getattr(rules, "title", None)
    if not isinstance(title, str) or not title.strip():
        title = type(rules).__name__
    title, bot = " ".join(title.split())[:MAX_NAME], Random(rules)
    return GameDefinition(
        key=KEY,
        title=title,
        unit="round",
        seats=_read_seats(rules),
        bots=OwnBots(title, bot, [bot]),
        referee=_referee,
        narration=Narration(),
        presenter=Presenter(),
        encoding=Encoding(),
        questions=Questions(),
    )


def _referee(players: int, options: Mapping[str, object], rules: object) -> Referee[Position]:
    return Referee(cast("Rules[Position]", rules), players)


def _read_rules(given: object) -> Rules[Position]:
    kind = given if isinstance(given, type) else type(given)
    if shipped_base(kind) is not Rules:
        raise BeanError(
            f"{kind.__name__} changes one of our games, so pass it to that game as "
            f"rules={kind.__name__}, and it will keep its board."
        )
    if isinstance(given, type) and issubclass(given, Rules):
        raise BeanError(f"Put brackets after the name of your rules: {kind.__name__}().")
    if not isinstance(given, Rules):
        raise BeanError(
            f"A game needs rules, not {show(given)}. Write a class that starts "
            "`class Pig(bw.Rules):`, and pass Pig()."
        )
    if overrides(given, "legal_moves") and not overrides(given, "to_act"):
        raise RulesError(
            f"{kind.__name__}.to_act is missing, so nobody would ever get to choose among your "
            "legal_moves. Add to_act(self, s), which returns a seat, or None when chance acts."
        )
    if given.played_for not in get_args(Goal):
        raise RulesError(
            f'{kind.__name__}.played_for is {show(given.played_for)}. Write "win" or "score".'
        )
    if given.played_for == "score" and not overrides(given, "scores"):
        raise RulesError(
            f'{kind.__name__} is played for "score", and keeps none. Add scores(self, s), which '
            "returns a number for each seat."
        )
    return given


def _read_seats(rules: Rules[Position]) -> list[int]:
    given: object = rules.seats
    listed = given if isinstance(given, Iterable) else [given]
    seats = [as_int(number) for number, _ in zip(listed, range(100), strict=False)]
    allowed = [number for number in seats if number is not None and 1 <= number <= MOST_SEATS]
    if not seats or len(allowed) < len(seats):
        raise RulesError(
            f"{type(rules).__name__}.seats is {show(given)}. It lists the numbers of players "
            f"allowed, each from 1 to {MOST_SEATS}, as in seats = [2, 3]."
        )
    return sorted(set(allowed))
