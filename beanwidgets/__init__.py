"""Learn probability by playing Jelly Bean Jumble and Moon Beans in Jupyter.

End a cell with `bw.Jumble()` or `bw.MoonBeans()` to play, or write your own with `bw.Rules`.
"""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING

from . import jumble, moonbeans
from .boards.game import Game
from .core.errors import (
    BadAttribute,
    BeanError,
    BeanWarning,
    BotError,
    IllegalMove,
    RulesError,
    suggestion,
)
from .core.game.rules import Rules
from .core.probability.chance import Chance, DecimalChance
from .core.probability.distribution import Distribution
from .jumble import Jumble
from .moonbeans import MoonBeans

if TYPE_CHECKING:
    from . import games
    from .boards import pieces
    from .boards.explorer.widget import explore
    from .boards.load import load
    from .classroom.dice_data.counter import TallyCounter
    from .classroom.dice_data.reading import read_rolls
    from .classroom.dice_data.tally import Tally
    from .classroom.league.checking import check_bot
    from .classroom.league.league import league
    from .classroom.lessons.lesson import Lesson
    from .classroom.marking.exercises import Exercise
    from .classroom.paper.sheets import print_sheets
    from .classroom.practice.practice import Practice
    from .classroom.quizzes.quiz import Quiz
    from .classroom.results.class_results import read_class
    from .classroom.sampler.widget import Sampler
    from .lab.agents.env import env
    from .lab.reports.comparison import compare
    from .lab.reports.report import report
    from .lab.simulate import simulate
    from .lab.solve import solve
    from .lab.sweep import sweep
    from .lab.tournament import tournament
    from .moonbeans.balance import balance
    from .play.workshop import workshop
    from .room.client.room import Room

__version__ = "0.2.0"

# These bring in NumPy, widgets and the like, so each is imported when it is first used.
_LATER = {
    "Exercise": "classroom.marking.exercises",
    "Lesson": "classroom.lessons.lesson",
    "Practice": "classroom.practice.practice",
    "Quiz": "classroom.quizzes.quiz",
    "Room": "room.client.room",
    "Sampler": "classroom.sampler.widget",
    "Tally": "classroom.dice_data.tally",
    "TallyCounter": "classroom.dice_data.counter",
    "balance": "moonbeans.balance",
    "check_bot": "classroom.league.checking",
    "compare": "lab.reports.comparison",
    "env": "lab.agents.env",
    "explore": "boards.explorer.widget",
    "league": "classroom.league.league",
    "load": "boards.load",
    "print_sheets": "classroom.paper.sheets",
    "puzzle": "play.puzzle",
    "read_class": "classroom.results.class_results",
    "read_rolls": "classroom.dice_data.reading",
    "report": "lab.reports.report",
    "simulate": "lab.simulate",
    "solve": "lab.solve",
    "sweep": "lab.sweep",
    "tournament": "lab.tournament",
    "workshop": "play.workshop",
}
_MODULES = {"games": "games", "pieces": "boards.pieces"}

__all__ = [
    "BeanError",
    "BeanWarning",
    "BotError",
    "Chance",
    "DecimalChance",
    "Distribution",
    "Exercise",
    "Game",
    "IllegalMove",
    "Jumble",
    "Lesson",
    "MoonBeans",
    "Practice",
    "Quiz",
    "Room",
    "Rules",
    "RulesError",
    "Sampler",
    "Tally",
    "TallyCounter",
    "balance",
    "check_bot",
    "compare",
    "env",
    "explore",
    "games",
    "jumble",
    "league",
    "load",
    "moonbeans",
    "pieces",
    "print_sheets",
    "puzzle",
    "read_class",
    "read_rolls",
    "report",
    "simulate",
    "solve",
    "sweep",
    "tournament",
    "workshop",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        if name in _MODULES:
            return importlib.import_module(f".{_MODULES[name]}", __name__)
        if name not in _LATER:
            games = {"jumble": jumble, "moonbeans": moonbeans}
            homes = [f"bw.{key}.{name}" for key, game in games.items() if name in game.__all__]
            advice = f" Write {' or '.join(homes)}." if homes else suggestion(name, __all__)
            raise BadAttribute(f"beanwidgets has no {name!r}.{advice}")
        return getattr(importlib.import_module(f".{_LATER[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
