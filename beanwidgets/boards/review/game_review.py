"""What `game.review()` gives: the lab's review, which can also show and save itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core.arguments import explain_bad_call
from ...core.storage.files import PathLike, write_text
from ...lab import review
from ..displayed import Displayed
from .activity import page

if TYPE_CHECKING:
    from ..board.widget import BoardWidget


class Review(review.Review, Displayed["BoardWidget"]):
    """A game as it stood when it was reviewed. As a cell's last line it shows the timeline."""

    def to_html(self) -> str:
        """One page that opens with no Python and no network."""
        return page(self)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        """Write `to_html()` to a file, for handing in."""
        write_text(path, self.to_html())

    def _new_widget(self) -> BoardWidget:
        from ..board.widget import BoardWidget

        return BoardWidget(self.game, self)

    def __getstate__(self) -> dict[str, object]:
        return {**super().__getstate__(), "_widget": None}
