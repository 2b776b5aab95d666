"""`bw.TallyCounter`: counting a class's rolls in a notebook."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import traitlets

from ...core.arguments import explain_bad_call
from ...core.errors import warn
from ...core.storage.files import PathLike
from ...jumble.rules.dice import read_face
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from .counter_activity import Tallying
from .tally import Tally
from .tally_file import Counting


class TallyCounter(ActivityWidget[Tallying]):
    """A button for each face. `tally` holds the counts so far, and `save(path)` exports them.

    `autosave` names a CSV file to carry on from, and to rewrite after every roll.
    """

    counts: Any = traitlets.Dict(read_only=True).tag(sync=True)

    @explain_bad_call
    def __init__(self, autosave: PathLike | None = None) -> None:
        counting = Counting()
        if before := outputs.succeed("tally", counting):
            counting.inherit(before)
        if autosave is not None:
            counting.keep_in(autosave)
        super().__init__(Tallying(counting))
        self.counting = counting

    @property
    def tally(self) -> Tally:
        return Tally(self.counts)

    @property
    def autosave(self) -> Path | None:
        return self.counting.file

    @explain_bad_call
    def add(self, face: str | int) -> None:
        self.counting.add({read_face(face): 1}, clicked=False)
        warn(self.counting.problem)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        self.tally.save(path)
