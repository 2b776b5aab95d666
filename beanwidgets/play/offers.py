"""Our games as they are offered to somebody who has no Python: their forms, and the limits."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ..boards import setup_forms
from ..boards.game import GAMES
from ..boards.views import GameChoice, TableSetup
from ..core.arguments import one_of
from ..core.errors import BeanError
from ..core.game.base_game import BaseGame
from ..core.game.record import Record
from ..core.text.words import tr
from ..core.views import Control, Setting


@cache
def usual(key: str) -> Record:
    """A game with its usual players and options. A stored table lists how it differs from this."""
    kind: Callable[..., BaseGame] = GAMES[one_of(key, "game", GAMES)][0]
    return kind().record


@cache
def for_a_newcomer(key: str) -> Record:
    """What a form starts with."""
    kind: Callable[..., BaseGame] = GAMES[key][0]
    return kind(**GAMES[key][1].first_game).record


@cache
def workshop_game() -> BaseGame:
    """The table at which bots are built with sliders."""
    key = next(key for key, (_, definition) in GAMES.items() if definition.bot_kit)
    return GAMES[key][0].of(for_a_newcomer(key))


@cache
def setup_of(key: str) -> TableSetup:
    return setup_forms.setup(usual(key))


@cache
def on_offer() -> list[GameChoice]:
    return [
        GameChoice(
            game=definition.presenter.look,
            title=definition.title,
            setup=setup_forms.setup(for_a_newcomer(key)),
            under_way=False,
        )
        for key, (_, definition) in GAMES.items()
    ]


def values_of(control: Control) -> Sequence[Setting]:
    """All that it can be set to."""
    if control["kind"] == "slider":
        return range(control["low"], control["high"] + 1)
    return [offered for offered, _ in control.get("offered", [])] or [True, False]


def check_settings(settings: Mapping[str, object]) -> None:
    """Python takes numbers of any size, and a huge one could keep the whole room waiting."""
    controls = {each["key"]: each for key in GAMES for each in setup_of(key)["controls"]}
    for key, value in settings.items():
        allowed = values_of(controls[key]) if key in controls else ()
        if not any(value == each and type(value) is type(each) for each in allowed):
            raise BeanError(tr("That is not one of the game's settings. Reload the page."))
