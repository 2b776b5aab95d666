"""What a student hands in, as downloads too: a browser's Python may keep no files."""

from __future__ import annotations

import base64
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol

from markupsafe import Markup

from ...core.activity import Activity, Viewer
from ...core.display.html import Html, join, tag
from ...core.errors import BeanError
from ...core.game.base_game import BaseGame
from ...core.storage import saves, work_files
from ...core.text.words import listing, quoted, sentences, tr
from ..views import HandInView

if TYPE_CHECKING:
    from ..dice_data.tally_file import TallyFile
    from .quiz_files import QuizFiles

NO_NAME = tr(
    "Your name is not on this work yet. In the first cell, type it in place of “Your name”, "
    "keeping the quotes. Then run the cells again from the top. Any work that you have done "
    "under your name will come back."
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


class HasWork(Protocol):
    """What a hand-in needs of a `Quiz`."""

    @property
    def problem(self) -> str: ...

    def summary(self) -> str: ...

    def files(self) -> dict[str, bytes]: ...


class HandIn(Html):
    """Its text is the hand-in as it stood. In a cell it shows a box that keeps up to date."""

    quiz: HasWork

    def __new__(cls, quiz: HasWork) -> HandIn:
        files = downloads(quiz)
        links = [
            Html(
                Markup('<a download="{}" href="{}">{}</a>').format(
                    name, address, Markup(join(name))
                )
            )
            for name, address in files.items()
        ]
        page = join(
            tag("p", summary(quiz, files)),
            tag("p", tag("b", quiz.problem)) if quiz.problem else "",
            tag("p", tr("Download them as they were when this cell ran:")),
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

    def __reduce__(self) -> tuple[object, ...]:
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
        return HandInView(kind="hand_in", marks=quiz.summary(), files=files, problem=quiz.problem)

    def stand_in(self) -> dict[str, str]:
        return {"text/plain": repr(self._first), "text/html": self._first._repr_html_()}

    def close(self) -> None:
        if self.changed in boxes:
            boxes.remove(self.changed)
        super().close()


def summary(quiz: HasWork, files: dict[str, str]) -> str:
    return sentences(quiz.summary(), tr("Hand in {files}.", files=listing(map(quoted, files))))


def files_of_work(
    stem: str, own_files: QuizFiles | None, game: BaseGame | None, tally_file: TallyFile | None
) -> dict[str, bytes]:
    """A student's games and rolls, by file name. Work that is not being saved comes from memory."""
    files = {}
    for path in (
        [own_files.game, *reversed(work_files.numbered(own_files.game)), own_files.rolls]
        if own_files
        else []
    ):
        with suppress(BeanError):
            if held := work_files.contents(path):
                files[path.name] = held
    if game is not None and not (game.session.autosave and game.session.autosave.once_played):
        name = f"{stem} game.json"
        if game.record.played or name not in files:
            files[name] = saves.text_of(game.record).encode()
    if tally_file is not None and tally_file.tally.n:
        is_saved = (
            own_files is not None and tally_file.file == own_files.rolls and not tally_file.problem
        )
        if not is_saved:
            files[f"{stem} rolls.csv"] = tally_file.tally.to_csv().encode()
    return files


def downloads(quiz: HasWork) -> dict[str, str]:
    """Each file's name, with a data address."""
    return {
        name: f"data:application/octet-stream;base64,{base64.b64encode(data).decode()}"
        for name, data in quiz.files().items()
    }
