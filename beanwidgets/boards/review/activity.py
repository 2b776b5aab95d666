"""A review on screen, and as a page of its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, get_args

from ...core.activity import Activity, Viewer
from ...core.display.html import tag
from ...core.errors import BeanError, abridged
from ...core.game.base_game import BaseGame
from ...core.game.record import Record
from ...core.offload import OffloadedCall, Report, run_offloaded
from ...core.probability.forecast import Work
from ...core.text.languages import current_language, languages, speaking
from ...core.text.words import joined, listing, sentences, tr
from ...core.views import Reply
from ...lab.review import Review
from ...lab.review.stages import Findings
from ..character_names import as_told
from ..views import Branch, Export, ReviewCommand, ReviewView
from .view import ReviewViewBuilder


class _Refined(NamedTuple):
    findings: Findings
    view: ReviewView


class ReviewActivity(Activity):
    """A review on screen. `play_on` is given each game that is started from a moment of it."""

    commands = get_args(ReviewCommand)

    def __init__(
        self,
        review: Review,
        view: ReviewView,
        play_on: Callable[[BaseGame], None],
        changed: Callable[[], None],
    ) -> None:
        super().__init__()
        self.review, self._view, self._play_on = review, view, play_on
        self.watchers.append(changed)

    @property
    def settled(self) -> bool:
        return not self._view["refining"]

    def is_of(self, record: Record) -> bool:
        """In a room, the review has been to another process and back, so its moments are copies."""
        ours = self.review.game.record
        return ours.continues(record) and record.continues(ours)

    def view(self, viewer: Viewer) -> ReviewView:
        return self._view

    def refine(self) -> Work[None] | None:
        """The work that is left, for a host that does it itself."""
        return None if self.settled else _refining(self.review, self._hear)

    def background_calls(self) -> list[tuple[OffloadedCall, Report]]:
        """The same work for another process."""
        call = OffloadedCall(("refine", self), _refining, (self.review,))
        return [] if self.settled else [(call, self._hear)]

    def _hear(self, news: _Refined) -> None:
        self._view = news.view
        if news.findings.final:
            self.review.refinement.findings = news.findings
        self.changed()

    def stand_in(self) -> dict[str, str]:
        record = self.review.game.record
        text = f"A review of {record.definition.title}. {record.status} Run this cell to see it."
        if self.review.refinement.findings.final:
            text = repr(self.review)
        return {"text/plain": text, "text/html": tag("pre", text, style="white-space:pre-wrap")}

    def _on_branch(self, viewer: Viewer, command: Branch) -> None:
        self._play_on(self.review.play_from(command["at"]))

    def _on_export(self, viewer: Viewer, command: Export) -> Reply:
        language = current_language().code
        return {
            "file": run_offloaded(_exported, self.review, language, key=(self.review, language))
        }


def reviewed(game: BaseGame, report: Report) -> tuple[Review, ReviewView]:
    """All that must be done before a review can be shown."""
    report(tr("Reviewing the game…"))
    review = Review(game)
    return review, ReviewViewBuilder(review).view(review.refinement.findings)


def _refining(review: Review, publish: Report) -> Work[None]:
    refinement, drawing = review.refinement, ReviewViewBuilder(review)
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
        view["refining"], view["no_turning"] = (
            "",
            sentences(tr("The review stopped."), abridged(error)),
        )
        publish(_Refined(shown, view))
        if not isinstance(error, BeanError):
            raise
        return
    publish(_Refined(refinement.findings, view))


def _exported(review: Review, language: str, report: Report) -> str:
    with speaking(languages()[language]):
        return page(review)


def page(review: Review) -> str:
    """The review as one file, in the current language, which needs no Python and no network."""
    from ..standalone import standalone_page

    record = as_told(review.game.record)
    return standalone_page(
        "review.html",
        ReviewViewBuilder(review).view(review.refinement.finished()),
        title=joined(": ", [record.definition.title, listing(record.names)]),
        summary=repr(review),
    )
