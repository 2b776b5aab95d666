"""`bw.TallyCounter`: counting a class's rolls in a notebook."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import traitlets

from ...core.arguments import explain_bad_call
from ...core.errors import warn
from ...core.storage.files import PathLike
from ...widgets import outputs
from ...widgets.activity import ActivityWidget
from .counter_activity import CounterActivity
from .faces import read_faces
from .tally import Tally
from .tally_file import TallyFile


class TallyCounter(ActivityWidget[CounterActivity]):
    """A button for each face. `tally` holds the counts so far, and `save(path)` exports them.

    `autosave` names a CSV file to carry on from, and to rewrite after every roll. `faces` is
    as for a Tally.
    """

    counts: Any = traitlets.Dict(read_only=True).tag(sync=True)

    @explain_bad_call
    def __init__(self, autosave: PathLike | None = None, *, faces: object = None) -> None:
        tally_file = TallyFile(read_faces(faces))
        if before := outputs.succeed("tally", tally_file):
            tally_file.inherit(before)
        if autosave is not None:
            tally_file.keep_in(autosave)
        super().__init__(CounterActivity(tally_file))
        self.tally_file = tally_file

    @property
    def tally(self) -> Tally:
        return Tally(self.counts, faces=self.tally_file.faces)

    @property
    def autosave(self) -> Path | None:
        return self.tally_file.file

    @explain_bad_call
    def add(self, face: str | int) -> None:
        self.tally_file.add({self.tally_file.faces.read(face): 1}, clicked=False)
        warn(self.tally_file.problem)

    @explain_bad_call
    def save(self, path: PathLike) -> None:
        self.tally.save(path)
