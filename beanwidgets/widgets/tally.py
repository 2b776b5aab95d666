"""Counting a class's rolls by clicking."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import traitlets

from ..classroom.counting import Counting
from ..classroom.tally import Tally
from ..core.checks import friendly
from ..core.errors import warn
from ..core.files import PathLike
from ..core.keeping import short_name
from ..core.rounding import Rounded
from ..jumble.dice import FACES, read_face
from . import outputs
from .base import BeanWidget, Message


class TallyCounter(BeanWidget):
    """A button for each face. `tally` holds the counts so far, and `save(path)` exports them.

    `autosave` names a CSV file to carry on from, and to rewrite after every roll.
    """

    counts: Any = traitlets.Dict(read_only=True).tag(sync=True)

    @friendly
    def __init__(self, autosave: PathLike | None = None) -> None:
        super().__init__()
        self.counting = Counting()
        if before := outputs.succeed("tally", self.counting):
            self.counting.inherit(before)
        if autosave is not None:
            self.counting.keep_in(autosave)
        self.counting.watchers.append(self._draw)
        self._draw()

    @property
    def tally(self) -> Tally:
        return Tally(self.counts)

    @property
    def autosave(self) -> Path | None:
        return self.counting.file

    @friendly
    def add(self, face: str | int) -> None:
        self.counting.add({read_face(face): 1}, clicked=False)
        warn(self.counting.problem)

    @friendly
    def save(self, path: PathLike) -> None:
        self.tally.save(path)

    def _on_add(self, message: Message) -> None:
        self.counting.add({read_face(message["face"]): 1}, clicked=True)

    def _on_undo(self, message: Message) -> None:
        self.counting.undo()

    def _on_start_again(self, message: Message) -> None:
        self.counting.start_again()

    def _draw(self) -> None:
        tally, file = self.counting.tally, self.counting.file
        each = f"A fair die would give about {Rounded(tally.n / len(FACES)):.1f} of each face."
        view = {
            "kind": "tally",
            "counts": list(tally.counts.items()),
            "sentence": each if tally.n else "Click a face for each roll, or press 1 to 6.",
            "csv": tally.to_csv(),
            "undo": bool(self.counting.changes),
            "autosave": file and short_name(file),
            "problem": self.counting.problem,
        }
        with self.hold_sync():
            self.set_trait("counts", dict(tally.counts))
            self.set_trait("view", view)

    def _stand_in(self) -> dict[str, str]:
        return {"text/plain": repr(self.tally), "text/html": self.tally._repr_html_()}
