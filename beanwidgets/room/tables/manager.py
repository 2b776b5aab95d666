"""A room's tables: setting them up, sitting down, leaving, and keeping their games."""

from __future__ import annotations

import json
import logging
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from datetime import date

from ...boards.character_names import bot_label
from ...core.activity import Refused
from ...core.errors import BeanError
from ...core.game.record import Record
from ...core.storage import saves
from ...core.text.words import numeric, tr
from ...play import offers
from ...play.saved_games import opened
from .. import limits
from ..roster import Roster, Student
from ..storage.database import Database
from ..storage.erasing import NOBODY, plans_in, rename_in_store
from ..storage.settings import Settings
from ..views import ChairView, Missed, TableView
from .game_table import GameTable
from .plans import Plan

#: Long enough for a reload, or for the server to start again.
AWAY_SECONDS = 15
#: A child can wander off and leave the page open.
SLOW_SECONDS = 60


class TableManager:
    """A room's tables. Only those that somebody is sitting at are held in memory."""

    def __init__(
        self,
        store: Database,
        settings: Settings,
        roster: Roster,
        changed: Callable[[Student], None],
    ) -> None:
        self._store, self._settings, self._roster, self._changed = store, settings, roster, changed
        self.open: dict[int, GameTable] = {}
        #: The students whom anybody at their table may replace with a bot.
        self.missed: dict[int, Missed] = {}
        for id in sorted({student.table for student in roster if student.table is not None}):
            try:
                self.open[id] = self._stored(id)
            except Exception as error:  # One bad game must not keep the whole class out.
                logging.error("Table %s could not be opened: %r", id, error)
                for student in (student for student in roster if student.table == id):
                    self._stand_up(student)
        self.count_finished()

    def _stored(self, id: int) -> GameTable:
        query = "SELECT plan, ready, game FROM tables WHERE id = ?"
        ((plan, ready, save),) = self._store.rows(query, id)
        table = GameTable(id, Plan.from_text(plan), self._save)
        table.ready = tuple(json.loads(ready))
        if save is not None:
            table.begin(opened(save))
        return table

    def count_finished(self) -> None:
        """Games that only removed students played in are left out."""
        query = "SELECT id, plan, setting, length FROM tables WHERE length IS NOT NULL"
        self._finished = {
            id: (setting, length)
            for id, plan, setting, length in self._store.rows(query)
            if any(self._roster.get(chair.student) for chair in Plan.from_text(plan).chairs)
        }

    def numbered(self, id: int) -> GameTable:
        if id not in self.open:
            raise BeanError(tr("That table has been cleared away."))
        return self.open[id]

    def of(self, student: Student) -> GameTable | None:
        return None if student.table is None else self.open[student.table]

    def sitters(self, table: GameTable) -> list[Student]:
        students = (self._roster.get(chair.student) for chair in table.plan.chairs)
        return [student for student in students if student and student.table == table.id]

    def waiting(self) -> list[GameTable]:
        return [table for table in self.open.values() if table.game is None]

    # Coming and going. Dealing comes before any change, so that a slow bot can think in a worker.

    def set_up(self, plan: Plan, student: Student) -> GameTable:
        self._check_room_for(1)
        table = GameTable(self._settings.tables_ever + 1, plan, self._save)
        free = sum(chair.bot is None for chair in plan.chairs)
        if free > 1 and len(self.waiting()) >= limits.MOST_WAITING:
            raise BeanError(
                tr(
                    "{most_waiting} tables are waiting for players. Join one.",
                    most_waiting=limits.MOST_WAITING,
                )
            )
        if student.tables_today >= limits.MOST_TABLES_A_DAY:
            raise BeanError(
                tr(
                    "You have set up {most_tables_a_day} tables today, which is the most. You "
                    "can still join somebody else's.",
                    most_tables_a_day=limits.MOST_TABLES_A_DAY,
                )
            )
        self.sit(table, student)
        student.tables_made = str(date.today()), student.tables_today + 1
        self._roster.save(student)
        return table

    def sit(self, table: GameTable, student: Student) -> None:
        seat = table.plan.seat_of(None)
        if student.table == table.id:
            return
        if table.game is not None or seat is None:
            raise BeanError(
                tr("Somebody has just taken the last chair there. Choose another table.")
            )
        plan = deepcopy(table.plan)
        plan.chairs[seat].student = student.id
        game = GameTable.dealt(plan, self._names(plan)) if plan.seat_of(None) is None else None
        self.leave(student)
        table.plan = plan
        if game is not None:
            table.begin(game)
        self._seat(table, [student])

    def begin(self, table: GameTable) -> None:
        """With bots in the chairs that are still free."""
        if table.game is None:
            plan = _filled_with_bots(table.plan)
            table.begin(GameTable.dealt(plan, self._names(plan)))
            table.plan = plan
            self._seat(table, [])

    def seat_all(self, plan: Plan, students: Sequence[Student]) -> None:
        """Shuffle them among as few such tables as will do, as evenly as can be."""
        chairs = sum(chair.bot is None for chair in plan.chairs)
        needed = math.ceil(len(students) / chairs)
        self._check_room_for(needed)
        order = random.SystemRandom().sample(students, len(students))
        dealt = []
        for group in (order[i::needed] for i in range(needed)):
            own = deepcopy(plan)
            for student, chair in zip(group, [c for c in own.chairs if not c.bot], strict=False):
                chair.student = student.id
            own = _filled_with_bots(own)
            dealt.append((group, own, GameTable.dealt(own, self._names(own))))
        moving = {student.id for student in students}
        for table in list(self.open.values()):
            if all(student.id in moving for student in self.sitters(table)):
                self.end(table)
        for student in students:
            self.leave(student)
        for group, own, game in dealt:
            table = GameTable(self._settings.tables_ever + 1, own, self._save)
            table.begin(game)
            self._seat(table, group)

    def again(self, table: GameTable, student: Student) -> None:
        if not table.started.over:
            return
        if rematch := self._rematch_of(table):
            self.sit(rematch, student)
        else:
            table.rematch = self.set_up(table.plan.again(), student).id

    def _rematch_of(self, table: GameTable) -> GameTable | None:
        rematch = self.open.get(table.rematch or 0)
        return rematch if rematch is not None and rematch.game is None else None

    def leave(self, student: Student) -> None:
        table = self.of(student)
        if table is None:
            return
        seat = table.plan.seat_of(student.id)
        assert seat is not None
        if table.game is None:
            table.plan.chairs[seat].student = None
        elif table.game.record.people != {seat}:
            table.stand_in(seat)
        elif not table.game.over:
            self.end(table)  # Anybody else there has a bot in their seat.
            return
        table.put_board_away(seat)
        self._stand_up(student)
        if self.sitters(table):
            self._save(table)
        else:
            self.end(table)
        self._tell_the_lobby(table)

    def end(self, table: GameTable) -> None:
        """A game that anybody has moved in is kept as it stands."""
        for student in self.sitters(table):
            self._stand_up(student)
        for seat in list(table.boards):
            table.put_board_away(seat)
        del self.open[table.id]
        if table.game is None or not table.game.record.played:
            self._store.write("DELETE FROM tables WHERE id = ?", table.id)
        self._tell_the_lobby(table)

    def replace(self, table: GameTable, seat: int, *, even_if_here: bool) -> None:
        if seat not in range(len(table.plan.chairs)):
            raise BeanError(tr("There is no such seat at that table."))
        student = self._roster.get(table.plan.chairs[seat].student)
        if student is None or student.table != table.id:
            return
        if student.id not in self.missed and not even_if_here:
            raise Refused(
                tr(
                    "{student} is still here. Only the teacher can replace them.",
                    student=student.name,
                )
            )
        if table.game is None:
            self.leave(student)
        else:
            table.stand_in(seat)

    def _check_room_for(self, tables: int) -> None:
        ((kept,),) = self._store.rows("SELECT count(*) FROM tables")
        if kept + tables > limits.MOST_TABLES:
            raise BeanError(
                tr(
                    "This room holds {most_tables} games, which is all that it can. The teacher "
                    "can start another, in a new folder.",
                    most_tables=numeric(limits.MOST_TABLES, ","),
                )
            )

    def _names(self, plan: Plan) -> list[str]:
        students = (self._roster.get(chair.student) for chair in plan.chairs)
        return [student.name if student else "" for student in students]

    def _seat(self, table: GameTable, students: Sequence[Student]) -> None:
        if table.id not in self.open:
            self.open[table.id], self._settings.tables_ever = table, table.id
            self._settings.save(self._store)
        for student in students:
            student.table, student.place, student.at_table = table.id, "games", time.monotonic()
            self._roster.save(student)
        self._save(table)
        self._tell_the_lobby(None)

    def _stand_up(self, student: Student) -> None:
        student.table = None
        self.missed.pop(student.id, None)
        self._roster.save(student)
        self._changed(student)

    def _tell_the_lobby(self, about: GameTable | None) -> None:
        if about is None or about.game is None:
            for student in self._roster:
                if student.table is None and (
                    student.place == "games" or not self._settings.lesson
                ):
                    self._changed(student)

    def _save(self, table: GameTable) -> None:
        save = setting = length = None
        self._finished.pop(table.id, None)
        if table.game is not None:
            save = saves.compact(saves.data_of(table.game.record))
            if table.game.over:
                setting, length = _setting_of(table.plan, table.game.record), table.game.length
                self._finished[table.id] = setting, length
        row = table.id, table.plan.text(), json.dumps(table.ready), save, setting, length
        self._store.write("REPLACE INTO tables VALUES (?, ?, ?, ?, ?, ?)", *row)
        for student in self.sitters(table):
            self._changed(student)

    def rename(self, new_names: Mapping[int, str]) -> None:
        """By student, in every game that they have played."""
        for id, plan in plans_in(self._store):
            for seat, chair in enumerate(plan.chairs):
                if chair.student is not None and chair.student in new_names:
                    rename_in_store(self._store, id, seat, new_names[chair.student])
                    if id in self.open and self.open[id].game is not None:
                        self.open[id].rename(seat, new_names[chair.student])

    def hand_over(self, student: Student, heir: Student) -> None:
        """Every seat that was theirs becomes the heir's, but at a table where both have one."""
        for id, stored in plans_in(self._store):
            plan = self.open[id].plan if id in self.open else stored
            seat = plan.seat_of(student.id)
            if seat is not None and plan.seat_of(heir.id) is None:
                plan.chairs[seat].student = heir.id
                self._store.write("UPDATE tables SET plan = ? WHERE id = ?", plan.text(), id)
                if student.table == id:
                    self.open[id].put_board_away(seat)
                    heir.table, heir.place, student.table = id, student.place, None
        self.leave(student)
        self.rename({student.id: NOBODY})

    # What is shown

    def notice_who_is_missed(self, watching: Callable[[Student], bool]) -> None:
        now, missed = time.monotonic(), dict[int, Missed]()
        for table in self.open.values():
            sitters = self.sitters(table)
            slow = table.slow_seats(SLOW_SECONDS, paused=self._settings.paused)
            for student in sitters:
                if watching(student):
                    student.at_table = now
                if now - student.at_table > AWAY_SECONDS:
                    missed[student.id] = "away"
                elif table.plan.seat_of(student.id) in slow:
                    missed[student.id] = "slow"
            if any(missed.get(each.id) != self.missed.get(each.id) for each in sitters):
                for student in sitters:
                    self._changed(student)
        self.missed = missed

    def view(self, table: GameTable, viewer: Student | None) -> TableView:
        definition = offers.usual(table.plan.game).definition
        cast = offers.setup_of(table.plan.game)["cast"]
        chairs, rematch = [], self._rematch_of(table)
        for chair in table.plan.chairs:
            student = self._roster.get(chair.student)
            character = cast[chair.bot] if chair.bot else None
            name = student.name if student else "" if chair.student is None else tr("Somebody")
            if character is not None and student is None:
                name = character["name"]
            chairs.append(
                ChairView(
                    name=name,
                    character=character,
                    mine=student is not None and student is viewer,
                    stood_in=student is not None and character is not None,
                    missed=self.missed.get(student.id)
                    if student and student.table == table.id
                    else None,
                )
            )
        return TableView(
            id=table.id,
            game=definition.presenter.look,
            title=definition.title,
            rules=table.plan.rules(),
            chairs=chairs,
            rematch=[student.name for student in self.sitters(rematch)] if rematch else [],
            state="waiting" if table.game is None else "over" if table.game.over else "playing",
        )

    def lengths(self) -> dict[str, Counter[int]]:
        """Of the finished games, for each sort of table."""
        found: dict[str, Counter[int]] = {}
        for setting, length in self._finished.values():
            found.setdefault(setting, Counter())[length] += 1
        return found

    def example_of(self, setting: str) -> Record:
        query = "SELECT game FROM tables WHERE setting = ? LIMIT 1"
        return opened(self._store.rows(query, setting)[0][0]).record


def _filled_with_bots(plan: Plan) -> Plan:
    """With the bot that is at the table already, or else the usual one."""
    filled = deepcopy(plan)
    usual = bot_label(offers.usual(plan.game).definition.bots.default)
    bot = next((chair.bot for chair in plan.chairs if chair.bot), usual)
    for chair in filled.chairs:
        if chair.student is None:
            chair.bot = chair.bot or bot
    return filled


def _setting_of(plan: Plan, record: Record) -> str:
    """The same for games whose lengths have the same distribution."""
    return json.dumps([plan.game, plan.settings, list(map(repr, record.bots))])
