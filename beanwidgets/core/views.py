"""The parts of a view that every activity, and every game, may use."""

from __future__ import annotations

from typing import Literal, TypedDict

from .probability.chance import Chance, DecimalChance
from .text.languages import Language, languages

Setting = bool | int | float | str


class Reply(TypedDict, total=False):
    """What a command is answered with."""

    error: str
    #: The command worked, and there is something to know.
    notice: str
    #: The command is still under way.
    progress: str
    #: Its text, or a zip in base 64.
    file: str
    #: What to save it as, if the screen cannot tell.
    file_name: str
    #: A page to open.
    link: str
    #: Of the class that a dashboard is to show next.
    folder: str


class Words(TypedDict):
    """The language that a screen is in."""

    language: str
    #: Each that it can be switched to, after its code.
    languages: list[tuple[str, str]]
    #: The front end's own messages in that language, as JSON. Empty for English.
    catalogue: str


def words_for(language: Language) -> Words:
    offered = [(code, each.name) for code, each in languages().items()]
    return Words(language=language.code, languages=offered, catalogue=language.front_end)


class _AnyControl(TypedDict):
    kind: Literal["switch", "choice", "slider"]
    key: str
    label: str
    value: Setting


class Control(_AnyControl, total=False):
    """One line of a form."""

    #: A choice's values, each with its words.
    offered: list[tuple[Setting, str]]
    #: A slider's range.
    low: int
    high: int
    #: Controls with one heading are folded away together.
    heading: str
    #: It shows only while these controls, or "players", lie in these ranges. A switch is 0 or 1.
    needs: dict[str, tuple[int, int]]
    #: Until it is set itself, it has the value of the control with this key.
    follows: str


class Character(TypedDict):
    name: str
    #: A drawing in js/art/faces.
    face: str
    #: How hard it is to beat, from 1 to 6. With 0, that is not known.
    stars: int
    level: str
    about: str
    cheer: str
    groan: str


class Hint(TypedDict):
    #: The moves to point at.
    moves: list[object]
    words: str
    detail: str


class ChanceRow(TypedDict):
    label: str
    fraction: str
    percent: str
    value: float
    counted: str
    question: str
    working: list[tuple[str, str]]
    note: str


def chance_row(label: str, chance: Chance | DecimalChance) -> ChanceRow:
    return ChanceRow(
        label=label,
        fraction=str(chance),
        percent=chance.percent,
        value=float(chance),
        counted=chance.counted,
        question=chance.question,
        working=[step.as_shown() for step in chance.working],
        note="",
    )
