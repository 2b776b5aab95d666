"""A board's reviews, and the games that are played on from them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...core.game.base_game import BaseGame
from ...core.game.log import LogEntry
from ...core.game.rules import Position
from ...core.offload import Report, run_offloaded
from ...core.text.words import tr
from ..views import WayOut
from .earlier_games import EarlierGames

if TYPE_CHECKING:
    from ...lab.review import Review
    from ..review.activity import ReviewActivity


class Reviews:
    """A board's two reviews: of its own game, and of the game played on from that."""

    def __init__(
        self,
        game: BaseGame,
        play_on: Callable[[BaseGame], None],
        changed: Callable[[], None],
    ) -> None:
        self._game, self._play_on, self._changed = game, play_on, changed
        self.first: ReviewActivity | None = None
        self.of_branch: ReviewActivity | None = None
        #: The game that "Play on from here" last started, and the ones before it.
        self.branch: BaseGame | None = None
        self.earlier_branches = EarlierGames(game)
        #: Where the board's own game stood when that happened.
        self._branched_at: LogEntry[Position] | None = None

    def adopt(self, review: Review) -> ReviewActivity:
        """Show one that was made in a cell."""
        from ..review.activity import ReviewActivity
        from ..review.view import ReviewViewBuilder

        view = ReviewViewBuilder(review).view(review.refinement.findings)
        self.first = ReviewActivity(review, view, self._play_on, self._changed)
        return self.first

    def of(self, game: BaseGame, report: Report) -> ReviewActivity:
        from ..review.activity import ReviewActivity, reviewed

        reviewing = self.first if game is self._game else self.of_branch
        if reviewing is None or not reviewing.is_of(game.record):
            found = run_offloaded(reviewed, game, key=game.record, report=report)
            reviewing = ReviewActivity(*found, self._play_on, self._changed)
        if game is self._game:
            self.first = reviewing
        else:
            self.of_branch = reviewing
        return reviewing

    def branch_off(self, branch: BaseGame) -> None:
        earlier = EarlierGames(branch)
        if self.branch is not None:
            earlier.inherit(self.earlier_branches)
        self.branch, self.earlier_branches, self.of_branch = branch, earlier, None
        self._branched_at = self._game.record.now

    @property
    def can_resume(self) -> bool:
        return self.branch is not None and self._branched_at is self._game.record.now

    def ways_out(self, shown: ReviewActivity, *, has_a_board: bool) -> list[WayOut]:
        if shown is self.of_branch:
            return [
                WayOut(action="resume_branch", words=tr("Back to your replay")),
                WayOut(action="review_again", words=tr("Back to the first review")),
            ]
        ways = [WayOut(action="resume_branch", words=tr("Back to your replay"))] * self.can_resume
        return ways + [WayOut(action="close_review", words=tr("Back to the game"))] * has_a_board
