"""Which of an export's columns say who a student is, and which platform it came from."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from .. import names

Platform = Literal["canvas", "moodle", "classroom", "plain"]

#: Each meaning's headings, without spaces, accents or capitals. Moodle translates its own.
_HEADINGS = {
    "first": "firstname first givenname forename nombre nombres prenom vorname nome voornaam",
    "last": "lastname last surname familyname apellido apellidos nom nomdefamille nachname "
    "cognome sobrenome apelido achternaam",
    "name": "student students name names fullname studentname pupil pupils pupilname learner "
    "learnername alumno alumnos estudiante estudiantes nombrecompleto nombreyapellidos",
    "email": "email emailaddress correo correoelectronico direcciondecorreo "
    "direcciondecorreoelectronico",
    "id": "id userid",
    "number": "sisuserid idnumber studentid studentnumber numerodeid",
    "login": "sisloginid username nombredeusuario",
    "other": "section integrationid rootaccount institution department group groups class "
    "institucion departamento grupo",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
#: What tells two students apart, with the one that a teacher knows best first.
IDENTIFIERS = ("email", "login", "number", "id")
#: Moodle ends a grade's heading with its kind, as in "Quiz: Ratios (Real)".
_MOODLE_GRADE = re.compile(r".+ \(.+\)")
_MOODLE_EMAIL_COLUMN = 5
EMAIL = re.compile(r"[^@\s]+@[^@\s]+")


class Columns(NamedTuple):
    platform: Platform
    #: Those that hold the name, the first name first.
    of_the_name: list[int]
    #: Those that say who the student is. The rest hold marks.
    kept: range


def meaning_of(heading: str) -> str:
    return _MEANINGS.get("".join(names.plain_words(heading)), "")


def read_headings(row: Sequence[str], below: Sequence[Sequence[str]]) -> Columns | None:
    """None if this is not the row of headings."""
    meanings = list(map(meaning_of, row))
    of_the_name = _name_columns(meanings)
    start = next((column for column, heading in enumerate(row) if heading), 0)
    moodle_email = _moodle_email_column(row, below, start)
    if moodle_email and len(of_the_name) < 2:  # It is in a language that is not listed above.
        of_the_name = [start, start + 1]
    if not of_the_name:
        return None

    plain = ["".join(names.plain_words(heading)) for heading in row]
    if plain[start] in ("student", "lastname") and "id" in plain and "section" in plain:
        return Columns("canvas", of_the_name, range(start, plain.index("section") + 1))
    if meanings[start : start + 3] == ["last", "first", "email"] and not moodle_email:
        return Columns("classroom", of_the_name, range(start, start + 3))

    first, end = min(of_the_name), max(*of_the_name, moodle_email) + 1
    while first > 0 and meanings[first - 1]:
        first -= 1
    while end < len(row) and meanings[end]:
        end += 1
    is_moodles = moodle_email or (
        meanings[start : start + 2] == ["first", "last"] and set(IDENTIFIERS) & set(meanings[:end])
    )
    return Columns("moodle" if is_moodles else "plain", of_the_name, range(first, end))


def _name_columns(meanings: list[str]) -> list[int]:
    first, last, whole = (
        meanings.index(meaning) if meaning in meanings else None
        for meaning in ("first", "last", "name")
    )
    if last is not None and (first is not None or whole is not None):
        return [
            column for column in (whole if first is None else first, last) if column is not None
        ]
    return [column for column in (whole, first, last) if column is not None][:1]


def _moodle_email_column(row: Sequence[str], below: Sequence[Sequence[str]], start: int) -> int:
    """Found by what it holds. 0 if the table has not the shape of Moodle's export."""
    grades = [column for column, heading in enumerate(row) if _MOODLE_GRADE.fullmatch(heading)]
    if not all(row[start : start + 2]) or any(map(EMAIL.fullmatch, row)):
        return 0
    for column in range(start + 2, grades[0] if grades else len(row)):
        if any(column < len(cells) and EMAIL.fullmatch(cells[column]) for cells in below):
            is_usual = column - start == _MOODLE_EMAIL_COLUMN
            is_likely = is_usual or (grades and meaning_of(row[start]) != "last")
            return column if is_likely and all(row[start : column + 1]) else 0
    return 0
