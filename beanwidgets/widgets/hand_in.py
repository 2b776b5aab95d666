"""The files to hand in. They follow the work, so a download is never out of date."""

from __future__ import annotations

from ..classroom import hand_in
from ..classroom.hand_in import HandIn
from .base import BeanWidget


class HandInWidget(BeanWidget):
    def __init__(self, first: HandIn) -> None:
        super().__init__()
        self.kept, self._first = False, first
        hand_in.boxes.append(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        quiz = self._first.quiz
        view = {
            "kind": "hand_in",
            "marks": repr(quiz),
            "files": list(hand_in.downloads(quiz).items()),
            "problem": quiz.problem,
        }
        self.set_trait("view", view)

    def _stand_in(self) -> dict[str, str]:
        return {"text/plain": repr(self._first), "text/html": self._first._repr_html_()}

    def close(self) -> None:
        if self.refresh in hand_in.boxes:
            hand_in.boxes.remove(self.refresh)
        super().close()
