"""Reading a room's work from its folder, whether or not its server is running."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

from ..boards.catalog import game_from
from ..boards.game import Game
from ..classroom import names
from ..classroom.lessons.tasks.rolling import rolled_on_screen
from ..classroom.results import ClassResults, results_of
from ..classroom.submissions import Submission
from ..classroom.tally import Tally
from ..core.errors import count
from .course import work_of
from .roster import students_in
from .store import reading


def students(folder: Path) -> list[str]:
    with reading(folder) as store:
        return [student.name for student in students_in(store)]


def results(folder: Path) -> ClassResults:
    """As if every student had handed in a file for each lesson."""
    with reading(folder) as store:
        rows = store.rows(
            "SELECT name, lesson, progress FROM progress JOIN students ON student = id"
        )
    files = [
        Submission(f"{names.file_name(f'{name} {lesson}')} progress.json", text.encode(), 0)
        for name, lesson, text in rows
    ]
    return results_of(files, {})


def tally(folder: Path) -> Tally:
    groups, on_screen = {}, 0
    with reading(folder) as store:
        for student in students_in(store):
            counts: Counter[str] = Counter()
            for progress in work_of(store, student):
                thrown = rolled_on_screen(progress)
                counts.update(progress.real_rolls())
                counts.update(thrown)
                on_screen += len(thrown)
            if counts.total():
                groups[student.name] = Tally(counts)
    pooled = Tally.of_groups(groups)
    if on_screen:
        pooled.notes = (
            f"This includes {count(on_screen, 'roll')} of the fair die on screen. For real dice "
            "alone, use room.results.tally.",
        )
    return pooled


def games(folder: Path) -> list[Game[Any]]:
    """Those played in lessons, and then those played at tables."""
    with reading(folder) as store:
        saved = [
            game
            for student in students_in(store)
            for progress in work_of(store, student)
            for work in progress.work
            for game in work.games
        ]
        rows = store.rows("SELECT game FROM tables WHERE game IS NOT NULL ORDER BY id")
    saved += [json.loads(text) for (text,) in rows]
    found = (game_from(data, "A game in the room") for data in saved)
    return [game for game in found if game.record.played]
