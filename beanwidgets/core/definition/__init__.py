"""All that one game gives the engine. The layers below the games know a game by this alone."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from ..game.players import Bots
from ..game.referee import Referee
from ..game.rules import S
from .accelerators import Accelerators
from .bot_kit import BotKit
from .encoding import Encoding
from .exercises import Exercises
from .narration import Narration
from .options import Option
from .presenter import Presenter
from .questions import Questions
from .review_hooks import ReviewHooks
from .secrets import Secrets
from .statistics import Statistics


@dataclass(frozen=True, eq=False)
class GameDefinition(Generic[S]):
    #: The game's name in a save.
    key: str
    title: str
    #: What its length is counted in.
    unit: str
    #: The numbers of players allowed.
    seats: Sequence[int]
    bots: Bots
    #: From the number of players, the options by name, and what a user passes as `rules`.
    referee: Callable[[int, Mapping[str, object], object], Referee[S]]
    narration: Narration[S]
    presenter: Presenter[S]
    encoding: Encoding[S]
    options: Sequence[Option[Any]] = ()
    #: The options that a newcomer is offered on the title screen and in a room.
    first_game: Mapping[str, object] = field(default_factory=dict)
    questions: Questions[S] = field(default_factory=Questions)
    accelerators: Accelerators[S, Any] = field(default_factory=Accelerators)
    review_hooks: ReviewHooks[S] = field(default_factory=ReviewHooks)
    exercises: Exercises[S] = field(default_factory=Exercises)
    secrets: Secrets[S] = field(default_factory=Secrets)
    statistics: Statistics[S] = field(default_factory=Statistics)
    bot_kit: BotKit[S] | None = None
