"""The lines of a source, and its fenced blocks of settings. Each knows where it came from."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ....core.errors import BeanError, show, unknown

_SETTING = re.compile(r"([^\W\d][\w ]*?) *:(.*)")
_VALUE = re.compile(r"([^\W\d]\w*) *=(?!=)(.*)")


class LessonError(BeanError):
    """A mistake in a lesson's source."""

    line = 0


class Line(NamedTuple):
    file: str
    number: int
    text: str

    def fault(self, words: str) -> LessonError:
        error = LessonError(f"{self.file}, line {self.number}: {words}")
        error.line = self.number
        return error

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever is refused inside is a mistake on this line."""
        try:
            yield
        except LessonError:
            raise
        except BeanError as error:
            raise self.fault(str(error)) from None

    def halves(self, example: str) -> tuple[Line, Line]:
        """Split at the first | that is not in brackets, as in P(A|B), or written \\|."""
        bars = [found.start() for found in re.finditer(r"(?<!\\)\|", self.text)]
        outside = [at for at in bars if self.text.count("(", 0, at) <= self.text.count(")", 0, at)]
        # A bracket that is never closed holds nothing.
        unclosed = bars if self.text.count("(") > self.text.count(")") else []
        at = (outside or unclosed or [len(self.text)])[0]
        first, second = (
            x.strip().replace("\\|", "|") for x in (self.text[:at], self.text[at + 1 :])
        )
        if not first or not second:
            raise self.fault(f"This needs two parts with | between them, as in: {example}")
        return self._replace(text=first), self._replace(text=second)

    def split(self) -> list[Line]:
        """At every | that is not written \\|."""
        parts = re.split(r"(?<!\\)\|", self.text)
        return [self._replace(text=part.strip().replace("\\|", "|")) for part in parts]


class Block(NamedTuple):
    kind: str
    line: Line
    settings: list[tuple[str, Line]]

    def allow(self, *keys: str) -> None:
        for key, line in self.settings:
            if key not in keys:
                advice = f"A {self.kind} block takes no settings."
                raise line.fault(unknown(f"{self.kind} setting", key, keys) if keys else advice)

    def every(self, key: str) -> list[Line]:
        return [line for name, line in self.settings if name == key]

    def maybe(self, key: str) -> Line | None:
        lines = self.every(key)
        if len(lines) > 1:
            raise lines[1].fault(f"“{key}:” is given twice in this block. Keep one.")
        return lines[0] if lines else None

    def one(self, key: str) -> Line:
        line = self.maybe(key)
        if line is None:
            raise self.line.fault(f"This {self.kind} block needs a line that starts “{key}:”.")
        return line

    def flag(self, key: str, otherwise: bool = False) -> bool:
        line = self.maybe(key)
        if line is None:
            return otherwise
        if line.text.lower() not in ("yes", "no"):
            raise line.fault(f"“{key}:” must be yes or no, not {show(line.text)}.")
        return line.text.lower() == "yes"


def read_block(kind: str, top: Line, content: str) -> Block:
    """`top` is the fence's own line. An indented line carries on the one above."""
    pattern, form = (_VALUE, "name = formula") if kind == "let" else (_SETTING, "setting: value")
    settings: list[tuple[str, Line]] = []
    for number, text in enumerate(content.split("\n"), top.number + 1):
        line = Line(top.file, number, text.strip())
        if not line.text or line.text.startswith("#"):
            continue
        if line.text.startswith("```"):
            raise top.fault("This block is not closed. End it with a line of three ` marks.")
        if text[0].isspace() and settings:
            key, above = settings.pop()
            settings.append((key, above._replace(text=f"{above.text} {line.text}".strip())))
        elif found := pattern.fullmatch(line.text):
            key = found[1] if kind == "let" else found[1].lower()
            settings.append((key, line._replace(text=found[2].strip())))
        else:
            raise line.fault(
                f"Each line of a {kind} block is written “{form}”. Indent a line that carries on "
                "the one above, and end the block with a line of three ` marks."
            )
    for key, line in settings:
        if not line.text:
            raise line.fault(f"“{key}” has nothing after it. Give it a value, or take it out.")
    return Block(kind, top, settings)
