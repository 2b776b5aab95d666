"""A file that a page has sent."""

from __future__ import annotations

import base64

from ..errors import BeanError
from ..text.words import tr


def uploaded_bytes(name: str, in_base_64: str) -> bytes:
    try:
        return base64.b64decode(in_base_64)
    except ValueError:
        raise BeanError(tr("{file} could not be opened. Choose it again.", file=name)) from None
