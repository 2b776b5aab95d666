"""One tab of the site: it follows links, and passes commands to the activity that is open."""

from __future__ import annotations

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from ...boards.board.activity import Board
from ...boards.board.help import HelpSettings
from ...boards.views import SetHelp
from ...core.activity import Activity, Command, View, Viewer
from ...core.errors import BeanError, message_of
from ...core.random import read_seed
from ...core.storage.uploads import uploaded_bytes
from ...core.text.words import sentences, tr
from ...core.views import Reply
from ...play import offers
from ...play.puzzle_answers import SOURCES
from ..contents import Contents
from ..views import Bookmark, FollowLink, OpenWork, SiteCommand, SitePress, SiteView
from . import links
from .games import Games
from .links import Target

# Lessons take a while to import, and a game must not wait for that.
if TYPE_CHECKING:
    from .course import Course, StudentWork
    from .scorm import PlatformLesson


class Site(Activity):
    commands = get_args(SiteCommand)

    def __init__(self, contents: Contents, folder: Path) -> None:
        super().__init__()
        self._contents, self._folder = contents, folder
        self._games = Games(folder)
        self._target, self._link, self._bad_link = Target("games"), "", ""
        self._work_open: StudentWork | None = None
        self._platform: PlatformLesson | None = None
        #: Another tab may have added to the work that is open.
        self._is_behind = False
        #: Each that has been open, by address. Typing may arrive just after its screen is left.
        self._visited: dict[str, Activity] = {}

    @cached_property
    def _course(self) -> Course:
        from .course import Course

        return Course(self._contents, self._folder)

    @property
    def _address(self) -> str:
        place, which, _ = self._target
        return f"{place} {which}" if place == "lesson" else place

    def _activity_at(self, address: str) -> Activity | None:
        return self._games.picker if address == "games" else self._visited.get(address)

    @property
    def board(self) -> Board | None:
        """The one on screen."""
        if self._target.place == "games":
            return self._games.picker.playing
        return getattr(self._work_open, "board", None)

    def view(self, viewer: Viewer) -> SiteView:
        work, picker = self._work_open, self._games.picker
        at_games = self._target.place == "games"
        return SiteView(
            place=self._target.place,
            address=self._address,
            link=self._link,
            bad_link=self._bad_link,
            bookmark=Bookmark(
                link=self._link,
                student=work.session.progress.student_id if work and work.student else "",
                game=(at_games and picker.playing_key) or "",
                puzzle=picker.puzzle_id if at_games else "",
            ),
            report=self._platform.report() if self._platform else None,
        )

    def inner_view(self, viewer: Viewer) -> View | None:
        activity = self._activity_at(self._address)
        return activity.view(viewer) if activity else None

    def side_values(self, viewer: Viewer) -> View:
        background = self.board.background if self.board else None
        return {
            "forecast": background.forecast if background else None,
            "ahead": background.ahead if background else None,
        }

    def stand_in(self) -> dict[str, str]:
        return {"text/plain": self._address}

    def catch_up(self) -> None:
        """Another tab has written to the folder."""
        self._games.catch_up()
        self._is_behind = True

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        try:
            if "to" not in command:
                return super().handle(viewer, command)
            if isinstance(settings := command.get("settings"), dict):
                offers.check_settings(settings)
            activity = self._activity_at(str(command["to"]))
            if activity is None:
                raise BeanError(tr("That was for a screen that you have left, so it was not done."))
            activity.report = self.report
            return activity.handle(viewer, command)
        finally:
            self._games.keep()

    def _on_help(self, viewer: Viewer, command: SetHelp) -> None:
        self._games.set_help(HelpSettings.asked_for(command))

    def _on_look(self, viewer: Viewer, command: SitePress) -> None:
        """The tab has come back to the front. Saving takes in what other tabs have done."""
        if self._is_behind and self._work_open and self._work_open.student:
            self._work_open.session.save()
        self._is_behind = False

    def _on_follow(self, viewer: Viewer, command: FollowLink) -> None:
        link, bookmark = command["link"], command["bookmark"]
        self._link, self._bad_link = link, ""
        try:
            target = links.read_link(link, self._contents.lessons, command["player"])
            if learner := command["learner"]:
                from .scorm import PlatformLesson

                lesson = self._course.lesson(target.which, asks_who=False)
                self._platform = PlatformLesson(lesson, learner, self._folder)
                self._go(target, lesson)
            else:
                self._follow(target, bookmark if bookmark and bookmark["link"] == link else None)
        except BeanError as error:
            if command["learner"]:
                raise
            self._bad_link = sentences(
                tr("That link does not work."),
                message_of(error),
                tr("Ask for the link again, or choose from this page."),
            )
            self._follow(Target("lessons" if link.startswith("lesson") else "games"), None)

    def _follow(self, target: Target, bookmark: Bookmark | None) -> None:
        work = None
        if target.place == "games":
            self._show_games(target, bookmark)
        elif target.place == "sampler":
            if "sampler" not in self._visited:
                self._visited["sampler"] = _new_sampler()
        elif target.place != "lessons":
            work = self._student_work(target)
            # Only a reload keeps its student. Whoever follows a link may be the next child.
            self._course.seat(work, bookmark["student"] if bookmark else "")
        self._go(target, work)

    def _student_work(self, target: Target) -> StudentWork:
        if target.place == "practice":
            return self._course.practice
        return self._course.lesson(target.which)

    def _go(self, target: Target, work: StudentWork | None) -> None:
        self._target, self._work_open = target, work
        if work:
            self._visited[self._address] = work

    def _show_games(self, target: Target, bookmark: Bookmark | None) -> None:
        games, puzzle = self._games, bookmark["puzzle"] if bookmark else target.which
        games.picker.put_away()
        if bookmark and bookmark["game"]:
            games.show(bookmark["game"])
        elif puzzle:
            games.picker.open_puzzle(puzzle)
        elif target.deal and not bookmark:
            games.picker.open_deal(target.deal)

    def _on_open_work(self, viewer: Viewer, command: OpenWork) -> None:
        file = command["file"][:100]
        progress, key = self._course.read_work(file, uploaded_bytes(file, command["data"]))
        if self._platform:
            self._platform.bring_in(progress)
            return
        target = Target("practice") if key is None else Target("lesson", key)
        work = self._student_work(target)
        self._course.bring_in(work, progress)
        self._go(target, work)
        self._link, self._bad_link = self._link_to_the_screen(), ""

    def _on_link(self, viewer: Viewer, command: SitePress) -> Reply:
        return {"link": self._link_to_the_screen()}

    def _link_to_the_screen(self) -> str:
        (place, which, _), picker = self._target, self._games.picker
        if place == "games" and picker.playing:
            return links.link_to_a_deal(picker.playing.game.record)
        if place == "games" and picker.puzzle_id:
            return links.link_to("puzzle", [s.id for s in SOURCES].index(picker.puzzle_id) + 1)
        return links.link_to("lesson", which) if place == "lesson" else place


def _new_sampler() -> Activity:
    from ...classroom.sampler.activity import FIRST_SPINNER, SamplerActivity
    from ...classroom.sampler.model import model_of

    model = model_of(FIRST_SPINNER, "spinner", 1, replace=True, measure=None, of=None)
    return SamplerActivity(model, read_seed(None))
