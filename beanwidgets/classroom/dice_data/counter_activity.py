"""Counting a class's rolls, with a button for each face."""

from __future__ import annotations

from typing import get_args

from ...core.activity import Activity, View, Viewer
from ...core.storage.work_files import short_name
from ...core.text.rounding import Rounded
from ...core.text.words import numeric, tr
from ..lessons.wording import word_name
from ..views import AddRoll, GoBack, TallyCommand, TallyView
from .tally_file import TallyFile


class CounterActivity(Activity):
    commands = get_args(TallyCommand)

    def __init__(self, tally_file: TallyFile) -> None:
        super().__init__()
        self.tally_file = tally_file
        tally_file.watchers.append(self.changed)

    def view(self, viewer: Viewer) -> TallyView:
        tally, file = self.tally_file.tally, self.tally_file.file
        each = tr(
            "A fair die would give about {n} of each face.",
            n=numeric(Rounded(tally.n / len(tally.counts)), ".1f"),
        )
        how = tr("Click a face for each roll, or press 1 to 6.")
        if not tally.faces.is_usual:
            each = tr(
                "If it is fair, expect about {n} of each.",
                n=numeric(Rounded(tally.n / len(tally.counts)), ".1f"),
            )
            how = tr("After each throw, press what it shows.")
        return TallyView(
            kind="tally",
            counts=list(tally.counts.items()),
            sentence=each if tally.n else how,
            names=list(map(word_name, tally.counts)),
            csv=tally.to_csv(),
            undo=bool(self.tally_file.changes),
            autosave=None if file is None else short_name(file),
            problem=self.tally_file.problem,
        )

    def side_values(self, viewer: Viewer) -> View:
        return {"counts": dict(self.tally_file.tally.counts)}

    def stand_in(self) -> dict[str, str]:
        tally = self.tally_file.tally
        return {"text/plain": repr(tally), "text/html": tally._repr_html_()}

    def _on_add(self, viewer: Viewer, command: AddRoll) -> None:
        self.tally_file.add({self.tally_file.faces.read(command["face"]): 1}, clicked=True)

    def _on_undo(self, viewer: Viewer, command: GoBack) -> None:
        self.tally_file.undo()

    def _on_start_again(self, viewer: Viewer, command: GoBack) -> None:
        self.tally_file.start_again()
