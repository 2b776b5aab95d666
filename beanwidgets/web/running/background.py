"""The site's second worker. It makes forecasts and reviews, so that no click waits for them."""

from __future__ import annotations

import base64
import pickle
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from ...core.activity import SLICE_SECONDS
from ...core.probability.forecast import Work, together


def packed(value: object) -> str:
    """Only one tab's own two workers ever exchange these."""
    return base64.b64encode(pickle.dumps(value)).decode()


def unpacked(text: str) -> Any:
    return pickle.loads(base64.b64decode(text))


class Background:
    """It has one job at a time, from `Host.next_job`. `tell` passes news to `Host.hear`."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self._work: Work[None] = together()

    def take(self, text: str) -> None:
        """In place of the last job."""
        self._work = together()
        job, calls = unpacked(text) if text else (0, [])
        self._work = together(
            *(
                function(*arguments, partial(self._publish, job, part))
                for part, (function, arguments) in enumerate(calls)
            )
        )

    def _publish(self, job: int, part: int, news: object) -> None:
        # Packed twice, so that stale news is dropped unread: reading it may need NumPy.
        self._tell(packed((job, part, packed(news))))

    def think(self) -> bool:
        """Do a slice, and say whether there is more."""
        until = time.perf_counter() + SLICE_SECONDS
        return any(time.perf_counter() > until for _ in self._work)
