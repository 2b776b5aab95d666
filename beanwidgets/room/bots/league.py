"""A class's league. Only its bots and its seed are stored, since they give the same games again."""

from __future__ import annotations

from collections.abc import Callable

from ...core.errors import BeanError
from ...core.offload import OffloadedCall
from ...core.random import read_seed
from ...core.text.words import tr
from ...play import offers
from ..roster import Roster, Student
from ..storage.settings import Settings
from ..views import LeagueSlide, Slide
from ..workers.pool import Follower, Outcome, WorkerPool
from .rounds import ROUNDS, Played

MOST_ENTRIES = 200
FIRST_SLIDE = "league 0"


class ClassLeague:
    def __init__(self, roster: Roster, settings: Settings, workers: WorkerPool) -> None:
        self._roster, self._settings, self._workers = roster, settings, workers
        #: What is being played, or has been: its bots and its seed, as text.
        self._asked = ""
        self._played, self._problem = Played(), ""
        self._stop: Callable[[], None] = lambda: None

    @property
    def _players(self) -> list[Student]:
        return [student for student in self._roster if "playing" in student.bots]

    def start(self) -> None:
        """With the bots as they are entered now. Later changes wait for the next league."""
        entered = [student for student in self._roster.members if "entered" in student.bots]
        if not 2 <= len(entered) <= MOST_ENTRIES:
            raise BeanError(
                tr(
                    "A league needs 2 to {most} bots, and the class has entered {entered}.",
                    most=MOST_ENTRIES,
                    entered=len(entered),
                )
            )
        self.end()
        for student in entered:
            student.bots = {**student.bots, "playing": student.bots["entered"]}
            self._roster.save(student)
        self._settings.league_seed, self._settings.slide = read_seed(None), FIRST_SLIDE
        self._follow()

    def end(self) -> None:
        for student in (*self._roster, *self._roster.removed.values()):
            self._drop(student, "playing")
        self._follow()

    def withdraw(self, student: Student) -> None:
        """As for a rude name. It leaves the projector at once."""
        if bot := student.bots.get("entered") or student.bots.get("playing"):
            student.bots = {**student.bots, "withdrawn": bot}
        self._drop(student, "entered", "playing")
        self._follow()

    def _drop(self, student: Student, *which: str) -> None:
        if not student.bots.keys().isdisjoint(which):
            student.bots = {key: bot for key, bot in student.bots.items() if key not in which}
            self._roster.save(student)

    def slides(self) -> list[Slide]:
        if len(self._players) < 2:
            return []
        titles = [tr("Round {number}", number=number + 1) for number in range(ROUNDS)]
        return [
            Slide(key=f"league {place}", title=title)
            for place, title in enumerate([*titles, tr("The final")])
        ]

    def slide(self, key: str) -> LeagueSlide | None:
        keys = [slide["key"] for slide in self.slides()]
        if key not in keys:
            return None
        self._follow()
        place, (rounds, final) = keys.index(key), self._played
        return LeagueSlide(
            round=rounds[place] if place < len(rounds) else None,
            final=final if place == ROUNDS else None,
            problem=self._problem,
        )

    def _follow(self) -> None:
        """Have the league played, unless it has been already, with just these bots."""
        builds, seed = [each.bots["playing"] for each in self._players], self._settings.league_seed
        asked = repr((builds, seed))
        if asked == self._asked:
            return
        self._stop()
        self._asked, self._played, self._problem, self._stop = asked, Played(), "", lambda: None
        if len(builds) > 1:
            from .playing import play_league

            arguments = offers.workshop_game(), builds, seed
            call = OffloadedCall(("league", asked), play_league, arguments)
            self._stop = self._workers.start(call, Follower(self._hear, self._ended))

    def _hear(self, played: Played) -> None:
        self._played = played

    def _ended(self, outcome: Outcome) -> None:
        self._problem = outcome.error
