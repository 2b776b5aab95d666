"""The site's transport: a worker's messages, as JSON text, to and from the activities."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from ...core.activity import AT_THE_KEYBOARD, answer
from ...core.offload import Report
from ...core.text.languages import ENGLISH, languages, speaking
from ...core.text.words import localized, tr
from ..contents import Contents
from .site import Site


class Host:
    """`contents` and `folder` are paths. `tell` sends the page news of a slow command.

    The worker stores the folder's changes before it passes on what `receive` returns.
    """

    def __init__(self, contents: str, folder: str, tell: Callable[[str], None]) -> None:
        text = Path(contents).read_text(encoding="utf-8")
        self._site, self._tell = Site(Contents.from_text(text), Path(folder)), tell
        self._language = ENGLISH
        #: The background work that has been handed out, its number, and who hears each part's news.
        self._question: object = None
        self._job, self._hearers = 0, list[Report]()

    def receive(self, text: str, changed_elsewhere: bool) -> str:
        """Carry out a command. Returns its reply, with all that the page should now show."""
        command = json.loads(text)
        self._language = languages().get(command.get("language"), ENGLISH)
        sender = {"id": command.get("id")}
        self._site.report = lambda words: self._tell(
            self._text({"reply": {**sender, "progress": words}})
        )
        with speaking(self._language):
            if changed_elsewhere:
                self._site.catch_up()
            reply = answer(lambda: self._site.handle(AT_THE_KEYBOARD, command))
            return self._text({"reply": {**sender, **reply}, "traits": self._traits()})

    def _traits(self) -> dict[str, object]:
        site = self._site
        inner = site.inner_view(AT_THE_KEYBOARD)  # First, since a board then asks for its forecast.
        return {"site": site.view(AT_THE_KEYBOARD), "inner": inner, **self._forecasts()}

    def _forecasts(self) -> Mapping[str, object]:
        return self._site.side_values(AT_THE_KEYBOARD)

    def _text(self, message: Mapping[str, object]) -> str:
        return json.dumps(localized(message, self._language))

    def next_job(self) -> str | None:
        """For the second worker, if what the board wants has changed. It is empty for nothing."""
        board = self._site.board
        question = board.question if board else None
        if question is self._question:
            return None
        calls = board.background_calls() if board else []
        self._question, self._job = question, self._job + 1
        self._hearers = [hear for _, hear in calls]
        if not calls:
            return ""
        from .background import packed

        return packed((self._job, [(call.function, call.arguments) for call, _ in calls]))

    def give_up_job(self) -> str:
        """The second worker has failed. The next click starts another."""
        if board := self._site.board:
            board.background.give_up(tr("Check the connection, and make a move."))
        self._question = None
        return self._text({"traits": self._forecasts()})

    def hear(self, text: str) -> str | None:
        """News from the second worker. Returns what the page should now show, if it is wanted."""
        from .background import unpacked

        job, part, news = unpacked(text)
        board = self._site.board
        if job != self._job or board is None:
            return None
        with speaking(self._language):
            self._hearers[part](unpacked(news))
            is_a_review = board.question is not board.background.question
            return self._text({"traits": self._traits() if is_a_review else self._forecasts()})
