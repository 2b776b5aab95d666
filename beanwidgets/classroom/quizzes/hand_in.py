"""What a student hands in, as downloads too: a browser's Python may keep no files."""

from __future__ import annotations

import base64
import html
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from ...core.activity import Activity, Viewer
from ...core.display.html import Html, join, tag
from ...core.errors import BeanError, listing
from ...core.game.rules import S
from ...core.storage import saves, work_files
from ..views import HandInView

if TYPE_CHECKING:
    from ...boards.game import Game
    from ..dice_data.tally_file import TallyFile
    from .quiz import Quiz
    from .quiz_files import QuizFiles

NO_NAME = (
    "Your name is not on this work yet. In the first cell, type it in place of “Your name”, "
    "keeping the quotes. Then run the cells again from the top. Any work that you have done under "
    "your name will come back."
)

#: How to redraw each hand-in on screen. One may outlive its quiz, if only the first cell is rerun.
boxes: list[Callable[[], None]] = []


def announce() -> None:
    """Some work has changed."""
    for redraw in list(boxes):
        redraw()


def follow(watchers: list[Callable[[], None]]) -> None:
    if announce not in watchers:
        watchers.append(announce)


class HandIn(Html):
    """Its text is the hand-in as it stood. In a cell it shows a box that keeps up to date."""

    quiz: Quiz

    def __new__(cls, quiz: Quiz) -> HandIn:
        files = downloads(quiz)
        links = [
            Html(f'<a download="{html.escape(name)}" href="{address}">{join(name)}</a>')
            for name, address in files.items()
        ]
        page = join(
            tag("p", summary(quiz, files)),
            tag("p", tag("b", quiz.problem)) if quiz.problem else "",
            tag("p", "Download them as they were when this cell ran:"),
            tag("ul", *(tag("li", link) for link in links)),
        )
        self = super().__new__(cls, page)
        self.quiz = quiz
        return self

    def _display_(self) -> Any:
        from ...widgets.activity import ActivityWidget

        return ActivityWidget(HandInActivity(self), kept=False)

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        return self._display_()._repr_mimebundle_(**kwargs)

    def __repr__(self) -> str:
        return f"{summary(self.quiz, downloads(self.quiz))} {self.quiz.problem}".strip()

    def __reduce__(self) -> tuple[Any, ...]:
        return Html, (str(self),)


class HandInActivity(Activity):
    """The files to hand in. They follow the work, so a download is never out of date."""

    def __init__(self, first: HandIn) -> None:
        super().__init__()
        self._first = first
        boxes.append(self.changed)

    def view(self, viewer: Viewer) -> HandInView:
        quiz = self._first.quiz
        files = list(downloads(quiz).items())
        return HandInView(kind="hand_in", marks=repr(quiz), files=files, problem=quiz.problem)

    def stand_in(self) -> dict[str, str]:
        return {"text/plain": repr(self._first), "text/html": self._first._repr_html_()}

    def close(self) -> None:
        if self.changed in boxes:
            boxes.remove(self.changed)
        super().close()


def summary(quiz: Quiz, files: dict[str, str]) -> str:
    return f"{quiz!r} Hand in {listing(f'“{name}”' for name in files)}."


def files_of_work(
    stem: str, desk: QuizFiles | None, game: Game[S] | None, tally_file: TallyFile | None
) -> dict[str, bytes]:
    """A student's games and rolls, by file name. Work that is not being saved comes from memory."""
    files = {}
    for path in [desk.game, *reversed(work_files.numbered(desk.game)), desk.rolls] if desk else []:
        with suppress(BeanError):
            if held := work_files.contents(path):
                files[path.name] = held
    if game is not None and not (game.session.autosave and game.session.autosave.once_played):
        name = f"{stem} game.json"
        if game.record.played or name not in files:
            files[name] = saves.text_of(game.record).encode()
    if tally_file is not None and tally_file.tally.n:
        on_the_desk = desk is not None and tally_file.file == desk.rolls and not tally_file.problem
        if not on_the_desk:
            files[f"{stem} rolls.csv"] = tally_file.tally.to_csv().encode()
    return files


def downloads(quiz: Quiz) -> dict[str, str]:
    """Each file's name, with a data address."""
    return {
        name: f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
        for name, data in quiz.files().items()
    }
