"""What a site holds. The builder writes this, and the site's Python reads it."""

from __future__ import annotations

import json
from typing import NamedTuple, TypedDict


class LessonEntry(TypedDict):
    name: str
    text: str


class Contents(NamedTuple):
    #: By what a link calls each: its number, or the name of a teacher's own.
    lessons: dict[str, LessonEntry]

    @classmethod
    def from_text(cls, text: str) -> Contents:
        return cls(**json.loads(text))

    def text(self) -> str:
        return json.dumps(self._asdict())
