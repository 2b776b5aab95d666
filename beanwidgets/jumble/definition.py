"""All that Jumble hands to the layers below it."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.definition import GameDefinition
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
from .rules.rules import Rules

TITLE = tr("Jelly Bean Jumble")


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
)
