"""A count of real rolls as it grows, and the file that keeps it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from ...core.errors import BeanError
from ...core.storage import work_files
from ...core.storage.files import PathLike, path_of, write_bytes
from ...core.text.words import tr
from .faces import USUAL, Faces
from .reading import read_rolls
from .tally import Tally


class Change(NamedTuple):
    counts: Mapping[str, int]
    clicked: bool


class TallyFile:
    """Each change is applied to what the file holds then, so two kernels can count into one."""

    def __init__(self, faces: Faces = USUAL) -> None:
        self.faces, self.tally = faces, Tally({}, faces=faces)
        self.file: Path | None = None
        #: Why the last change is not in the file, if it is not.
        self.problem = ""
        self.changes: list[Change] = []
        self.watchers: list[Callable[[], None]] = []
        self._unsaved: Counter[str] = Counter()

    def keep_in(self, path: PathLike) -> None:
        """Carry on from a file, adding anything that has been counted without one."""
        file = path_of(path).absolute()
        if file.suffix.lower() not in (".csv", ".txt", ""):
            raise BeanError(f'A counter keeps a CSV file. Name one such as "{file.stem}.csv".')
        if file != self.file:
            before = (
                read_rolls(file, faces=self.faces)
                if work_files.contents(file)
                else Tally({}, faces=self.faces)
            )
            self.tally, self.file = _with(before, self._unsaved), file
            self._apply({})

    def inherit(self, other: TallyFile) -> None:
        """Take over the clicks of the counter that stood here. Its cell's own rolls come again."""
        if other.file is None and other.faces == self.faces:
            for change in other.changes:
                if change.clicked:
                    self.add(change.counts, clicked=True)

    def add(self, counts: Mapping[str, int], *, clicked: bool) -> None:
        self.tally = _with(self.tally, counts)
        self.changes.append(Change(counts, clicked))
        self._apply(counts)

    def undo(self) -> None:
        if self.changes:
            counts = {face: -n for face, n in self.changes.pop().counts.items()}
            self.tally = _with(self.tally, counts)
            self._apply(counts)

    def start_again(self) -> None:
        """Undo brings the counts back. With a file, they stay under a numbered name as well."""
        if self.file is not None:
            write_bytes(work_files.next_numbered(self.file), self.tally.to_csv().encode())
        self.add({face: -n for face, n in self.tally.counts.items()}, clicked=True)

    def _apply(self, counts: Mapping[str, int]) -> None:
        self._unsaved.update(counts)
        self.problem = ""
        if self.file is not None and any(self._unsaved.values()):
            try:
                self._save(self.file)
            except BeanError as error:
                self.problem = tr("These counts are not saved. {error}", error=error)
        for watcher in list(self.watchers):
            watcher()

    def _save(self, file: Path) -> None:
        work_file = work_files.WorkFile(file)
        with work_file.locked() as held:
            before = read_rolls(file, faces=self.faces) if held else None
            tally = self.tally if before is None else _with(before, self._unsaved)
            # A file that we did not write may hold more than the counts.
            counts_alone = before is None or held == before.to_csv().encode()
            work_file.write(tally.to_csv().encode(), lambda held: counts_alone)
        self.tally, self._unsaved = tally, Counter()


def _with(tally: Tally, counts: Mapping[str, int]) -> Tally:
    changed = {face: max(0, n + counts.get(face, 0)) for face, n in tally.counts.items()}
    return Tally(changed, faces=tally.faces)
