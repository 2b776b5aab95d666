"""Counting a class's rolls by clicking."""

from __future__ import annotations

from typing import Any

import traitlets

from ..classroom.tally import Tally
from ..core.checks import friendly
from ..core.files import PathLike
from ..core.rounding import Rounded
from ..jumble.rules import FACES, read_face
from .base import BeanWidget, Message


class TallyCounter(BeanWidget):
    """A button for each face. `tally` holds the counts so far, and `save(path)` exports them."""

    counts: Any = traitlets.Dict(read_only=True).tag(sync=True)

    @friendly
    def __init__(self) -> None:
        super().__init__()
        self._rolls: list[str] = []
        self._draw()

    @property
    def tally(self) -> Tally:
        return Tally(self.counts)

    @friendly
    def add(self, face: str | int) -> None:
        self._rolls.append(read_face(face))
        self._draw()

    @friendly
    def save(self, path: PathLike) -> None:
        self.tally.save(path)

    def _on_add(self, message: Message) -> None:
        self.add(message["face"])

    def _on_undo(self, message: Message) -> None:
        del self._rolls[-1:]
        self._draw()

    def _draw(self) -> None:
        with self.hold_sync():
            self.set_trait("counts", {face: self._rolls.count(face) for face in FACES})
            tally = self.tally
            each = f"A fair die would give about {Rounded(tally.n / len(FACES)):.1f} of each face."
            view = {
                "kind": "tally",
                "counts": list(tally.counts.items()),
                "sentence": each if tally.n else "Click a face for each roll, or press 1 to 6.",
                "csv": tally.to_csv(),
            }
            self.set_trait("view", view)

    def _stand_in(self) -> dict[str, str]:
        return {"text/plain": repr(self.tally), "text/html": self.tally._repr_html_()}
