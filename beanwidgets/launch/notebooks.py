"""The example notebooks, and a user's copies of them."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from ..core.errors import BeanError

WELCOME = "welcome.ipynb"
TEACHERS_ONLY = "answer-keys"


def examples() -> Path:
    """Inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).parent.parent
    return package / "examples" if (package / "examples").is_dir() else package.parent / "examples"


def copy_to(folder: Path, *, keys: bool = True) -> None:
    """Add whichever examples the folder lacks. A file that is already there is never touched."""
    source = examples()
    try:
        for file in sorted(source.rglob("*")):
            name = file.relative_to(source)
            hidden = any(part.startswith((".", "__")) for part in name.parts)
            skipped = hidden or (TEACHERS_ONLY in name.parts and not keys)
            if file.is_file() and not skipped and not os.path.lexists(folder / name):
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                # Bytes only: a read-only install must not give read-only notebooks.
                (folder / name).write_bytes(file.read_bytes())
    except OSError as error:
        raise BeanError(
            f"The notebooks cannot be copied to {folder}: {error.strerror}. "
            "Choose another folder with --dir."
        ) from None
    if not keys:
        warn_of_keys(folder)


def warn_of_keys(folder: Path) -> None:
    """They are not deleted, because a teacher may have written in them."""
    places = {file.parent for file in folder.rglob(f"{TEACHERS_ONLY}/*.ipynb")}
    for place in sorted(places):
        print(
            f"Warning: there are answer keys in {place}, where students can open them. "
            "Move or delete that folder.",
            file=sys.stderr,
            flush=True,
        )
