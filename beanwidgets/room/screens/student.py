"""A student's screen: their lesson, or the tables, or the game that they are in."""

from __future__ import annotations

import time
from collections.abc import Mapping
from datetime import date
from functools import partial
from typing import Any, cast, get_args

from ...boards.board.activity import Board
from ...boards.board.help import HelpSettings
from ...boards.views import SetHelp
from ...classroom.lessons.activity import ALWAYS_KEPT, LessonActivity
from ...classroom.lessons.reading.source import lesson_name
from ...classroom.lessons.tasks.playing import PLAYER
from ...classroom.lessons.views import AnotherLikeThis, Pooled, TaskCommand
from ...core.activity import AT_THE_KEYBOARD, Command, Refused, View, Viewer
from ...core.commands import fits
from ...core.text.words import joined, recorded, tr
from ...core.views import Reply
from ...play import offers
from ..roster import Student
from ..state import RoomState
from ..tables.game_table import GameTable
from ..tables.plans import Plan
from ..tables.side_games import SideGames
from ..views import (
    AtTable,
    GoToTab,
    RaiseHand,
    ReadComments,
    ReplaceWithBot,
    SetUpTable,
    StudentCommand,
    StudentTab,
    StudentView,
)
from .board_forecasts import BoardForecasts
from .exam import ExamScreen
from .screen import Screen

PAUSED = tr("Your teacher has paused the class. Eyes to the front!")
#: Nothing is lost by these, and something may be without them.
_EVEN_IF_PAUSED = (*ALWAYS_KEPT, "help", "hand", "time")


class StudentScreen(Screen):
    """A student's screen. A command with `to` is for the lesson or the game of that address.

    One that is `late` was given while the room was out of reach, on a screen that promised that it
    would count. So it is carried out whatever the teacher has done since.
    """

    commands = get_args(StudentCommand)

    def __init__(self, room: RoomState, student: Student) -> None:
        super().__init__()
        self._room, self.student = room, student
        self._redraw = partial(room.redraw, student)
        self._side_games = SideGames(room, student, self._redraw)
        self._help = HelpSettings()
        self._forecasts = BoardForecasts(room.workers, self._redraw)
        #: The step and the edition of the class's results that were last shown.
        self._among: tuple[int, int] | None = None

    # Where the student is

    @property
    def _place(self) -> str:
        return self._room.place_of(self.student)

    @property
    def _activity(self) -> LessonActivity | None:
        course = self._room.course
        return course.of(self.student) if course and self._place == "lesson" else None

    @property
    def _table(self) -> GameTable | None:
        return self._room.tables.of(self.student) if self._place == "games" else None

    def _seat_at(self, table: GameTable) -> int:
        seat = table.plan.seat_of(self.student.id)
        assert seat is not None
        return seat

    @property
    def _address(self) -> str:
        if self._place == "lesson":
            return f"lesson {self._room.settings.lesson}"
        if self._place == "test":
            return ExamScreen(self._room, self.student).address
        if (table := self._table) and table.game is not None:
            return f"table {table.id}"
        return self._place if self._place in ("shelf", "practice", "workshop") else ""

    def _board(self) -> tuple[str, Board] | None:
        """The one on screen, after a name for its place."""
        place, board = self._address, None
        if activity := self._activity:
            place, board = f"{place}, step {activity.session.place}", activity.board
        elif (table := self._table) and table.game is not None:
            board = table.board_of(self._seat_at(table), self._redraw)
            self._give_help(board, self._help_at(table))
        elif place == "shelf" and (board := self._side_games.picker.playing):
            place = board.game.record.definition.key
            self._give_help(board, self._help)
        if board is None:
            return None
        self._side_games.resume_detour(place, board)
        return place, board

    def _help_at(self, table: GameTable) -> HelpSettings:
        wanted, record = self._help, table.started.record
        if table.alone:
            return wanted
        if wanted.chances_for is None and record.definition.presenter.joint_command(record):
            wanted = wanted._replace(chances_for=self._seat_at(table))
        return wanted._replace(
            memory_aid=False,  # It would show one player the tokens that the others must remember.
            show_chances=bool(wanted.show_chances),
        )

    @staticmethod
    def _give_help(board: Board, wanted: HelpSettings) -> None:
        if board.help != wanted:
            board.set_help(wanted)

    # What they see

    def traits(self) -> Mapping[str, object]:
        self._room.answer_the_call(self.student)
        return super().traits()

    def view(self, viewer: Viewer) -> StudentView:
        room, student, table = self._room, self.student, self._table
        in_the_lobby = self._place == "games" and table is None
        waiting = room.tables.waiting() if in_the_lobby else []
        return StudentView(
            kind="desk",
            class_name=room.settings.name,
            name=student.name,
            code=student.codes[0],
            has_a_card=student.listed is not None,
            tabs=self._tabs(),
            place=cast(Any, self._place),
            inner=self._address,
            paused=PAUSED if room.settings.paused else "",
            hand_up=student.hand_up,
            comments=[(_about(lesson, step), text) for lesson, step, text in self._unread()],
            table=room.tables.view(table, student) if table else None,
            waiting=[room.tables.view(each, student) for each in waiting],
        )

    def _tabs(self) -> list[StudentTab]:
        room, student = self._room, self.student
        if student.awaiting or room.exams.due_from(student):
            return []
        tabs: list[StudentTab] = ["lesson"] if room.course else []
        if room.allows_practice:
            tabs.append("practice")
        if room.settings.games_open:
            tabs.append("games")
        if room.settings.workshop_open:
            tabs.append("workshop")
        if room.exams.returned_to(student):
            tabs.append("test")
        return tabs if len(tabs) > 1 or (tabs and self._place == "nowhere") else []

    def _unread(self) -> list[list[str]]:
        """A comment on a test waits for its marks, and none is shown during one."""
        exams, student = self._room.exams, self.student
        if not student.inbox or exams.due_from(student):
            return []
        kept_back = {name for name, exam in exams.by_name.items() if exam.state != "released"}
        return [comment for comment in student.inbox if comment[0] not in kept_back]

    def side_values(self, viewer: Viewer) -> View:
        on_screen = self._board()
        inner = self._inner()
        forecasts = self._forecasts.traits(on_screen[1] if on_screen else None)
        if self._place == "shelf":
            self._side_games.keep_title_screen()  # Turning an aid on marks the game.
        return {
            "inner": inner,
            **forecasts,
            "among": self.among(),
            "games": offers.on_offer() if self._place == "games" and not self._table else [],
        }

    def _inner(self) -> View | None:
        if activity := self._activity:
            activity.offers_practice = self._room.allows_practice
            return activity.view(PLAYER)
        if self._place == "practice":
            return self._room.practice.of(self.student).view(PLAYER)
        if self._place == "workshop":
            return self._room.workshops.of(self.student).view(PLAYER)
        if self._place == "test":
            return ExamScreen(self._room, self.student).view(PLAYER)
        if (table := self._table) and table.game is not None:
            return table.view(self._seat_at(table))
        return self._side_games.picker.view(AT_THE_KEYBOARD) if self._place == "shelf" else None

    def among(self) -> Pooled | None:
        """Their result within the class's, once they have one of their own."""
        activity, course, self._among = self._activity, self._room.course, None
        if activity is None or course is None:
            return None
        place = activity.session.place
        step = activity.session.steps[place]
        if step.task is None or not step.task.pooled or activity.session.to_do(step):
            return None
        self._among = place, course.pool.edition(place)
        return course.pool.for_student(self.student.id, place)

    @property
    def has_news_of_the_class(self) -> bool:
        course, shown = self._room.course, self._among
        return (
            course is not None and shown is not None and course.pool.edition(shown[0]) != shown[1]
        )

    def rest(self) -> None:
        """Nobody is looking."""
        self._forecasts.follow(None)

    # Commands

    def handle(self, viewer: Viewer, command: Command) -> Reply | None:
        action, late = command.get("action"), command.get("late") is True
        if self._room.settings.paused and action not in _EVEN_IF_PAUSED and not late:
            raise Refused(PAUSED)
        if action != "help":
            self.student.acted = time.monotonic()
        if isinstance(settings := command.get("settings"), Mapping):
            offers.check_settings(settings)
        if "to" not in command:
            return super().handle(viewer, command)
        inner = {key: value for key, value in command.items() if key not in ("to", "late")}
        kind, _, name = str(command["to"]).partition(" ")
        # The class may have moved on, or been seated at tables, while this was on its way.
        if kind == "lesson" and (late or fits(inner, TaskCommand)):
            return self._in_a_lesson(name, inner, late=late)
        if command["to"] == "practice" and (
            self._place == "practice" or self._may_be_kept(command)
        ):
            return self._room.practice.of(self.student).handle(PLAYER, inner)
        if command["to"] == "workshop" and (
            self._place == "workshop" or self._may_be_kept(command)
        ):
            return self._room.workshops.of(self.student).handle(PLAYER, inner)
        if command["to"] == self._address and kind == "test":
            return ExamScreen(self._room, self.student).handle(PLAYER, inner)
        if command["to"] == self._address:
            return self._pass_on(inner)
        table = self._room.tables.of(self.student)
        if late and table and table.game is not None and command["to"] == f"table {table.id}":
            table.board_of(self._seat_at(table), self._redraw)
            return table.handle(self._seat_at(table), inner)
        raise Refused(tr("That was for a screen that you have left, so it was not done."))

    def _may_be_kept(self, command: Command) -> bool:
        """Work that was on its way when the student was moved. A test shuts it out."""
        is_work = command.get("late") is True or command.get("action") == "draft"
        return is_work and self._place not in ("outside", "test", "shelf")

    def _in_a_lesson(self, lesson: str, command: Command, *, late: bool) -> Reply | None:
        room = self._room
        if not room.has_begun(self.student, lesson) or lesson in room.exams.by_name:
            raise Refused(tr("That was for a screen that you have left, so it was not done."))
        activity = room.course_named(lesson).of(self.student)
        held_at = activity.session.held_at
        activity.session.held_at = None if late else held_at
        try:
            if activity is self._activity:
                return self._pass_on(command)
            return activity.handle(PLAYER, command)
        finally:
            activity.session.held_at = held_at

    def _pass_on(self, command: Command) -> Reply | None:
        on_screen = self._board()
        reply = None
        if (activity := self._activity) and fits(command, AnotherLikeThis):
            activity.offers_practice = self._room.allows_practice
            step = activity.question_to_practise(cast(int, command["step"]))
            self._room.practice.of(self.student).ask_like(activity.source, step)
            self._on_tab(PLAYER, GoToTab(action="tab", tab="practice"))
        elif activity:
            reply = activity.handle(PLAYER, command)
        elif on_screen and (table := self._table):
            if command.get("action") == "again":
                self._room.tables.again(table, self.student)
            else:
                reply = table.handle(self._seat_at(table), command)
        elif self._place == "shelf":
            reply = self._side_games.picker.handle(AT_THE_KEYBOARD, command)
            self._side_games.keep_title_screen()
        if on_screen:
            self._side_games.keep_detour(*on_screen)
        return reply

    def _on_tab(self, viewer: Viewer, command: GoToTab) -> None:
        self.student.place = command["tab"]
        self._room.roster.save(self.student)

    def _on_hand(self, viewer: Viewer, command: RaiseHand) -> None:
        self.student.hand_up, self.student.hand_raised = command["up"], str(date.today())
        self._room.roster.save(self.student)

    def _on_read_comments(self, viewer: Viewer, command: ReadComments) -> None:
        read = self._unread()[: command["count"]]
        self.student.inbox = [each for each in self.student.inbox if each not in read]
        self._room.roster.save(self.student)

    def _on_help(self, viewer: Viewer, command: SetHelp) -> None:
        self._help = HelpSettings.asked_for(command)

    def _check_in_the_lobby(self) -> None:
        if self._place != "games":
            raise Refused(tr("Your teacher has closed the games for now."))
        if self.student.table is not None:
            raise Refused(tr("You are at a table already. Leave it first."))

    def _own_table(self, id: int) -> GameTable:
        table = self._table
        if table is None or table.id != id:
            raise Refused(tr("You are not at that table."))
        return table

    def _on_set_up(self, viewer: Viewer, command: SetUpTable) -> None:
        self._check_in_the_lobby()
        plan = Plan.asked_for(command["game"], command["bots"], command["settings"])
        self._room.tables.set_up(plan, self.student)

    def _on_sit(self, viewer: Viewer, command: AtTable) -> None:
        self._check_in_the_lobby()
        self._room.tables.sit(self._room.tables.numbered(command["table"]), self.student)

    def _on_begin(self, viewer: Viewer, command: AtTable) -> None:
        self._room.tables.begin(self._own_table(command["table"]))

    def _on_leave(self, viewer: Viewer, command: AtTable) -> None:
        if self.student.table == command["table"]:
            self._room.tables.leave(self.student)

    def _on_take_back(self, viewer: Viewer, command: AtTable) -> None:
        table = self._own_table(command["table"])
        table.take_back(self._seat_at(table))

    def _on_rematch(self, viewer: Viewer, command: AtTable) -> None:
        self._room.tables.again(self._own_table(command["table"]), self.student)

    def _on_replace(self, viewer: Viewer, command: ReplaceWithBot) -> None:
        table = self._own_table(command["table"])
        self._room.tables.replace(table, command["seat"], even_if_here=False)


def _about(lesson: str, step: str) -> str:
    return joined(", ", [lesson_name(lesson), recorded(step)]) if step else lesson_name(lesson)
