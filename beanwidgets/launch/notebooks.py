"""The example notebooks, and a user's copies of them."""

from __future__ import annotations

import json
import os
import posixpath
import sys
from itertools import chain, count
from pathlib import Path, PurePosixPath
from urllib.parse import quote

from ..core.errors import BeanError
from ..core.storage.files import write_bytes
from .editions import Copy, cells_of, edition_of

WELCOME = "welcome.ipynb"
TEACHERS_ONLY = "answer-keys"


def examples() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "examples" if (package / "examples").is_dir() else package.parent / "examples"


def copy_to(folder: Path, *, keys: bool = False) -> Path:
    """Bring the folder's examples up to date, and return the notebook to open.

    One that was never edited is replaced. One that was is left, with the new one beside it.
    """
    places = {name: _place_for(name, folder) for name in _names(keys)}
    try:
        for name, place in places.items():
            _bring_up_to_date(name, folder, place, places)
    except (OSError, BeanError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it cannot be written to"
        words = f"The notebooks cannot be copied to {folder}: {cause}."
        if not (folder / WELCOME).is_file():
            raise BeanError(f"{words} Choose another folder with --dir.") from None
        _tell(f"Warning: {words} Those that are there still work.")
    if not keys:
        warn_of_keys(folder)
    welcome = folder / places[PurePosixPath(WELCOME)]
    return welcome if welcome.exists() else folder / WELCOME


def _names(keys: bool) -> list[PurePosixPath]:
    files = sorted(file for file in examples().rglob("*") if file.is_file())
    names = [PurePosixPath(file.relative_to(examples()).as_posix()) for file in files]
    return [
        name
        for name in names
        if not any(part.startswith((".", "__")) for part in name.parts)
        and (keys or TEACHERS_ONLY not in name.parts)
    ]


def _place_for(name: PurePosixPath, folder: Path) -> PurePosixPath:
    """Its own name, unless somebody has edited an older edition there."""
    if name.suffix != ".ipynb":
        return name
    edition = edition_of(json.loads((examples() / name).read_bytes()))
    endings = chain(["", " (new)"], (f" (new {number})" for number in count(2)))

    def will_do(place: PurePosixPath) -> bool:
        copy = Copy.of(folder / place)
        return not os.path.lexists(folder / place) or not copy.edited or copy.began_as == edition

    return next(filter(will_do, (name.with_stem(name.stem + ending) for ending in endings)))


def _bring_up_to_date(
    name: PurePosixPath,
    folder: Path,
    place: PurePosixPath,
    places: dict[PurePosixPath, PurePosixPath],
) -> None:
    # Bytes only: a read-only install must not give read-only notebooks.
    data, file = (examples() / name).read_bytes(), folder / place
    if name.suffix == ".ipynb":
        data = _with_links_turned(data, name.parent, places)
    if not os.path.lexists(file):
        file.parent.mkdir(parents=True, exist_ok=True)
        write_bytes(file, data)
        if place != name:
            _tell(f"You have edited {name}, so it stays. The new edition is {place}.")
    elif name.suffix == ".ipynb":
        copy = Copy.of(file)
        if not copy.edited and copy.cells != cells_of(json.loads(data)):
            write_bytes(file, data)


def _with_links_turned(
    notebook: bytes, its_folder: PurePosixPath, places: dict[PurePosixPath, PurePosixPath]
) -> bytes:
    for name, place in places.items():
        if place != name:
            old, new = (quote(posixpath.relpath(end, its_folder)) for end in (name, place))
            notebook = notebook.replace(f"]({old})".encode(), f"]({new})".encode())
    return notebook


def _tell(words: str) -> None:
    print(words, file=sys.stderr, flush=True)


def warn_of_keys(folder: Path) -> None:
    """They are not deleted, because a teacher may have written in them."""
    places = {file.parent for file in folder.rglob(f"{TEACHERS_ONLY}/*.ipynb")}
    for place in sorted(places):
        _tell(
            f"Warning: there are answer keys in {place}, where students can open them. "
            "Move or delete that folder."
        )
