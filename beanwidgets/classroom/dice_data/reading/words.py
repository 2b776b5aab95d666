"""What one cell says: a face, a number, or a heading of some sort."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from ....core.text.reading.other_languages import typed_cell_in_english
from ..faces import COIN, Faces, being_read

# Headings, by what their columns hold.
COUNT = re.compile(
    r"\b(counts?|freq(uency|uencies)?|tally|times|how many|(number|no) of|amount)\b|^n$"
)
_RESULT = r"faces?|results?|outcomes?|scores?|rolled|thrown|get|got|land(ed)?|came up|shown"
#: Says that a column holds what came up. FACE has weaker hints too.
RESULT = re.compile(rf"\b({_RESULT})\b")
FACE = re.compile(rf"\b({_RESULT}|colou?rs?|sides?|values?|what)\b")
ROLL = re.compile(
    r"\b(rolls?|die|dice|throws?|trials?|try|go|rounds?|attempts?|coins?|flips?|toss(es)?|spins?)\b"
    r"|^(roll|die|r|t)\d+$"
)
PLACE = re.compile(
    r"\b(rolls?|throws?|trials?|rounds?|flips?|toss|spin) ?(no|number|num|#)$|^(#|no)$"
)
LABEL = re.compile(
    r"\b(names?|students?|pupils?|groups?|tables?|teams?|class|period|id|time(stamp)?|date|"
    r"e ?mail|players?|pairs?|seat|index|who|initials?|notes?|comments?|age|year)\b"
)
#: "Group 2" or "Team B" heads data, where a bare "Group" heads labels.
ONE_OF_MANY = re.compile(r"\d|\b[a-z]$")

WHICH_GROUP = re.compile(rf"\b(what|which)( is)?( your)? {LABEL.pattern}(?! (roll|result|score))")
_OWN_DIE = re.compile(
    r"\b(which (die|dice)|(die|dice)( s)? (colou?r|number|no|type|id|size|used)"
    r"|(colou?r|type|kind|size) (of |is |was )?(the |your |my |our )?(die|dice))\b"
)
_QUESTION = re.compile(r"(\d+\W* )?(what|which|how|who|where|when|why|do|did|are|is|was|were) ")
_ONLY_A_LABEL = re.compile(rf"{LABEL.pattern}|\b(your|my|our|the|of|no|number|num|first|last)\b|#")

#: Starts a comment. "#3" and "#N/A" do not.
COMMENT = re.compile(r"#(?!\d|N/A|\w+[!/?])|//|%( |$)")
#: Stands for a roll that was not made. Any other word among the rolls may be a slip.
MISSED = re.compile(
    r"(?i)abs(ente?|\.)?|away|ill|sick|miss(ed|ing)|skipped|no (roll|data)|none|null|nan"
    r"|#?n[/.]?a\.?|ausente|abwesend|fehlt|[-–—?]{1,2}|\."
)
#: Stands in a grid for a workbook's formula that has never been worked out.
NO_VALUE = "(a formula with no value)"

_COUNTING = (
    "one two three four five six seven",
    "uno dos tres cuatro cinco seis siete",
    "un deux trois quatre cinq six sept",
    "eins zwei drei vier fünf sechs sieben",
    "⚀ ⚁ ⚂ ⚃ ⚄ ⚅",
)
NUMBER_WORDS = {word: str(n) for line in _COUNTING for n, word in enumerate(line.split(), 1)}
_PLURALS = {"ones": "1", "twos": "2", "threes": "3", "fours": "4", "fives": "5", "sixes": "6"}
_FILLER = re.compile(r"\b(number|no|of|count|how many|face|side|rolled|total)\b|(?<=[a-z\d])s\b")


@lru_cache(maxsize=4096)
def plain(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell[:200]).lower().replace("\u200b", "")
    return typed_cell_in_english(
        " ".join(re.sub(r"[_:¿?*'\"()]|\.$|(?<=[a-z])[.-]", " ", text).split())
    )


@lru_cache(maxsize=4096)
def number(cell: str) -> int | None:
    match = re.fullmatch(r"\+?(\d{1,9})([.,]0{1,2})?", plain(cell), re.ASCII)
    return int(match[1]) if match and not re.search(r"[(?²³¹]", cell) and len(cell) < 200 else None


def face(cell: str) -> str | None:
    return _face(cell, being_read())


@lru_cache(maxsize=4096)
def _face(cell: str, faces: Faces) -> str | None:
    if "?" in cell or len(cell) >= 200:
        return None
    if not faces.is_usual and (as_typed := faces.spelt(cell)):
        return as_typed
    return faces.spelt(number(cell) if plain(cell)[:1] in "+0123456789" else plain(cell))


def faces_in(cell: str) -> list[str | None]:
    """A cell may list several rolls, as a form's text box does."""
    if single := face(cell):
        return [single]
    if being_read() == COIN and re.fullmatch("(?i)[HT]+", cell):
        return list(map(face, cell))
    parts = re.split(r"[,;] +| +|(?<=\D)[,;]", re.sub(r"(?i)wild hand", "wild", cell))
    parts = [part for part in parts if len(part) < 2 or not MISSED.fullmatch(part)] or parts
    faces = [face(part) for part in parts]
    # "3 red" is three reds, or face 3 spelt out, but never two rolls.
    mixed = len({is_named(part) for part in parts}) > 1
    return [None] if mixed else faces


def is_named(cell: str) -> bool:
    """A face in words or by its initial, which cannot be mistaken for a count."""
    return face(cell) is not None and number(cell) is None


def is_value(cell: str) -> bool:
    return number(cell) is not None or None not in faces_in(cell) or cell == NO_VALUE


def roll_number(cell: str) -> int | None:
    """The 3 of "Roll 3"."""
    found = re.fullmatch(r"(?:roll|throw|trial|round|go) ?(\d{1,9})", plain(cell))
    return int(found[1]) if found else None


def amount(cell: str) -> int | None:
    """A number, or the number of a face."""
    return being_read().names.index(str(face(cell))) + 1 if is_named(cell) else number(cell)


def is_question(heading: str) -> bool:
    return heading.endswith("?") or bool(_QUESTION.match(plain(heading)))


def is_about_the_die(heading: str) -> bool:
    """A heading "Die colour" may be the colour that the die is, unlike "Die colour rolled"."""
    return bool(_OWN_DIE.search(plain(heading))) and not RESULT.search(plain(heading))


def names_a_group(heading: str) -> bool:
    """A heading "Dream Team" is one team, where "Team name" heads a list of them."""
    text = plain(heading)
    if FACE.search(text) or is_question(heading) or not _ONLY_A_LABEL.sub("", text).strip():
        return False
    return bool(re.search(r"\b(team|group|table|pair|class)\b", text))


def series_of(heading: str) -> frozenset[str]:
    """What "Roll 1" shares with "Ann's second roll"."""
    text = re.sub(r"(?<=[a-z])\d+|\bwhat\b", "", plain(heading)).replace("dice", "die")
    return frozenset(found[0] for sort in (ROLL, FACE) for found in sort.finditer(text))


def is_heading(cell: str) -> bool:
    return any(sort.search(plain(cell)) for sort in (COUNT, FACE, ROLL, LABEL, PLACE))


def _face_words(cell: str) -> list[str]:
    text = " ".join(NUMBER_WORDS.get(w) or _PLURALS.get(w, w) for w in plain(cell).split())
    return _FILLER.sub("", text).replace("wild hand", "wild").split()


def counted_face(cell: str) -> str | None:
    """The face that a tally's column counts: "Red", "3", "Reds", "Number of reds", "Red (3)"."""
    if not being_read().is_usual and (whole_cell := face(cell)):
        return whole_cell
    faces = set(map(face, _face_words(cell)))
    return faces.pop() if len(faces) == 1 else None


def all_numbers(cells: Iterable[str]) -> bool:
    """Whether faces are written as 1 to 6 in all of these, and never as colours."""
    parts = (part for cell in set(cells) for part in _face_words(re.sub("[,;]", " ", cell)))
    return not any(map(is_named, parts))
