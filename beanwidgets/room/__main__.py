"""A room in the background. It reads its options as JSON, and answers with one line of JSON."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from ..core.errors import BeanError


def _say(**what: str) -> None:
    """Whoever started the room is waiting for the end of its output."""
    print(json.dumps(what), flush=True)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def main() -> None:
    given = json.load(sys.stdin)
    # Some kernels end all their descendants when they restart, so the room must not be one.
    if sys.platform != "win32" and os.fork():
        os._exit(0)
    from .server import Options, Running, serve  # On a Mac, libraries do not survive a fork.

    options = Options(**{**given, "folder": Path(given["folder"])})
    try:
        serve(options, lambda server: _say(notice=server.notice))
    except Running:
        _say(notice="")
    except BeanError as error:
        _say(error=str(error))


main()
