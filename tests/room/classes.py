"""A real room in a process of its own, with the pages that are open on it."""

import os
import signal
import time
from contextlib import suppress
from urllib.parse import urlsplit

import beanwidgets as bw
from beanwidgets.classroom.lessons.plan import Plan
from beanwidgets.classroom.lessons.reading.source import open_source
from beanwidgets.room.client import records
from beanwidgets.room.exams.exam import exams_in
from beanwidgets.room.storage.database import reading
from beanwidgets.room.storage.folders import settings_in

from .pages import Page


def wait_until(wanted, seconds=60):
    end = time.monotonic() + seconds
    while not wanted():
        assert time.monotonic() < end
        time.sleep(0.02)


def kill(room):
    os.kill(room.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    wait_until(lambda: room.pid is None)


def questions_in_a_test(folder, name):
    """As that student has them, once they have started the latest."""
    with reading(folder) as store:
        exam = exams_in(store)[-1]
    work = records.all_work(folder).by_student
    theirs = next(theirs for student, theirs in work.items() if student.name == name)
    return Plan(
        exam.source, next(each.seed for each in theirs if each.lesson == exam.name)
    ).questions


class Class:
    def __init__(self, *arguments, **options):
        self.room = bw.Room(*arguments, **options)
        self.folder, self.pages = self.room.folder, []
        self.url = (
            f"http://{self.host}/{settings_in(self.folder).path}?{urlsplit(self.room.url).query}"
        )
        self.teacher = self.page(role="teacher", secret=urlsplit(self.room.teacher_url).fragment)

    @property
    def host(self):
        return f"127.0.0.1:{settings_in(self.folder).port}"

    def page(self, **options):
        self.pages.append(Page(self.url, **options))
        return self.pages[-1]

    def join(self, *names):
        pages = [self.page() for _ in names]
        for page, name in zip(pages, names, strict=True):
            page.do("join", name=name)
            assert page.view["kind"] == "desk"
        return pages

    def sign_in(self, *names):
        """By scanning their cards."""
        return [self.page(code="", card=self.room.sign_in_code(name)) for name in names]

    def projector(self):
        link = self.teacher.do("link", screen="projector")["link"]
        return self.page(role="projector", secret=link.partition("#")[2])

    def row(self, name):
        return next(row for row in self.teacher.look().view["students"] if row["name"] == name)

    def question(self, name, label="2"):
        """As that student has it, at lesson 1."""
        work = records.all_work(self.folder).by_student
        (progress,) = next(theirs for student, theirs in work.items() if student.name == name)[:1]
        return Plan(open_source(1), progress.seed).questions[label]

    def test_questions(self, name):
        return questions_in_a_test(self.folder, name)

    def table(self, *pages, game="jumble", bots=(), **settings):
        """Seat these students, in this order. Returns the table's number."""
        for page in pages:
            page.do("tab", tab="games")
        pages[0].do("set_up", game=game, bots=[*[None] * len(pages), *bots], settings=settings)
        number = pages[0].view["table"]["id"]
        for page in pages[1:]:
            page.do("sit", table=number)
        for page in pages:
            page.look()
        return number

    def crash_and_restart(self):
        kill(self.room)
        self.room = bw.Room(folder=self.folder)
        for page in self.pages:
            page.reload()

    def dismiss(self):
        for page in self.pages:
            with suppress(OSError):
                page.close()
        self.room.close()
        log = self.folder / "room.log"
        assert "Traceback" not in (log.read_text() if log.exists() else "")
