"""Every message in the Python code, the templates, the front end, the cards and the lessons."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from beanwidgets.core.display import art
from beanwidgets.core.text.languages import ENGLISH
from beanwidgets.core.text.variants import variants_of
from beanwidgets.moonbeans.rules.cards import read_menus, read_recipes

ROOT = Path(__file__).resolve().parents[2]
#: Enough students for every word that a lesson's formulas can pick to come up.
_SEEDS = 40
_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"\btr(\.plural|_plural|\.as|_as)?\(\s*({_STRING})(?:,\s*({_STRING}))?")
_PLACEHOLDER = re.compile(r"(?<!\{)\{(\w+)\}")


class Message(NamedTuple):
    context: str
    english: str
    #: Empty unless it depends on a number.
    plural: str = ""


Found = Iterator[tuple[Message, str]]


def _message(function: str, texts: list[str]) -> Message:
    if function.endswith("plural"):
        return Message("", texts[0], texts[1])
    return Message(texts[0], texts[1]) if function.endswith("as") else Message("", texts[0])


def _with_variants(message: Message) -> Iterator[Message]:
    singulars = variants_of(message.english)
    plurals = variants_of(message.plural) if message.plural else [""] * len(singulars)
    for one, many in zip(singulars, plurals, strict=True):
        yield Message(message.context, one, many)


def _check_values(call: ast.Call, message: Message, place: str) -> None:
    needed = set(_PLACEHOLDER.findall(f"{message.english} {message.plural}"))
    needed = {"unit" if name.lower() in ("unit", "units") else name for name in needed}
    given = {keyword.arg for keyword in call.keywords}
    if needed - ({"n"} if message.plural else set()) != given:
        raise SystemExit(f"{place}, line {call.lineno}: {message.english!r} is given {given}.")


def in_python() -> Found:
    yield Message("the name of this language", "English"), "beanwidgets/core/text/languages.py"
    for file in sorted((ROOT / "beanwidgets").rglob("*.py")):
        place = file.relative_to(ROOT).as_posix()
        calls = [n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = call.func.id if isinstance(call.func, ast.Name) else ""
            if name not in ("tr", "tr_plural", "tr_as") or file.name == "wording.py":
                continue  # A lesson's own nouns are found by running it.
            texts = call.args[: 1 if name == "tr" else 2]
            written = [str(text.value) for text in texts if isinstance(text, ast.Constant)]
            if len(written) < len(texts):
                raise SystemExit(f"{place}, line {call.lineno}: write the message out in full.")
            message = _message(name, written)
            _check_values(call, message, place)
            yield from ((variant, place) for variant in _with_variants(message))


def _in_files(folder: str, pattern: str) -> Found:
    for file in sorted((ROOT / folder).rglob(pattern)):
        for function, *texts in _CALL.findall(file.read_text(encoding="utf-8")):
            written = [ast.literal_eval(text) for text in texts if text]
            yield _message(function, written), file.relative_to(ROOT).as_posix()


def in_templates() -> Found:
    return _in_files("beanwidgets/templates", "*.j2")


def in_the_front_end() -> Found:
    yield from ((Message("piece", name), "js/art") for name in art.drawings())
    yield from _in_files("js/src", "*.ts*")


def on_cards() -> Found:
    dishes = [card for menu in read_menus() for card in (menu, *menu.dishes)]
    for card in (*dishes, *read_recipes()):
        yield Message("card", card.name), "beanwidgets/moonbeans/data"  # type: ignore[attr-defined]


@contextmanager
def _noting(asked: list[Message]) -> Iterator[None]:
    """Every text is made in English first, so English is asked for each message."""

    def message(english: str, context: str = "") -> str:
        if context == "lesson" and re.search(r"[^\W\d]{2}", re.sub(r"\{.*?\}", "", english)):
            asked.append(Message(context, english))
        return english

    def plural(one: str, many: str, n: int) -> str:
        asked.append(Message("", one, many))
        return one if n == 1 else many

    with patch.object(ENGLISH, "message", message), patch.object(ENGLISH, "plural", plural):
        yield


def in_lessons() -> Found:
    """Which lines of a block are words is for its task to say, so the lessons are run."""
    from beanwidgets.classroom.lessons.plan import Plan
    from beanwidgets.classroom.lessons.reading.source import read_source, shipped_files
    from beanwidgets.classroom.paper import lesson_pages

    for file in shipped_files().values():
        asked: list[Message] = []
        with _noting(asked):
            source = read_source(file.stem, file.name, file.read_text(encoding="utf-8"))
            plans = [Plan(source, seed) for seed in range(_SEEDS)]
            for page in (lesson_pages.notes, lesson_pages.worksheet, lesson_pages.key):
                page(plans[0], "")
        yield from ((message, file.relative_to(ROOT).as_posix()) for message in asked)
