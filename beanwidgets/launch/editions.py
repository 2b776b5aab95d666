"""Which edition of an example a notebook began as, and whether anybody has edited it since."""

from __future__ import annotations

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

from ..core.storage.files import JsonObject

#: What is added to a link that is turned toward a newer copy. That is no edit.
_TURNED = re.compile(r"%20%28new(%20\d+)?%29(?=\.ipynb\))")


def cells_of(notebook: JsonObject) -> list[tuple[str, str]]:
    """What a person can edit. Running a notebook adds outputs, and an empty cell at its end."""
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
    return [(kind, text.replace("\r\n", "\n").strip()) for kind, text in cells if text.strip()]


def edition_of(notebook: JsonObject) -> str:
    words = _TURNED.sub("", json.dumps(cells_of(notebook)))
    return hashlib.sha256(words.encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Copy:
    """A file that has an example's name."""

    cells: list[tuple[str, str]]
    began_as: str | None
    edited: bool

    @classmethod
    def of(cls, file: Path) -> Copy:
        """Whatever cannot be read, or is a link to somewhere else, is somebody's own."""
        own = cls([], None, edited=True)
        if file.is_symlink() or not file.is_file():
            return own
        try:
            notebook = json.loads(file.read_bytes())
            stamp = notebook["metadata"].get("beanwidgets", {}).get("edition")
            return cls(cells_of(notebook), stamp, edited=edition_of(notebook) != stamp)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            return own
