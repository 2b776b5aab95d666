"""A review on screen, and as a page of its own."""

from __future__ import annotations

import html
import json
from base64 import b64encode
from collections.abc import Callable
from typing import NamedTuple, get_args

from ...core.activity import Activity, Viewer
from ...core.display import art
from ...core.display.html import tag
from ...core.errors import BeanError, abridged, listing
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.offload import OffloadedCall, Report, run_offloaded
from ...core.probability.forecast import Work
from ...core.views import Reply
from ...lab.review import Review
from ...lab.review.stages import Findings
from ..character_names import with_characters
from ..views import Branch, Export, ReviewCommand, ReviewView
from .view import ReviewViewBuilder


class _Refined(NamedTuple):
    findings: Findings
    view: ReviewView


class ReviewActivity(Activity):
    """`play_on` is given each game that is started from a moment of the review."""

    commands = get_args(ReviewCommand)

    def __init__(
        self,
        review: Review,
        view: ReviewView,
        play_on: Callable[[BaseGame], None],
        changed: Callable[[], None],
        *,
        characters: bool,
    ) -> None:
        super().__init__()
        self.review, self._view, self._play_on = review, view, play_on
        self._characters = characters
        self.watchers.append(changed)

    @property
    def settled(self) -> bool:
        return not self._view["refining"]

    def is_of(self, record: Record) -> bool:
        """In a room, the review has been to another process and back, so its moments are copies."""
        ours = self.review.game.record
        return ours.names == record.names and ours.continues(record) and record.continues(ours)

    def view(self, viewer: Viewer) -> ReviewView:
        return self._view

    def refine(self) -> Work[None] | None:
        """The work that is left, for a host that does it itself."""
        return None if self.settled else _refining(self.review, self._characters, self._hear)

    def background_calls(self) -> list[tuple[OffloadedCall, Report]]:
        """The same work for another process."""
        call = OffloadedCall(("refine", self), _refining, (self.review, self._characters))
        return [] if self.settled else [(call, self._hear)]

    def _hear(self, news: _Refined) -> None:
        self._view = news.view
        if news.findings.final:
            self.review.refinement.findings = news.findings
        self.changed()

    def stand_in(self) -> dict[str, str]:
        game = self.review.game
        text = f"A review of {game.record.definition.title}. {game.record.status} Run this cell to see it."
        if self.review.refinement.findings.final:
            text = repr(self.review)
        return {"text/plain": text, "text/html": tag("pre", text, style="white-space:pre-wrap")}

    def _on_branch(self, viewer: Viewer, command: Branch) -> None:
        self._play_on(self.review.play_from(command["at"]))

    def _on_export(self, viewer: Viewer, command: Export) -> Reply:
        return {"file": run_offloaded(_exported, self.review, key=self.review)}


def reviewed(game: BaseGame, characters: bool, report: Report) -> tuple[Review, ReviewView]:
    """All that must be done before a review can be shown."""
    report("Reviewing the game…")
    review = Review(game)
    return review, ReviewViewBuilder(review, characters=characters).view(review.refinement.findings)


def _refining(review: Review, characters: bool, publish: Report) -> Work[None]:
    refinement, drawing = review.refinement, ReviewViewBuilder(review, characters=characters)
    shown = refinement.findings
    try:
        for _ in refinement.work():
            if refinement.findings is not shown and not refinement.findings.final:
                shown = refinement.findings
                publish(_Refined(shown, drawing.view(shown)))
            yield
        view = drawing.view(refinement.findings)
    except Exception as error:
        view = drawing.view(shown)
        view["refining"], view["no_turning"] = "", f"The review stopped. {abridged(error)}"
        publish(_Refined(shown, view))
        if not isinstance(error, BeanError):
            raise
        return
    publish(_Refined(refinement.findings, view))


def _exported(review: Review, report: Report) -> str:
    return page(review)


def page(review: Review) -> str:
    record = with_characters(review.game.record)
    title = html.escape(f"{record.definition.title}: {listing(record.names)}")
    view = json.dumps(ReviewViewBuilder(review).view(review.refinement.finished())).replace(
        "<", "\\u003c"
    )
    code = b64encode(art.bundle().encode()).decode()
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<body style="max-width:990px;margin:1em auto;font-family:sans-serif">
<main><h1 style="font-size:1.2em">{title}</h1>
<noscript><pre style="white-space:pre-wrap">{html.escape(repr(review))}</pre></noscript></main>
<script type="module">
import {{ show }} from "data:text/javascript;base64,{code}";
show(document.querySelector("main"), {view});
</script>
</html>
"""
