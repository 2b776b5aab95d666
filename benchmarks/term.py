"""A term of twenty lessons, for 30 students and for 300: its grids and its gradebook.

Run from the top of the checkout: python -m benchmarks.term
"""

import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

import beanwidgets as bw
from beanwidgets.room.state import RoomState
from beanwidgets.room.storage.database import FILE, Database
from tests.lessons.doing import finish
from tests.room.classes import Class

STARTS = 5
FINISHED = [finish(bw.Lesson(number, "Ada", None)) for number in range(1, 11)]


def fill(folder, size):
    """Each student has finished our ten lessons, with their games, and a copy of each."""
    with closing(Database(folder / FILE)) as store:
        room = RoomState(store, None)
        students = [room.roster.add(f"Student {n}", str(n)) for n in range(size)]
        for lesson in FINISHED:
            source, progress = lesson.activity.source, lesson.activity.session.progress
            room.library.add(f"{source.name} again", "again.md", source.text)
            for name in (source.name, f"{source.name} again"):
                for student in students:
                    own = progress.renamed_to(student.name)
                    own.lesson = name
                    room.work.keep(student, name, own)
        store.commit()


def first_times(folder):
    """From the teacher's press to the answer, in a room that has just started."""
    group = Class(folder=folder)
    presses = {
        "the term's grid": ("show", {"tab": "term", "student": None}),
        "a lesson's grid": ("show", {"tab": "grid", "student": None, "lesson": "Lesson 1"}),
        "the gradebook": ("gradebook", {}),
    }
    times = {}
    for what, (action, details) in presses.items():
        began = time.perf_counter()
        group.teacher.do(action, **details)
        times[what] = time.perf_counter() - began
        group.teacher.do("show", tab="students", student=None)
    group.dismiss()
    return times


results = {}
for size in (30, 300):
    with tempfile.TemporaryDirectory() as scratch:
        fill(Path(scratch), size)
        runs = [first_times(Path(scratch)) for _ in range(STARTS)]
        results[size] = {what: median(run[what] for run in runs) for what in runs[0]}
        print(f"{size} students: the file is {Path(scratch, FILE).stat().st_size / 1e6:.1f} MB")
for what, small in results[30].items():
    large = results[300][what]
    print(f"{what}: {1000 * small:.0f} ms and {1000 * large:.0f} ms, {large / small:.1f} times")
