"""All that Jumble hands to the layers below it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..core.definition import GameDefinition
from ..core.definition.statistics import Statistics
from ..core.game.referee import Referee
from ..core.game.rules import read_subclass
from ..core.text.words import tr
from .accelerators import Accelerators
from .bots.built_in import Leader, Random
from .bots.optimal import JumbleBots, Optimal
from .encoding import Encoding
from .presentation.characters import character_of
from .presentation.exercises import Exercises
from .presentation.narration import Narration
from .presentation.presenter import Presenter
from .presentation.review_hooks import ReviewHooks
from .probability.questions import Questions
from .rules.options import OPTIONS
from .rules.referee import JumbleReferee
from .rules.rules import Rules, State

TITLE = tr("Jelly Bean Jumble")


class CallerFirst(Statistics[State]):
    def first_movers(self, referee: Referee[State], seeds: Iterable[int]) -> int:
        """Everybody rolls at once, but the first caller's Wild Hand comes first."""
        return referee.start().caller


def _referee(players: int, options: Mapping[str, object], rules: object) -> JumbleReferee:
    return JumbleReferee(read_subclass(rules, Rules, "bw.jumble.Rules").read(players, **options))


DEFINITION = GameDefinition(
    key="jumble",
    title=TITLE,
    unit="round",
    seats=Rules.seats,
    bots=JumbleBots(TITLE, Leader(), [Random(), Leader(), Optimal()], character_of),
    referee=_referee,
    narration=Narration(),
    presenter=Presenter(),
    encoding=Encoding(),
    options=OPTIONS,
    questions=Questions(),
    accelerators=Accelerators(),
    review_hooks=ReviewHooks(),
    exercises=Exercises(),
    statistics=CallerFirst(),
)
