"""All that Moon Beans hands to the layers below it."""

from __future__ import annotations

from collections.abc import Mapping

from ..core.definition import Box
from ..core.game.players import Bots
from ..core.game.rules import read_subclass
from .accelerators import Accelerators
from .bots import Expert, Forgetful, Perfect, Random, Wizard
from .coach import Coach
from .encoding import Encoding
from .options import OPTIONS
from .presenter import Presenter
from .questions import Questions
from .referee import MoonReferee
from .rules import Rules
from .secrets import Secrets
from .story import Story

TITLE = "Moon Beans"


def _referee(players: int, options: Mapping[str, object], rules: object) -> MoonReferee:
    return MoonReferee(read_subclass(rules, Rules, "bw.moonbeans.Rules").read(players, **options))


BOX = Box(
    key="moonbeans",
    title=TITLE,
    unit="turn",
    seats=Rules.seats,
    bots=Bots(
        TITLE,
        Forgetful(),
        [Random(), *map(Forgetful, (2, 4, 8, 16)), Perfect(), Expert(), Wizard()],
    ),
    referee=_referee,
    story=Story(),
    presenter=Presenter(),
    encoding=Encoding(),
    options=OPTIONS,
    questions=Questions(),
    accelerators=Accelerators(),
    coach=Coach(),
    secrets=Secrets(),
)
