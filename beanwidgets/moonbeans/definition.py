"""All that Moon Beans hands to the layers below it."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.definition import GameDefinition
from ..core.game.players import Bots
from ..core.game.rules import read_subclass
from ..core.text.words import tr
from .accelerators import Accelerators
from .bots.built_in import Expert, Forgetful, Perfect, Random, Wizard
from .encoding import Encoding
from .presentation.bot_kit import BotKit
from .presentation.characters import character_of
from .presentation.exercises import Exercises
from .presentation.narration import Narration
from .presentation.presenter import Presenter
from .presentation.review_hooks import ReviewHooks
from .presentation.statistics import Statistics
from .probability.questions import Questions
from .rules.options import OPTIONS
from .rules.referee import MoonReferee
from .rules.rules import Rules
from .rules.secrets import Secrets

TITLE = tr("Moon Beans")


def _referee(players: int, options: Mapping[str, object], rules: object) -> MoonReferee:
    return MoonReferee(read_subclass(rules, Rules, "bw.moonbeans.Rules").read(players, **options))


DEFINITION = GameDefinition(
    key="moonbeans",
    title=TITLE,
    unit="turn",
    seats=Rules.seats,
    bots=Bots(
        TITLE,
        Forgetful(),
        [Random(), *map(Forgetful, (2, 4, 8, 16)), Perfect(), Expert(), Wizard()],
        character_of,
    ),
    referee=_referee,
    narration=Narration(),
    presenter=Presenter(),
    encoding=Encoding(),
    options=OPTIONS,
    first_game={"tokens": "quick"},
    questions=Questions(),
    accelerators=Accelerators(),
    review_hooks=ReviewHooks(),
    exercises=Exercises(),
    secrets=Secrets(),
    statistics=Statistics(),
    bot_kit=BotKit(),
)
