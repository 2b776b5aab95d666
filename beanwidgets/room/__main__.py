"""A room in the background. It reads its options as JSON, and answers with one line of JSON."""

from __future__ import annotations

import json
import os
import sys
from pathlib import Path

from ..core.errors import BeanError
from .server.process import Options, Running, serve


def _say(**what: str) -> None:
    """Whoever started the room is waiting for the end of its output."""
    print(json.dumps(what), flush=True)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)


def main() -> None:
    given = json.load(sys.stdin)
    options = Options(**{**given, "folder": Path(given["folder"])})
    try:
        serve(options, lambda server: _say(notice=server.classes.first.notice))
    except Running:
        _say(notice="")
    except BeanError as error:
        _say(error=str(error))


main()
